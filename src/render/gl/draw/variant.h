#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "coppice/render/render_options.h"

#include "render/gl/cache/vertex_buffers.h"
#include "render/light/post_process.h"
#include "render/view/lighting_block.h"
#include "render/view/shading_material.h"

namespace coppice::detail::render::gl {

/// What a pass writes. The numbers are those of `scene.frag.glsl`.
enum class Output : std::uint8_t {
  Shaded,      ///< A colour from 0 to 1, with premultiplied alpha.
  LayerDepth,  ///< The depth along the view axis, of what lies behind the last layer.
  Data,        ///< Any of the normal, the depth and the id.
  Shadow,
  Mask,
  Radiance,  ///< Light before tone mapping and fog: see `radiance.glsl`.
};

inline bool isColor(Output output) {
  return output == Output::Shaded || output == Output::Radiance;
}

/// The bytes of a `PbrFactors`, as a uniform.
using PbrWords = std::array<Vec4f, (sizeof(PbrFactors) - 1) / sizeof(Vec4f) + 1>;

/// What a data pass computes.
struct DataOutputs {
  bool normals = false;
  bool depth = false;
  bool ids = false;

  auto operator<=>(const DataOutputs&) const = default;
};

/// The images of `screen/screen_plan.h` that are bound.
struct ScreenInputs {
  bool occlusion = false;
  bool hidesBeforeGlass = false;
  bool scene = false;
};

/// All that one pass's draws have in common.
struct Pass {
  Output output = Output::Shaded;
  Shading shading = Shading::BaseColor;
  LightFeatures lights{};
  PostProcess postProcess{};
  ScreenInputs screen{};
  int samples = 1;  ///< Of the target.
  DataOutputs data{};
  bool layered = false;   ///< It is drawn in slices, between transparent layers.
  bool twoSided = false;  ///< Whatever the materials say.
  bool inOrder = false;   ///< Even opaque batches must be drawn in the order given.
  std::uint32_t firstAutomaticId = 1;
  bool hasClipSpheres = false;  ///< The painter sets it, from its viewpoint.
};

/// Whether the layers before and behind the one being drawn are bound as inputs 0 and 2.
struct Slice {
  bool hasNearerLayer = false;
  bool hasFartherLayer = false;
};

/// One specialisation of the scene's shaders. Whatever a draw does not need is left at its default,
/// so that few are compiled and each is lean.
struct Variant {
  Kind kind = Kind::Shape;
  Output output = Output::Shaded;
  Model model = Model::Unlit;
  AlphaMode alphaMode = AlphaMode::Opaque;
  bool blended = false;
  bool layered = false;
  std::uint16_t features = 0;
  MapBits maps = 0;
  bool normals = false;
  bool tangents = false;
  bool colors = false;
  bool uv0 = false;
  bool uv1 = false;
  bool posed = false;
  bool onScreen = false;
  bool fog = false;  ///< Or haze, which is dithered as fog is.
  bool haze = false;
  std::uint8_t maskSamples = 1;
  bool occluded = false;
  bool hidesBeforeGlass = false;
  bool hasClipSpheres = false;
  ToneMapping toneMapping = ToneMapping::Off;
  LightFeatures lights{};
  DataOutputs data{};
  bool instanceFactors = false;  ///< Each instance has a material's factors of its own.

  /// How many of its maps have a sampler of their own. The rest share one.
  int singleMaps() const {
    const int count = std::popcount(maps);
    return count <= unit::mapCount ? count : unit::mapCount - 1;
  }
  bool readsFactors() const {
    return isColor(output) || alphaMode != AlphaMode::Opaque || blended || maps != 0;
  }

  auto operator<=>(const Variant&) const = default;
};

Variant variantOf(const Batch& batch, const VertexBuffers& buffers, const Pass& pass);

/// The `#define` lines that select it.
std::string definesOf(const Variant& variant);

}  // namespace coppice::detail::render::gl
