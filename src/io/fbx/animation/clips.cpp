#include "io/fbx/animation/clips.h"

#include <set>
#include <utility>

#include <fmt/core.h>

namespace coppice::detail::fbx {
namespace {

/// Returns whether the stack keys or changes any weight.
bool bakeBlendShapes(const Document& document, const MorphedShapes& morphed, Stack& stack,
                     Clip& clip) {
  const std::vector<BlendChannel>& channels = morphed.geometry->channels;
  document.reserve(*stack.element().record, channels.size(), sizeof(AnimatedValue));
  imported::CurveRange range = stack.window();
  std::vector<AnimatedValue> percents;
  bool moves = false;
  for (const BlendChannel& channel : channels) {
    percents.push_back(
        stack.valueOf(*channel.owner, channel.property, {channel.restPercent, 0, 0}));
    percents.back().addCurvesTo(range);
    moves = moves || !range.curves.empty() || percents.back().leavesRest();
  }
  if (!moves) return false;
  const auto weightsAt = [&](double time) {
    std::vector<double> weights(morphed.geometry->targetCount);
    for (std::size_t index = 0; index < channels.size(); ++index) {
      channels[index].blend(percents[index].at(time).x, weights);
    }
    return weights;
  };
  bakeWeights(document.source(), range, weightsAt, morphed.shapes, clip);
  return true;
}

}  // namespace

std::vector<Clip> readClips(const Document& document, std::vector<Stack> stacks, const Rig& rig,
                            const Visibility& visibility,
                            const std::vector<MorphedShapes>& morphed) {
  std::vector<Clip> clips;
  std::set<std::string_view> leftOut;
  for (Stack& each : stacks) {
    Stack stack = std::move(each);  // Its curves go when its clip is done.
    Clip clip{.name = stack.element().name};
    bool hasEffect = rig.bake(stack, clip);
    hasEffect |= visibility.bake(stack, clip);
    for (const MorphedShapes& shapes : morphed) {
      hasEffect |= bakeBlendShapes(document, shapes, stack, clip);
    }
    if (hasEffect) clips.push_back(std::move(clip));
    for (const auto& [target, property] : stack.unusedTargets()) {
      // Blender keys each blend shape a second time, on the mesh.
      const bool isCopy = !target->sourcesOf("Deformer", "BlendShape").empty();
      if (isCopy || !leftOut.insert(property).second) continue;
      document.warn(
          *target->record,
          fmt::format("the animation of {} is left out, here for {} and wherever else it is keyed",
                      quote(property), quote(target->name)));
    }
  }
  return clips;
}

}  // namespace coppice::detail::fbx
