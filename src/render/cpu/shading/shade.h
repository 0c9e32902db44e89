#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/cpu/raster/raster.h"
#include "render/cpu/shading/light_culling.h"
#include "render/cpu/shading/screen_images.h"
#include "render/cpu/shading/tile_images.h"
#include "render/light/post_process.h"
#include "render/view/lighting_block.h"

/// Runs `render/shading` on the primitives that a tile shows.
namespace coppice::detail::render::cpu {

/// The layers of shadow maps, one below another, with depth from 1 at the near plane to 0.
struct ShadowImages {
  static constexpr int padding = 16;  ///< After each row.

  int stride() const { return size + padding; }
  float* row(int map, int y) {
    return &depths[(static_cast<std::size_t>(map) * size + y) * stride()];
  }

  int size = 0;
  RawVector<float> depths;
};

/// What all the draws of a pass are shaded with.
struct ShadeContext {
  const Tile* tile = nullptr;
  Shading shading = Shading::BaseColor;
  PostProcess postProcess{};
  const LightingBlock* lighting = nullptr;
  TileLights lights{};
  LightFeatures lightFeatures{};
  const ShadowImages* shadows = nullptr;
  const Reflections* reflections = nullptr;
  ScreenInputs screen{};
};

/// Those of a material that a pass can show.
inline unsigned featuresIn(const ShadeContext& context, const ShadingMaterial& material) {
  if (context.shading != Shading::Lit) return material.features & feature::detail;
  return material.features & (context.screen.scene != nullptr ? ~0U : ~feature::screenReflections);
}

/// Fragments wait here, by draw, until they fill a few vectors.
struct ShadeQueues {
  struct alignas(64) Queue {
    static constexpr int batch = Fragments::batch;
    static constexpr int capacity = batch + 32;

    std::array<std::int32_t, capacity> pixels;
    std::array<std::int32_t, capacity> ids;
    std::array<float, capacity> weights;
    std::uint32_t draw;
    int count;
  };

  RawVector<Queue> queues;
  std::vector<std::uint32_t> queueOfDraw;  ///< Valid only where that queue names the draw.
};

/// Shades each primitive once for each pixel in whose samples it shows, and adds it behind
/// `colors`. If `occludes`, the covered samples become opaque.
void shadeOpaque(const ShadeContext& context, ShadeQueues& queues, TileColors& colors,
                 bool occludes);

/// Writes the normal of each primitive in a plane to a picture of three floats a pixel.
void shadeNormals(const ShadeContext& context, ShadeQueues& queues, int plane, float* normals);

/// A transparent primitive in one pixel.
struct Layer {
  Vec4f color;  ///< With premultiplied alpha.
  float depth;
  float tolerance;  ///< Depths that differ by less are in one plane.
  std::int32_t id;
  std::uint16_t pixel;
  std::uint16_t sampleBits;
};

/// Appends those that are not clear. It may write to the spare entries of `fragments`.
void shadeLayers(const ShadeContext& context, Fragments& fragments, int samples,
                 RawVector<Layer>& layers);

/// Writes a bit for each of `planes` in which a fragment is there, and may write a vector more. A
/// blended one is there if its alpha is above `threshold`. After a power of two of samples, one
/// more plane is for the pixel's centre.
void findCoverage(const Tile& tile, Fragments& fragments, int planes, float threshold,
                  std::int32_t* bits);

/// The final alpha where there is no texture and no vertex colour.
float constantAlphaOf(const ShadingMaterial& material);

}  // namespace coppice::detail::render::cpu
