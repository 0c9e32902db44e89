#include "coppice/geometry/geometry.h"

#include "nodes.h"

namespace coppice::modules::scene {
namespace {

using namespace proc;

void declareCamera(NodeBuilder& node) {
  const auto name = node.input<std::string>("name", "camera", "What `--camera` finds it by.");
  const auto position = node.input<Vec3f>("position", {0, 0, 10}, "Where it is.");
  const auto target = node.input<Vec3f>("target", Vec3f(0), "What it looks at.");
  const auto up = node.input<Vec3f>("up", {0, 1, 0}, "What the top of the picture leans towards.");
  const auto fieldOfView =
      node.input<float>("fieldOfView", CameraData().fieldOfView,
                        "Across the picture's shorter side, in radians.", {0.001, 3.1});
  const auto geometry = node.output<Geometry>("geometry", "The camera, to be joined or instanced.");
  node.isCheap();
  node.run([=](Context& context) {
    const Vec3 eye = context[position];
    const Vec3 sight = Vec3(context[target]) - eye;
    if (sight == Vec3(0)) throw Error("the camera is at its target");
    const Mat4 pose = lookAlong(eye, sight, context[up]);
    const CameraData camera{.name = context[name],
                            .position = context[position],
                            .direction = -Vec3f(pose[2]),
                            .up = Vec3f(pose[1]),
                            .fieldOfView = context[fieldOfView]};
    context.set(geometry, {.settings = {camera}});
  });
}

void declareSky(NodeBuilder& node) {
  const SkyData usual;
  const auto azimuth =
      node.input<float>("sunAzimuth", usual.sunAzimuth,
                        "Where the sun is, in radians from -Z towards +X.", {-1e6, 1e6});
  const auto elevation =
      node.input<float>("sunElevation", usual.sunElevation,
                        "The sun's height above the horizon, in radians.", {-1.5708, 1.5708});
  const auto turbidity = node.input<float>("turbidity", usual.turbidity,
                                           "1 is pure air, and 10 a milky sky.", {1, 10});
  const auto ground = node.input<Rgba>("groundAlbedo", Rgba(usual.groundAlbedo, 1),
                                       "The colour of the land all around.", {0, 1});
  const auto haze = node.input<float>(
      "hazeDistance", usual.hazeDistance,
      "The distance at which haze leaves 37% of a surface's own light. 0 means no haze.",
      {0, 1e12});
  const auto cover = node.input<float>("cloudCover", usual.cloudCover, "0 is a clear sky.", {0, 1});
  const auto seed = node.input<int>("cloudSeed", usual.cloudSeed, "Each gives other clouds.");
  const auto intensity =
      node.input<float>("intensity", usual.intensity, "Scales the sky and the sun.", {0, 1e6});
  const auto backdrop =
      node.input<bool>("backdrop", usual.backdrop, "Whether it shows behind the scene.");
  const auto geometry = node.output<Geometry>("geometry", "The sky, to be joined.");
  node.isCheap();
  node.run([=](Context& context) {
    constexpr auto rightAngle = static_cast<float>(pi / 2);
    const SkyData sky{.sunAzimuth = context[azimuth],
                      .sunElevation = glm::clamp(context[elevation], -rightAngle, rightAngle),
                      .turbidity = context[turbidity],
                      .groundAlbedo = context[ground],
                      .hazeDistance = context[haze],
                      .cloudCover = context[cover],
                      .cloudSeed = context[seed],
                      .intensity = context[intensity],
                      .backdrop = context[backdrop]};
    context.set(geometry, {.settings = {sky}});
  });
}

void declareFog(NodeBuilder& node) {
  const auto color = node.input<Rgba>("color", Rgba(1), "Its colour.", {0});
  const auto range = node.input<float>("visibilityRange", 100,
                                       "The depth at which only fog is seen. 0 means no fog.", {0});
  const auto geometry = node.output<Geometry>("geometry", "The fog, to be joined.");
  node.isCheap();
  node.run([=](Context& context) {
    context.set(geometry, {.settings = {FogData{context[color], context[range]}}});
  });
}

void declareEffects(NodeBuilder& node) {
  const auto occlusion = node.input<bool>(
      "ambientOcclusion", false, "Darkens the light of the sky in creases, and under things.");
  const auto radius = node.input<float>(
      "occlusionRadius", 0, "How far an occluder reaches. 0 is a twelfth of the picture's height.",
      {0});
  const auto ground = node.input<bool>(
      "ground", false, "An unseen floor under the scene, which shows only its soft shadow.");
  const auto reflections = node.input<bool>(
      "reflections", false, "Smooth surfaces mirror what is in the picture, and not only the sky.");
  const auto bloom = node.input<float>(
      "bloom", 0, "The glow around what is brighter than white. 1 is a usual strength.", {0});
  const auto geometry = node.output<Geometry>("geometry", "The effects, to be joined.");
  node.isCheap();
  node.run([=](Context& context) {
    const EffectsData effects{.ambientOcclusion = context[occlusion],
                              .occlusionRadius = context[radius],
                              .ground = context[ground],
                              .reflections = context[reflections],
                              .bloom = context[bloom]};
    context.set(geometry, {.settings = {effects}});
  });
}

}  // namespace

void registerSettingNodes(Module& module) {
  module.node({"Camera", NodeKind::Generator,
               "A named camera. `coppice render` looks through a graph's first one."},
              declareCamera);
  module.node({"Sky", NodeKind::Generator,
               "A physical sky, with a sun that casts shadows, clouds and haze. A scene uses its "
               "first one."},
              declareSky);
  module.node(
      {"Fog", NodeKind::Generator, "Fog that grows linearly with depth. A scene uses its first."},
      declareFog);
  module.node(
      {"Effects", NodeKind::Generator,
       "What pictures of the scene get beyond lights and materials. A scene uses its first."},
      declareEffects);
}

}  // namespace coppice::modules::scene
