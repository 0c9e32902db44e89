#include <cstring>

#include "core/math/reproducible_targets.h"
#include "render/cpu/shading/resolve.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/shading/resolve_simd.cpp"
#include <hwy/foreach_target.h>
#include "render/cpu/raster/stamp_inl.h"
#include "render/cpu/shading/screen_images_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {
namespace {

// NOLINTBEGIN(readability-convert-member-functions-to-static)
/// What `shading/backdrop.glsl` takes, and then that file.
struct Encoder {
  HWY_INLINE Encoder(const Backdrop& backdrop, const MipChain* image, const ScreenInputs& inputs,
                     Size size)
      : panorama(image),
        screen(inputs),
        cpBackdrop(static_cast<int>(backdrop.type)),
        cpBackground(backdrop.color),
        cpSkyFromViewport(backdrop.skyFromViewport),
        cpPixelHeight(2.0F / static_cast<float>(size.height)),
        cpPanoramaHeight(image != nullptr ? static_cast<float>(image->levels()[0].height) : 0),
        cpToneMapping(static_cast<int>(backdrop.postProcess.toneMapping)),
        cpExposure(backdrop.postProcess.exposure) {}

  const MipChain* panorama;
  const ScreenInputs& screen;
  const ScreenBlock& cpScreen = *screen.block;
  bool cpHasGround = screen.ground != nullptr;
  bool cpHasBloom = screen.bloom != nullptr;
  int cpBackdrop;
  Rgba cpBackground;
  glm::mat3 cpSkyFromViewport;
  float cpPixelHeight;
  float cpPanoramaHeight;
  int cpToneMapping;
  float cpExposure;
  Vec4f cpFog{0};
  Int cpPixelX, cpPixelY;

  Real3 cpReadPanorama(const Real2& uv, Real level) const {
    return samplePanorama(*panorama, uv, level);
  }

  Real cpFetchGround(const Real2& place) const { return fetch(*screen.ground, place).x; }
  Real3 cpSampleBloom(const Real2& uv) const { return sampleClamped(*screen.bloom, uv, 0.0F).rgb; }

  /// Goes to a stamp of a tile, and returns its positions.
  HWY_INLINE Real2 moveTo(int pixel, const Rect& area, Size size) {
    cpPixelX = columnOf(laneNumbers() + pixel) + area.left;
    cpPixelY = (size.height - 1 - area.top) - rowOf(laneNumbers() + pixel);
    return {(Real(cpPixelX) + 0.5F) * (2.0F / static_cast<float>(size.width)) - 1.0F,
            (Real(cpPixelY) + 0.5F) * cpPixelHeight - 1.0F};
  }

  // clang-format off
#include "render/shading/features.glsl"
#include "render/shading/pattern.glsl"
#include "render/shading/color.glsl"
#include "render/shading/panorama.glsl"
#include "render/shading/backdrop.glsl"
#include "render/shading/compose.glsl"
  // clang-format on
};
// NOLINTEND(readability-convert-member-functions-to-static)

HWY_INLINE Real4 drawnAt(const TileColors* colors, int pixel) {
  return colors != nullptr ? loadQuads(&colors->sums[pixel].x) : Real4(Real3(0.0F), 0.0F);
}

HWY_INLINE Int byteOf(Real value) { return roundToInt(clamp(value, 0.0F, 1.0F) * 255.0F); }

/// The z that lines and points had before their depth bias.
HWY_INLINE Real withoutDepthBias(const Tile& tile, Real z, Int ref) {
  const Spilled<std::int32_t> meshletRefs(ref);
  Spilled<float> each(z);
  for (int lane = 0; lane < lanes; ++lane) {
    if (meshletRefs[lane] == 0) continue;
    const RasterDraw& draw = tile.bins->draws[tile.meshletRefs[meshletRefs[lane]].draw];
    each.values[lane] = (each[lane] - draw.zOffset) / draw.zScale;
  }
  return load(each.values);
}

}  // namespace

HWY_FLATTEN void encodeColors(const TileColors* colors, const Backdrop& backdrop,
                              const MipChain* panorama, const ScreenInputs& screen,
                              const Rect& area, Size size, Plane<std::int32_t>& encoded) {
  Encoder encoder(backdrop, panorama, screen, size);
  forEachStamp(area, [&](int pixel) HWY_ATTR {
    const Real2 position = encoder.moveTo(pixel, area, size);
    const Real4 color = encoder.cpEncoded(drawnAt(colors, pixel), position);
    store(byteOf(color.rgb.x) | byteOf(color.rgb.y) << 8 | byteOf(color.rgb.z) << 16 |
              byteOf(color.a) << 24,
          &encoded[pixel]);
  });
}

HWY_FLATTEN void storeScene(const TileColors* colors, const Backdrop& backdrop,
                            const MipChain* panorama, const ScreenInputs& screen, const Rect& area,
                            MipChain& scene) {
  const Size size{scene.levels()[0].width, scene.levels()[0].height};
  Encoder encoder(backdrop, panorama, screen, size);
  encoder.cpToneMapping = static_cast<int>(linearLight);
  forEachStamp(area, [&](int pixel) HWY_ATTR {
    const Real2 position = encoder.moveTo(pixel, area, size);
    const SpilledTexels texels(encoder.cpOverBackdrop(drawnAt(colors, pixel), position));
    const int left = firstOf(encoder.cpPixelX);
    const int top = firstOf(encoder.cpPixelY);
    for (int row = 0; row < stampHeight && row <= top && left < size.width; ++row) {
      texels.copy(row * stampWidth, std::min(stampWidth, size.width - left),
                  scene.row(0, top - row) + left);
    }
  });
}

