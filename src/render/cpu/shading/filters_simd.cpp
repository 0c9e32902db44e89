// Runs the filters of render/shading over a buffer, a vector of texels at a time.

#include "coppice/core/parallel.h"

#include "core/math/reproducible_targets.h"
#include "render/cpu/shading/screen_images.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/shading/filters_simd.cpp"
#include <hwy/foreach_target.h>
#include "render/cpu/shading/screen_images_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {
namespace {

// NOLINTBEGIN(readability-convert-member-functions-to-static)
/// What the filters take, and then the filters.
struct Filters {
  const FilterStep& step;
  ScreenImages& images;
  const ScreenBlock& cpScreen;
  Vec2f cpTargetSize;
  Int cpPixelX = 0;
  Int cpPixelY = 0;

  Real2 cpFetchFirst(const Real2& place) { return fetch(images.data(step.first.buffer), place); }
  Real2 cpFetchSecond(const Real2& place) { return fetch(images.data(step.second.buffer), place); }
  Real4 cpSampleFirst(const Real2& uv) { return sampleLevel(step.first, uv); }
  Real4 cpSampleSecond(const Real2& uv) { return sampleLevel(step.second, uv); }

  HWY_NOINLINE Real4 sampleLevel(const BufferLevel& from, const Real2& uv) {
    return unscaled(bilinear(images.colors(from.buffer), {Wrap::Clamp, Wrap::Clamp},
                             {clamp(uv.x, 0.0F, 1.0F), clamp(uv.y, 0.0F, 1.0F)}, from.level,
                             Int(0) == 0));
  }

  // clang-format off
#include "render/shading/features.glsl"
#include "render/shading/pattern.glsl"
#include "render/shading/occlusion.glsl"
#include "render/shading/ground.glsl"
#include "render/shading/pyramid.glsl"
  // clang-format on

  Real2 data() {
    if (step.filter == Filter2d::Occlusion) return cpOcclusion();
    if (step.filter == Filter2d::GroundShadow) return cpGroundShadow();
    return step.filter == Filter2d::BlurredAcross ? cpBlurredAcross() : cpBlurredUp();
  }

  Real4 color() {
    if (step.filter == Filter2d::Halved) return cpHalved();
    return step.filter == Filter2d::Glow ? cpGlow() : cpSpread();
  }
};
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace

HWY_FLATTEN void filterRow(const FilterStep& step, const ScreenBlock& block, ScreenImages& images,
                           Size size, int y) {
  Filters filters{step, images, block, Vec2f(size.width, size.height)};
  filters.cpPixelY = y;
  const auto [buffer, level] = step.target;
  for (int x = 0; x < size.width; x += lanes) {
    filters.cpPixelX = laneNumbers() + x;
    const int count = std::min(lanes, size.width - x);
    if (buffer >= Buffer::Scene) {
      SpilledTexels(filters.color()).copy(0, count, images.colors(buffer).row(level, y) + x);
      continue;
    }
    const Real2 pair = filters.data();
    HWY_ALIGN float pairs[2 * lanes];
    hn::StoreInterleaved2(pair.x.raw, pair.y.raw, RealTag(), pairs);
    std::memcpy(images.data(buffer).row(y) + 2 * x, pairs, count * sizeof(Vec2f));
  }
}

}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail::render::cpu {

HWY_EXPORT(filterRow);

void runFilter(const FilterStep& step, const ScreenPlan& plan, ScreenImages& images) {
  const auto [buffer, level] = step.target;
  Size size = plan.sizeOf(buffer);
  if (buffer >= Buffer::Scene) {
    MipChain& chain = images.colors(buffer);
    chain.resize(size, plan.levelsOf(buffer));
    size = {chain.levels()[level].width, chain.levels()[level].height};
  } else {
    images.data(buffer).resize(size, 2);
  }
  parallelFor(size.height, 4096 / size.width + 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t y = begin; y < end; ++y) {
      HWY_DYNAMIC_DISPATCH(filterRow)(step, plan.block, images, size, static_cast<int>(y));
    }
  });
}

}  // namespace coppice::detail::render::cpu
#endif
