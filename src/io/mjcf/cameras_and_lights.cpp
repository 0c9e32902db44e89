#include "io/mjcf/cameras_and_lights.h"

#include <algorithm>
#include <cmath>

#include "coppice/scene/calibration.h"

#include "io/robot/surfaces.h"

namespace coppice::detail::mjcf {
namespace {

Intrinsics intrinsicsOf(const Attributes& camera, const Vec2& sensor) {
  const Vec2 pixels = glm::clamp(camera.pair("resolution", Vec2(1)), 1.0, 1e6);
  const auto inPixels = [&](const char* inLengths, const char* given) {
    const Vec2 stated = camera.pair(given);
    return stated != Vec2(0) ? stated : camera.pair(inLengths) * pixels / sensor;
  };
  const Vec2 focal = inPixels("focal", "focalpixel");
  const Vec2 center = (pixels - 1.0) / 2.0 - inPixels("principal", "principalpixel");
  return {focal.x,
          focal.y,
          center.x,
          center.y,
          {static_cast<int>(pixels.x), static_cast<int>(pixels.y)}};
}

void addDistortion(const Attributes& camera, bool fisheye, Lens& lens) {
  std::vector<double> terms = camera.list("distortion");
  terms.resize(fisheye ? 4 : 8);
  if (!fisheye && terms == std::vector<double>(8)) return;
  // Intrinsics need a size. Without one, it is that of MuJoCo's offscreen buffer.
  glm::ivec2 pixels(glm::clamp(camera.pair("resolution", Vec2(1)), 1.0, 1e6));
  if (pixels == glm::ivec2(1)) pixels = {640, 480};
  // As in MuJoCo, `fovy` gives a pinhole's focal length, even for a fisheye.
  const Intrinsics intrinsics = lens.intrinsics.value_or(lens.intrinsicsAt({pixels.x, pixels.y}));
  try {
    lens.intrinsics =
        withDistortion(intrinsics, terms, fisheye ? LensModel::Fisheye : LensModel::Pinhole);
  } catch (const UsageError& error) {
    camera.element().warn("the distortion is left out, since " + error.cause());
  }
}

/// OpenGL's spot fades by a power of the cosine. This agrees with it half way to the edge.
SpotCone coneOf(const Attributes& light, double edge) {
  const double exponent = light.number("exponent", 10) * std::log2(1 / std::cos(edge / 2));
  return {0, static_cast<float>(edge), static_cast<float>(std::max(exponent, 1e-3))};
}

}  // namespace

std::shared_ptr<Camera> readCamera(const Attributes& camera, double nearClip, double farClip) {
  const std::string_view projection =
      camera.choice("projection", {"perspective", "orthographic", "fisheye"});
  Lens lens{.fovSide = FovSide::Vertical, .nearClip = nearClip, .farClip = farClip};
  std::shared_ptr<Camera> node;
  if (projection == "orthographic" || camera.flag("orthographic")) {
    node = make<OrthographicCamera>();
    lens.projection = Projection::Orthographic;
    lens.height = camera.number("fovy", 45);
  } else {
    node = make<PerspectiveCamera>();
    lens.fieldOfView = radians(camera.number("fovy", 45));
    const Vec2 sensor = camera.pair("sensorsize");
    if (sensor.x > 0 && sensor.y > 0) lens.intrinsics = intrinsicsOf(camera, sensor);
    addDistortion(camera, projection == "fisheye", lens);
  }
  node->setLens(lens);
  return node;
}

std::shared_ptr<Light> readLight(const Attributes& light) {
  const std::string_view type =
      light.flag("directional") ? "directional"
                                : light.choice("type", {"spot", "directional", "point", "image"});
  const double edge = radians(std::max(light.number("cutoff", 45), 0.01));
  const double candela = light.number("intensity");
  std::shared_ptr<Light> node;
  if (type == "image") {
    light.element().warn("a light that is an image is left out");
    return nullptr;
  }
  if (type == "directional") {
    node = make<DirectionalLight>();
  } else {
    std::shared_ptr<PositionalLight> placed = make<PointLight>();
    if (type == "spot" && edge <= pi / 2) {
      const auto spot = make<SpotLight>();
      spot->setCone(coneOf(light, edge));
      placed = spot;
    }
    const Vec3f terms = light.vector("attenuation", {1, 0, 0});
    placed->setAttenuation({terms[0], terms[1], terms[2]});
    node = placed;
  }
  node->setColor(linearColorOf(light.numbers<3>("diffuse", {0.7, 0.7, 0.7})));
  if (candela > 0) {
    node->setUnits(LightUnits::Photometric);
    node->setIntensity(static_cast<float>(candela));
  }
  node->setCastsShadows(light.flag("castshadow", true));
  node->setOn(light.flag("active", true));
  return node;
}

}  // namespace coppice::detail::mjcf
