#include "bindings.h"

namespace coppice::python {
namespace {

void setLightColor(Light& light, const GivenColor& color) {
  light.setColor(color.linear(ColorUse::Light));
}

template <class T>
std::shared_ptr<T> makeLight(const Vec3& direction, const GivenColor& color, float intensity,
                             bool castsShadows) {
  auto light = make<T>();
  light->setDirection(direction);
  setLightColor(*light, color);
  light->setIntensity(intensity);
  light->setCastsShadows(castsShadows);
  return light;
}

void bindPositionalLights() {
  classOf<PositionalLight>().def_property(
      "attenuation",
      [](const PositionalLight& light) {
        const Attenuation& terms = light.attenuation();
        return Vec3f(terms.constant, terms.linear, terms.quadratic);
      },
      [](PositionalLight& light, const Vec3& given) {
        const Vec3f terms(given);
        light.setAttenuation({terms.x, terms.y, terms.z});
      },
      "The constant, linear and quadratic terms.");

  classOf<PointLight>().def(namedInit(+[](const GivenColor& color, float intensity, bool shadows) {
                              return makeLight<PointLight>({0, 0, -1}, color, intensity, shadows);
                            }),
                            py::kw_only(), "color"_a = Color(1), "intensity"_a = 1.0,
                            "casts_shadows"_a = false, "name"_a = "");

  classOf<SpotLight>().def(namedInit(&makeLight<SpotLight>), "direction"_a = Vec3(0, 0, -1),
                           py::kw_only(), "color"_a = Color(1), "intensity"_a = 1.0,
                           "casts_shadows"_a = false, "name"_a = "");
}

}  // namespace

void bindLights(py::module_& /*module*/) {
  classOf<Light>().def_property("color", &Light::color, setLightColor);
  classOf<DirectionalLight>().def(
      namedInit(&makeLight<DirectionalLight>), "direction"_a = Vec3(0, 0, -1), py::kw_only(),
      "color"_a = Color(1), "intensity"_a = 1.0, "casts_shadows"_a = false, "name"_a = "");
  bindPositionalLights();
}

}  // namespace coppice::python
