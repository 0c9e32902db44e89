#include <tuple>

#include "bindings.h"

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

/// A tuple of the row's member, or an empty one if that is not a member of `Factors`.
template <class Factors, std::size_t Row>
constexpr auto memberInRow() {
  constexpr FactorMember any = materialProperties[Row].member;
  constexpr auto member = std::get<any.index()>(any);
  if constexpr (std::is_invocable_v<decltype(member), Factors>) {
    return std::tuple(member);
  } else {
    return std::tuple();
  }
}

template <class Factors, std::size_t... Row>
constexpr auto membersInRows(std::index_sequence<Row...> /*rows*/) {
  return std::tuple_cat(memberInRow<Factors, Row>()...);
}

auto attributeName(const FactorMember& member) {
  return withSeparator(propertyOf(member).name, '_');
}

/// A Phong material's colour has no alpha.
Rgba withAlpha(const Color& color) { return {color, 1}; }
Rgba withAlpha(const Rgba& color) { return color; }

/// What Python gives for a factor. A colour's meaning depends on which factor it is.
template <class Field>
using GivenFactor = std::conditional_t<std::is_same_v<Field, Color>, GivenColor, Field>;

template <class Factors, class Field>
void setFactor(Factors& factors, Field Factors::* member, const GivenFactor<Field>& given) {
  if constexpr (std::is_same_v<Field, Color>) {
    const std::string_view name = propertyOf(member).name;
    const bool mayPassOne = name == "emissive" || name == "specularColor";
    factors.*member = given.linear(mayPassOne ? ColorUse::Light : ColorUse::Surface);
  } else {
    factors.*member = given;
  }
}

template <class T, class Factors, class Field>
void addFactor(SharedClass<T, Material>& type, Field Factors::* member) {
  type.def_property(
      attributeName(member).data(),
      [=](const T& material) -> Field { return material.factors().*member; },
      [=](T& material, const GivenFactor<Field>& given) {
        Factors factors = material.factors();
        setFactor(factors, member, given);
        material.setFactors(factors);
      });
}

/// The first factor is the colour. The constructor takes the others as keywords.
template <class T, class Factors, class Tint, class... Field>
void bindMembers(SharedClass<T, Material>& type, const char* colorName, const Factors& defaults,
                 Tint Factors::* color, Field Factors::*... others) {
  type.def(py::init([=](const Tint& tint, const GivenFactor<Field>&... values,
                        std::shared_ptr<Texture> texture) {
             Factors factors;
             factors.*color = tint;
             (setFactor(factors, others, values), ...);
             return finished(make<T>(factors), withAlpha(tint), std::move(texture));
           }),
           py::arg(colorName) = defaults.*color, py::kw_only(),
           (py::arg(attributeName(others).data()) = defaults.*others)..., "texture"_a = py::none());
  type.def_property(
      colorName, [=](const T& material) -> Tint { return material.factors().*color; },
      [=](T& material, const Tint& tint) {
        Factors factors = material.factors();
        factors.*color = tint;
        material.setFactors(factors);
        blendFor(material, withAlpha(tint));
      });
  (addFactor(type, others), ...);
}

/// Gives a class an argument and an attribute for each of its rows in `materialProperties`.
template <class T, class Factors>
void bindFactors(SharedClass<T, Material> type, const char* colorName, const Factors& defaults) {
  std::apply([&](auto... members) { bindMembers(type, colorName, defaults, members...); },
             membersInRows<Factors>(std::make_index_sequence<materialProperties.size()>()));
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
  bindFactors(SharedClass<PbrMaterial, Material>(module, "PbrMaterial",
                                                 "glTF's metallic-roughness material."),
              "color", dielectricPbrFactors(Rgba(1)));
  bindFactors(SharedClass<PhongMaterial, Material>(module, "PhongMaterial"), "diffuse",
              PhongFactors());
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
