
#include "coppice/geometry/geometry.h"

#include "geometry/assembly/kits.h"
#include "nodes.h"

namespace coppice::modules::scene {
namespace {

using namespace proc;

void declareObject(NodeBuilder& node) {
  const auto content = node.input<Geometry>("geometry", "What the object holds.");
  const auto name = node.input<std::string>("name", "object", "Its name.");
  const auto object = node.output<Geometry>("geometry", "One instance of the named content.");
  node.isCheap();
  node.run([=](Context& context) {
    Geometry item = context[content];
    detail::checkNesting(detail::nestingDepth(item) + 1);
    item.name = context[name];
    context.set(object, {.instances = detail::singleInstance({item})});
  });
}

void declareLight(NodeBuilder& node) {
  const auto kind =
      node.choice<LightData::Kind>("kind", {"point", "spot", "sun"}, "How the light spreads.");
  const auto position = node.input<Vec3f>("position", Vec3f(0), "Where a point or a spot is.");
  const auto direction =
      node.input<Vec3f>("direction", {0, -1, 0}, "The way that a spot or a sun shines.");
  const auto color = node.input<Rgba>("color", Rgba(1), "Its colour.", {0});
  const auto intensity = node.input<float>(
      "intensity", 1,
      "1 makes a white surface white: anywhere for a sun, and within a metre for the others, which "
      "fade with the square of the distance.",
      {0});
  const auto angle = node.input<float>(
      "angle", 0.785F, "From a spot's axis to its edge, in radians.", {0.001, 1.57});
  const auto softness =
      node.input<float>("softness", 0.25F, "The share of that angle over which it fades.", {0, 1});
  const auto shadows = node.input<bool>("shadows", true, "Whether a spot or a sun casts shadows.");
  const auto pointShadows = node.input<bool>(
      "pointShadows", false,
      "Whether a point does. That takes six shadow maps, and a bulb around it stops its light.");
  const auto geometry = node.output<Geometry>("geometry", "The light, to be joined or instanced.");
  node.isCheap();
  node.run([=](Context& context) {
    const Vec3 shining = context[direction];
    if (shining == Vec3(0)) throw Error("the direction is zero");
    const LightData light{
        .kind = context[kind],
        .position = context[position],
        .direction = glm::normalize(shining),
        .color = context[color],
        .intensity = context[intensity],
        .innerAngle = context[angle] * (1 - context[softness]),
        .outerAngle = context[angle],
        .castsShadows = context[context[kind] == LightData::Kind::Point ? pointShadows : shadows]};
    context.set(geometry, {.lights = {light}});
  });
}

}  // namespace

void registerObjectNodes(Module& module) {
  module.node({"Object", NodeKind::Operator,
               "Makes geometry a named object, which stays apart when it is joined, can be picked "
               "from a kit by its name, and becomes a node of that name in a scene."},
              declareObject);
  module.node(
      {"Light", NodeKind::Generator, "A light. A scene that has any loses its default sun."},
      declareLight);
}

}  // namespace coppice::modules::scene