void resolveData(Tile& tile, int plane, bool first, TileData& data,
                 std::vector<std::uint32_t>& seen) {
  const bool perspective = tile.bins->screen.perspective;
  const bool biased = tile.bins->hasDepthBias;
  std::vector<std::uint8_t> shows(tile.meshletRefs.size());
  forEachStamp(tile.area, [&](int pixel) HWY_ATTR {
    Int ref = load(&tile.ids[plane][pixel]) >> MeshletRef::shift;
    Int id = 0;
    Real depth = 0.0F;
    if (!first) {
      id = load(&data.ids[pixel]);
      depth = load(&data.depths[pixel]);
      ref = selectInt(id == 0, ref, 0);
      store(selectInt(id == 0, load(&tile.ids[plane][pixel]), 0), &tile.ids[plane][pixel]);
    }
    if (isUniform(ref)) {
      shows[firstOf(ref)] = 1;
      id = id | static_cast<std::int32_t>(tile.meshletRefs[firstOf(ref)].objectId);
    } else {
      const Spilled<std::int32_t> each(ref);
      for (int lane = 0; lane < lanes; ++lane) shows[each[lane]] = 1;
      id = id | bitsOf(gatherQuads<sizeof(MeshletRef)>(tile.meshletRefs.data(), each.values).a);
    }
    Real z = load(&tile.z[plane][pixel]);
    if (biased && anyLane(ref != 0)) z = withoutDepthBias(tile, z, ref);
    store(select(ref == 0, depth, perspective ? 1.0F / z : -z), &data.depths[pixel]);
    store(id, &data.ids[pixel]);
  });
  std::uint32_t last = 0;
  for (std::size_t ref = 1; ref < shows.size(); ++ref) {
    const std::uint32_t id = tile.meshletRefs[ref].objectId;
    if (shows[ref] != 0 && std::exchange(last, id) != id) seen.push_back(id);
  }
}

void convertToClipDepth(Tile& tile) {
  const Vec2f line = tile.bins->screen.clipDepthFromZ;
  forEachStamp(tile.area, [&](int pixel) HWY_ATTR {
    store(min(load(&tile.z[0][pixel]) * line.x + line.y, 1.0F), &tile.z[0][pixel]);
  });
}

void convertToViewDepth(Tile& tile) {
  const Screen& screen = tile.bins->screen;
  forEachStamp(tile.area, [&](int pixel) HWY_ATTR {
    const Real z = load(&tile.z[0][pixel]);
    store(select(z > screen.farZ, screen.perspective ? 1.0F / z : -z, noSurface),
          &tile.z[0][pixel]);
  });
}

void copyRows(const void* plane, const Rect& area, void* corner, std::ptrdiff_t stride) {
  constexpr std::ptrdiff_t word = 4;
  const int whole = area.width() & ~3;
  for (int y = 0; y < area.height(); ++y) {
    const char* from = static_cast<const char*>(plane) + cpu::rowPart(y) * word;
    char* to = static_cast<char*>(corner) + y * stride * word;
    for (int x = 0; x < whole; x += 4) std::memcpy(to + x * word, from + 4 * x * word, 4 * word);
    if (whole < area.width()) {
      std::memcpy(to + whole * word, from + 4 * whole * word, (area.width() - whole) * word);
    }
  }
}

}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail::render::cpu {

HWY_EXPORT(encodeColors);
HWY_EXPORT(storeScene);
HWY_EXPORT(resolveData);
HWY_EXPORT(convertToViewDepth);
HWY_EXPORT(convertToClipDepth);
HWY_EXPORT(copyRows);

void encodeColors(const TileColors* colors, const Backdrop& backdrop, const MipChain* panorama,
                  const ScreenInputs& screen, const Rect& area, Size size,
                  Plane<std::int32_t>& encoded) {
  HWY_DYNAMIC_DISPATCH(encodeColors)(colors, backdrop, panorama, screen, area, size, encoded);
}

void storeScene(const TileColors* colors, const Backdrop& backdrop, const MipChain* panorama,
                const ScreenInputs& screen, const Rect& area, MipChain& scene) {
  HWY_DYNAMIC_DISPATCH(storeScene)(colors, backdrop, panorama, screen, area, scene);
}

void convertToViewDepth(Tile& tile) { HWY_DYNAMIC_DISPATCH(convertToViewDepth)(tile); }

void resolveData(Tile& tile, int plane, bool first, TileData& data,
                 std::vector<std::uint32_t>& seen) {
  HWY_DYNAMIC_DISPATCH(resolveData)(tile, plane, first, data, seen);
}

void convertToClipDepth(Tile& tile) { HWY_DYNAMIC_DISPATCH(convertToClipDepth)(tile); }

void copyRows(const void* plane, const Rect& area, void* corner, std::ptrdiff_t stride) {
  HWY_DYNAMIC_DISPATCH(copyRows)(plane, area, corner, stride);
}

}  // namespace coppice::detail::render::cpu
#endif
