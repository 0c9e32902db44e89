#include "fields.h"

namespace coppice::python {
namespace {

void bindTexture(py::module_& module) {
  SharedClass<Texture, Object>(module, "Texture",
                               "An image on a surface. Its top left is UV (0, 0).")
      .def(py::init([](const py::object& pixels, bool smooth, bool repeat) {
             const Wrap wrap = repeat ? Wrap::Repeat : Wrap::Clamp;
             Sampler sampler{.wrapU = wrap, .wrapV = wrap};
             if (!smooth) sampler.magnify = Filter::Nearest;
             return make<Texture>(imageOf(pixels), sampler);
           }),
           "pixels"_a, py::kw_only(), "smooth"_a = true, "repeat"_a = true)
      .def_property(
          "pixels",
          [](const Texture& texture) {
            return pixelsOf(texture.image() ? texture.image()->data() : ImageData());
          },
          [](Texture& texture, const py::object& pixels) {
            texture.setImage(make<Image>(imageOf(pixels)));
          });
}

/// A colour that is not opaque is meant to be seen through.
void blendFor(Material& material, const Rgba& color) {
  if (color.a < 1 && material.alphaMode() == AlphaMode::Opaque) {
    material.setAlphaMode(AlphaMode::Blend);
  }
}

template <class T>
std::shared_ptr<T> finished(std::shared_ptr<T> material, const Rgba& color,
                            std::shared_ptr<Texture> texture) {
  blendFor(*material, color);
  material->setTexture(TextureSlot::BaseColor, std::move(texture));
  return material;
}

void bindPbr(py::module_& module) {
  SharedClass<PbrMaterial, Material> type(module, "PbrMaterial",
                                          "glTF's metallic-roughness material.");
  type.def(py::init([](const Rgba& color, float metallic, float roughness, const Color& emissive,
                       std::shared_ptr<Texture> texture) {
             return finished(make<PbrMaterial>(PbrFactors{color, metallic, roughness, emissive}),
                             color, std::move(texture));
           }),
           "color"_a = Rgba(1), py::kw_only(), "metallic"_a = 0.0, "roughness"_a = 0.6,
           "emissive"_a = Color(0), "texture"_a = py::none());
  const auto field = [&](const char* name, auto member) {
    addField(type, name, &PbrMaterial::factors, &PbrMaterial::setFactors, member);
  };
  type.def_property(
      "color", [](const PbrMaterial& material) { return material.factors().baseColor; },
      [](PbrMaterial& material, const Rgba& color) {
        material.setBaseColor(color);
        blendFor(material, color);
      });
  field("metallic", &PbrFactors::metallic);
  field("roughness", &PbrFactors::roughness);
  field("emissive", &PbrFactors::emissive);
}

void bindPhong(py::module_& module) {
  SharedClass<PhongMaterial, Material> type(module, "PhongMaterial");
  type.def(
      py::init([](const Color& diffuse, const Color& specular, float exponent,
                  const Color& emissive, float ambient, float transparency,
                  std::shared_ptr<Texture> texture) {
        const PhongFactors factors{diffuse, specular, exponent, emissive, ambient, transparency};
        return finished(make<PhongMaterial>(factors), Rgba(1), std::move(texture));
      }),
      "diffuse"_a = Color(1), py::kw_only(), "specular"_a = Color(0), "specular_exponent"_a = 25.0,
      "emissive"_a = Color(0), "ambient_intensity"_a = 1.0, "transparency"_a = 0.0,
      "texture"_a = py::none());
  const auto field = [&](const char* name, auto member) {
    addField(type, name, &PhongMaterial::factors, &PhongMaterial::setFactors, member);
  };
  field("diffuse", &PhongFactors::diffuse);
  field("specular", &PhongFactors::specular);
  field("specular_exponent", &PhongFactors::specularExponent);
  field("emissive", &PhongFactors::emissive);
  field("ambient_intensity", &PhongFactors::ambientIntensity);
  field("transparency", &PhongFactors::transparency);
}

}  // namespace

void bindMaterials(py::module_& module) {
  bindTexture(module);
  SharedClass<Material, Object>(module, "Material", "What all materials have. Colours are linear.")
      .def("texture", &Material::texture, "slot"_a = TextureSlot::BaseColor)
      .def("set_texture", &Material::setTexture, "slot"_a, "texture"_a)
      .def_property("alpha_mode", &Material::alphaMode, &Material::setAlphaMode)
      .def_property("alpha_cutoff", &Material::alphaCutoff, &Material::setAlphaCutoff)
      .def_property("sidedness", &Material::sidedness, &Material::setSidedness);
  bindPbr(module);
  bindPhong(module);
  SharedClass<UnlitMaterial, Material>(module, "UnlitMaterial", "Shows its colour exactly.")
      .def(py::init([](const Rgba& color, std::shared_ptr<Texture> texture) {
             return finished(make<UnlitMaterial>(color), color, std::move(texture));
           }),
           "color"_a = Rgba(1), py::kw_only(), "texture"_a = py::none())
      .def_property("color", &UnlitMaterial::color, [](UnlitMaterial& material, const Rgba& color) {
        material.setColor(color);
        blendFor(material, color);
      });
}

}  // namespace coppice::python
