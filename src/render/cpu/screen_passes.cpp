#include "render/cpu/screen_passes.h"

#include "render/cpu/parallel_tiles.h"
#include "render/cpu/shading/resolve.h"
#include "render/cpu/visibility.h"

namespace coppice::detail::render::cpu {
namespace {

const DataImage* drawDepth(const Bins& bins, Buffer buffer, ScreenImages& images) {
  const bool ofGround = buffer == Buffer::DepthFromBelow || buffer == Buffer::DepthFromAbove;
  DataImage& image = images.data(buffer);
  image.resize(bins.screen.size, 1);
  parallelForDynamic(bins.tileCount(), [&](std::size_t number) {
    Tile& tile = threadLocalTile(bins, static_cast<int>(number));
    clearPlanes(tile, 1, false);
    drawAlphaTested(tile,
                    {.output = RasterPass::Output::Depth,
                     .samples = {&pixelCenter, 1},
                     .scissor = fullScissor(tile),
                     .twoSided = ofGround},
                    filterInstances(bins, bins.instancesIn(static_cast<int>(number)),
                                    [&](const RasterDraw& draw) {
                                      return ofGround || isIn(buffer, *draw.draw, *draw.material);
                                    }),
                    clearAlpha);
    convertToViewDepth(tile);
    copyRows(tile.z.data(), tile.area,
             image.row(image.size.height - 1 - tile.area.top) + tile.area.left, -image.size.width);
  });
  return &image;
}

}  // namespace

void drawGround(const Bins& below, const Bins& above, const ScreenPlan& plan,
                ScreenImages& images) {
  drawDepth(below, Buffer::DepthFromBelow, images);
  drawDepth(above, Buffer::DepthFromAbove, images);
  for (const FilterStep& step : ScreenPlan::groundSteps()) runFilter(step, plan, images);
}

void drawScreenPasses(BinnedView& binned, const ScreenPlan& plan, ScreenImages& images) {
  ScreenInputs& inputs = binned.screen;
  if (plan.needsDepth()) drawDepth(binned.world, Buffer::Depth, images);
  for (const FilterStep& step : plan.stepsAfterDepth()) runFilter(step, plan, images);
  if (plan.occlusion) inputs.occlusion = &images.data(Buffer::Occlusion);
  if (!plan.needsScene()) return;

  inputs.hidesBeforeGlass = plan.blendedBesideGlass;
  if (inputs.hidesBeforeGlass) inputs.depth = drawDepth(binned.world, Buffer::GlassDepth, images);
  MipChain& scene = images.colors(Buffer::Scene);
  scene.resize(plan.sizeOf(Buffer::Scene), plan.levelsOf(Buffer::Scene));
  parallelForDynamic(binned.world.tileCount(), [&](std::size_t tile) {
    paintSceneTile(binned, static_cast<int>(tile), samplePattern(plan.sceneSamples), scene);
  });
  for (const FilterStep& step : plan.stepsAfterScene()) runFilter(step, plan, images);

  inputs.hidesBeforeGlass = false;
  inputs.depth = &images.data(Buffer::Depth);
  inputs.scene = &scene;
  if (plan.bloom) inputs.bloom = &images.colors(Buffer::Bloom);
}

}  // namespace coppice::detail::render::cpu
