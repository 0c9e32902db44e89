#include "io/fbx/objects/attachments.h"

#include <algorithm>
#include <cmath>

#include "coppice/scene/transform.h"

#include "io/imported/hierarchy.h"

namespace coppice::detail::fbx {
namespace {

double verticalFieldOfView(const Element& camera) {
  enum ApertureMode : std::uint8_t { BothAngles, Horizontal, Vertical, FocalLength };
  constexpr double millimetersPerInch = 25.4;
  const double mode = camera.number("ApertureMode", Vertical);
  if (mode == double{BothAngles}) return radians(camera.number("FieldOfViewY", 40));
  double angle = radians(camera.number("FieldOfView", 40));
  if (mode == double{Vertical}) return angle;
  if (mode == double{FocalLength} && camera.property("FocalLength")) {
    const double width = camera.number("FilmWidth", 0.816) * millimetersPerInch;
    angle = 2 * std::atan(width / 2 / camera.number("FocalLength", 0));
  }
  return imported::verticalAngle(
      angle, camera.number("AspectWidth", 320) / camera.number("AspectHeight", 200));
}

std::shared_ptr<Node> readCameraAttribute(const Document& document, const Element& camera,
                                          const std::string& name, double metersPerUnit) {
  Lens lens{.fieldOfView = verticalFieldOfView(camera),
            .fovSide = FovSide::Vertical,
            .nearClip = camera.number("NearPlane", 10) * metersPerUnit,
            .farClip = camera.number("FarPlane", 4000) * metersPerUnit};
  if (camera.number("CameraProjectionType", 0) == 1) {
    // A zoom of 1 is a width of 30 units to Autodesk, and of a metre to Blender.
    const double width = document.isFromBlender() ? 1 : 30 * metersPerUnit;
    lens.projection = Projection::Orthographic;
    lens.height = camera.number("OrthoZoom", 1) * width * camera.number("AspectHeight", 200) /
                  camera.number("AspectWidth", 320);
  }
  const std::shared_ptr<Node> node = imported::makeCamera(document.source(), name, lens);
  if (!node) return nullptr;
  auto turn = make<Transform>();
  turn->setRotation(-pi / 2, Axis::Y);  // FBX's cameras look along +X.
  turn->addChild(node);
  return turn;
}

Attenuation attenuationOf(const Element& light, double metersPerUnit) {
  const double decay = light.number("DecayType", 0);
  const double start = std::max(light.number("DecayStart", 0), 1.0) * metersPerUnit;
  if (decay == 0) return {};
  if (decay == 1) return {.constant = 0, .linear = static_cast<float>(1 / start)};
  return {.constant = 0, .quadratic = static_cast<float>(1 / (start * start))};
}

std::shared_ptr<Node> readLightAttribute(const Element& light, const std::string& name,
                                         double metersPerUnit) {
  enum LightType : std::uint8_t { Point, Directional, Spot };
  const double type = light.number("LightType", Point);
  std::shared_ptr<Light> result = make<DirectionalLight>();
  if (type != double{Directional}) {
    std::shared_ptr<PositionalLight> positional = make<PointLight>();
    if (type == double{Spot}) {
      const auto half = [&](const char* key, double angle) {
        return static_cast<float>(radians(std::max(light.number(key, angle), 0.0) / 2));
      };
      auto spot = make<SpotLight>();
      spot->setCone({.beamWidth = half("InnerAngle", 0), .cutOffAngle = half("OuterAngle", 45)});
      positional = spot;
    }
    positional->setAttenuation(attenuationOf(light, metersPerUnit));
    result = positional;
  }
  result->setName(name);
  result->setDirection({0, -1, 0});
  result->setOn(light.number("CastLightOnObject", 1) != 0);
  imported::setStrength(*result,
                        light.vector("Color", Vec3(1)) * light.number("Intensity", 100) / 100.0);
  return result;
}

}  // namespace

std::vector<std::shared_ptr<Node>> readAttachments(const Document& document, const Element& model,
                                                   double metersPerUnit) {
  std::vector<std::shared_ptr<Node>> nodes;
  for (const Element* camera : model.sourcesOf("NodeAttribute", "Camera")) {
    if (auto node = readCameraAttribute(document, *camera, model.name, metersPerUnit)) {
      nodes.push_back(std::move(node));
    }
  }
  for (const Element* light : model.sourcesOf("NodeAttribute", "Light")) {
    nodes.push_back(readLightAttribute(*light, model.name, metersPerUnit));
  }
  return nodes;
}

}  // namespace coppice::detail::fbx
