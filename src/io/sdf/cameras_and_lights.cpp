#include "io/sdf/cameras_and_lights.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "coppice/scene/camera.h"
#include "coppice/scene/light.h"

#include "io/sdf/lenses.h"
#include "io/sdf/values.h"

namespace coppice::detail::sdf {
namespace {

float amountIn(RobotElement element, double fallback) {
  return static_cast<float>(std::max(numberIn(element, fallback), 0.0));
}

std::shared_ptr<Light> positionalLight(RobotElement light, bool isSpot) {
  std::shared_ptr<PositionalLight> node = make<PointLight>();
  // SDF's angles span the whole cone.
  const float outer = std::min(amountIn(light.child("spot").child("outer_angle"), 0) / 2,
                               static_cast<float>(pi / 2));
  if (isSpot && outer > 0) {
    const auto spot = make<SpotLight>();
    spot->setCone({std::min(amountIn(light.child("spot").child("inner_angle"), 0) / 2, outer),
                   outer, std::max(amountIn(light.child("spot").child("falloff"), 1), 1e-3F)});
    node = spot;
  }
  if (const RobotElement fading = light.child("attenuation")) {
    node->setAttenuation({amountIn(fading.child("constant"), 1),
                          amountIn(fading.child("linear"), 1),
                          amountIn(fading.child("quadratic"), 0)});
    node->setRange(amountIn(fading.child("range"), 10));
  }
  return node;
}

std::shared_ptr<Node> cameraOfSensor(RobotElement sensor, const RigidPose& pose) {
  const RobotElement camera = sensor.child("camera");
  if (!camera) return nullptr;
  const auto side = [&](const char* tag, double usual) {
    return std::clamp(std::round(numberIn(camera.child("image").child(tag), usual)), 1.0, 1e6);
  };
  const Vec2 size(side("width", 320), side("height", 240));
  const Size pixels{static_cast<int>(size.x), static_cast<int>(size.y)};
  const double stated = numberIn(camera.child("horizontal_fov"), 1.047);
  const double across = std::clamp(stated, 1e-3, 3.1);
  const double focal = size.x / 2 / std::tan(across / 2);
  const auto node = make<PerspectiveCamera>();
  Lens lens{.fieldOfView = 2 * std::atan(size.y / 2 / focal),
            .fovSide = FovSide::Vertical,
            .nearClip = std::max(numberIn(camera.child("clip").child("near"), 0.1), 1e-4),
            .farClip = numberIn(camera.child("clip").child("far"), 100)};
  lens.intrinsics = sensor.attribute("type").starts_with("wide")
                        ? intrinsicsOfWideCamera(camera, pixels, std::clamp(stated, 1e-3, 2 * pi))
                        : intrinsicsOfCamera(camera, pixels, across);
  node->setLens(lens);
  node->setName(std::string(sensor.attribute("name")));
  const Quat forwardsAlongX = glm::quat_cast(Mat3(lookAlong(Vec3(0), {1, 0, 0}, {0, 0, 1})));
  return placedAt(pose * poseIn(camera.child("pose")) * RigidPose{.rotation = forwardsAlongX},
                  node);
}

}  // namespace

std::shared_ptr<Node> readCamera(RobotElement sensor, const RigidPose& pose) {
  try {
    return cameraOfSensor(sensor, pose);
  } catch (const Error& error) {
    sensor.source().throwIfStopped();
    sensor.warn("the camera is left out, since " + error.cause());
    return nullptr;
  }
}

std::shared_ptr<Node> readLight(RobotElement light, const RigidPose& pose, std::string_view name) {
  const std::string_view type = light.attribute("type");
  const std::shared_ptr<Light> node =
      type == "directional" ? make<DirectionalLight>() : positionalLight(light, type == "spot");
  node->setName(std::string(name));
  node->setColor(colorIn(light.child("diffuse")).value_or(Rgba(1)));
  node->setIntensity(amountIn(light.child("intensity"), 1));
  if (const Vec3 direction = vectorIn(light.child("direction"), Vec3(0)); direction != Vec3(0))
    node->setDirection(direction);
  node->setCastsShadows(isTrue(light.child("cast_shadows").text()));
  node->setOn(isTrue(light.child("light_on").text(), true));
  return placedAt(pose, node);
}

}  // namespace coppice::detail::sdf
