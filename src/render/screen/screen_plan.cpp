#include "render/screen/screen_plan.h"

#include <algorithm>
#include <cmath>

namespace coppice::detail::render {
namespace {

bool mayMirror(const Draw& draw, const ShadingMaterial& material) {
  if (material.model != Model::Pbr || material.custom != nullptr || draw.style.overlay)
    return false;
  return material.factors.y < roughestMirror ||
         (material.maps & bitOf(TextureSlot::MetallicRoughness)) != 0 ||
         material.has(feature::clearcoat | feature::detail);
}

ScreenBlock screenBlockOf(const RenderView& view, const RenderOptions& options) {
  const Viewpoint& camera = view.camera;
  const Vec2 size(camera.size.width, camera.size.height);
  const Vec2 low = camera.cornerAt(0, 1);
  constexpr float usualBloom = 0.4F;
  return {.pixelRay = Vec4((Vec2(camera.cornerAt(3, 1)) - low) / size, low),
          .right = Vec3(camera.worldFromCamera[0]),
          .occlusionRadius = view.effects.occlusionRadius,
          .up = Vec3(camera.worldFromCamera[1]),
          .inverseExposure = 1 / std::max(options.exposure, 1e-30F),
          .forward = camera.forward(),
          .perspective = camera.perspective() ? 1.0F : 0.0F,
          .size = size,
          .bloom = usualBloom * view.effects.bloom};
}

std::vector<FilterStep> thenBlurred(const FilterStep& step, Buffer between) {
  return {step,
          {Filter2d::BlurredAcross, {between}, step.target},
          {Filter2d::BlurredUp, step.target, {between}}};
}

}  // namespace

ScreenPlan planScreenPasses(RenderView& view, const RenderOptions& options, const Ground* ground) {
  if (!options.outputs.color || options.shading != Shading::Lit) return {};
  ScreenPlan plan{.occlusion = view.effects.ambientOcclusion,
                  .bloom = view.effects.bloom > 0,
                  .ground = ground != nullptr,
                  .block = screenBlockOf(view, options)};
  for (auto& [draw, material] : view.batches) {
    plan.glass |= material.has(feature::transmission);
    plan.refraction |= material.has(feature::transmission) && material.has(feature::volume);
    if (view.effects.reflections && mayMirror(*draw, material)) {
      material.features |= feature::screenReflections;
      plan.reflections = true;
    }
  }
  plan.blendedBesideGlass =
      plan.glass && std::ranges::any_of(view.batches, [](const Batch& batch) {
        return batch.material.blended() && isIn(Buffer::Scene, *batch.draw, batch.material);
      });
  // Edges behind clear glass are seen as they are. A reflection or a glow blurs them.
  if (plan.glass) plan.sceneSamples = options.samples;
  if (ground != nullptr) ground->describe(view.camera, plan.block);
  return plan;
}

bool isIn(Buffer buffer, const Draw& draw, const ShadingMaterial& material) {
  if (draw.style.overlay || draw.style.bounding) return false;
  if (buffer == Buffer::GlassDepth) return material.has(feature::transmission);
  if (buffer == Buffer::Scene) return !material.has(feature::transmission);
  return draw.kind == Kind::Shape && isOccluded(material);
}

Size ScreenPlan::sizeOf(Buffer buffer) const {
  if (buffer >= Buffer::DepthFromBelow && buffer < Buffer::Scene)
    return {groundTexels, groundTexels};
  const glm::ivec2 size(block.size);
  const bool whole =
      buffer == Buffer::Depth || buffer == Buffer::GlassDepth || buffer == Buffer::Scene;
  return whole ? Size{size.x, size.y} : Size{(size.x + 1) / 2, (size.y + 1) / 2};
}

int ScreenPlan::levelsOf(Buffer buffer) const {
  const auto [width, height] = sizeOf(buffer);
  const auto halvings = [](int side) { return std::ilogb(static_cast<float>(side)); };
  if (buffer == Buffer::Scene)
    return glass || reflections ? halvings(std::max(width, height)) + 1 : 1;
  // The widest glow is then the same share of any picture.
  return std::max(halvings(std::min(width, height)) - 1, 1);
}

std::vector<FilterStep> ScreenPlan::stepsAfterDepth() const {
  if (!occlusion) return {};
  return thenBlurred({Filter2d::Occlusion, {Buffer::Occlusion}, {Buffer::Depth}},
                     Buffer::HalfBlurredOcclusion);
}

std::vector<FilterStep> ScreenPlan::stepsAfterScene() const {
  std::vector<FilterStep> steps;
  const auto addLevels = [&](Buffer buffer) {
    for (int level = 1; level < levelsOf(buffer); ++level) {
      steps.push_back({Filter2d::Halved, {buffer, level}, {buffer, level - 1}});
    }
  };
  addLevels(Buffer::Scene);
  if (!bloom) return steps;
  steps.push_back({Filter2d::Glow, {Buffer::Glow}, {Buffer::Scene}});
  addLevels(Buffer::Glow);
  BufferLevel wider{Buffer::Glow, levelsOf(Buffer::Glow) - 1};
  for (int level = wider.level; level >= 0; --level) {
    steps.push_back({Filter2d::Spread, {Buffer::Bloom, level}, {Buffer::Glow, level}, wider});
    wider = steps.back().target;
  }
  return steps;
}

std::vector<FilterStep> ScreenPlan::groundSteps() {
  return thenBlurred({Filter2d::GroundShadow,
                      {Buffer::Ground},
                      {Buffer::DepthFromBelow},
                      {Buffer::DepthFromAbove}},
                     Buffer::HalfBlurredGround);
}

}  // namespace coppice::detail::render
