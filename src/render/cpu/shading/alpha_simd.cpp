// Alpha decides what a pixel's depth and id are, so it is worked out apart from the colour, with
// the same rounding on every target.

#include "core/math/reproducible_targets.h"
#include "render/cpu/shading/shade.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/shading/alpha_simd.cpp"
#include <hwy/foreach_target.h>
#include "render/cpu/shading/shader_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {

HWY_FLATTEN void findCoverage(const Tile& tile, Fragments& fragments, int planes, float threshold,
                              std::int32_t* bits) {
  static const LightingBlock noLighting;
  pad(fragments);
  const ShadeContext context{.tile = &tile, .lighting = &noLighting};
  Shader<false> shader(context, tile.bins->draws[fragments.draw], Purpose::Alpha);
  shader.begin(fragments, fragments.count);
  for (int first = 0; first < fragments.count; first += lanes) {
    shader.moveTo(first);
    store(shader.coverage(planes, threshold), bits + first);
  }
}

float constantAlphaOf(const ShadingMaterial& material) {
  if (material.alphaMode == AlphaMode::Mask && material.color.a < material.alphaCutoff) return 0;
  return Spilled<float>(AlphaRule(material).cpFinalAlpha(material.color.a))[0];
}

}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail::render::cpu {

HWY_EXPORT(findCoverage);
HWY_EXPORT(constantAlphaOf);

void findCoverage(const Tile& tile, Fragments& fragments, int planes, float threshold,
                  std::int32_t* bits) {
  HWY_DYNAMIC_DISPATCH(findCoverage)(tile, fragments, planes, threshold, bits);
}

float constantAlphaOf(const ShadingMaterial& material) {
  return HWY_DYNAMIC_DISPATCH(constantAlphaOf)(material);
}

}  // namespace coppice::detail::render::cpu
#endif
