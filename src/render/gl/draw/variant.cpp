#include "render/gl/draw/variant.h"

#include <vector>

#include <fmt/format.h>

#include "coppice/geometry/material_properties.h"
#include "coppice/scene/label.h"

#include "render/screen/screen_plan.h"

namespace coppice::detail::render::gl {
namespace {

/// Lets GLSL read the bytes of a `PbrFactors` as a struct with the same fields.
std::string definesOfPbrFactors() {
  std::string fields;
  std::vector<std::string> values;
  // The rows need not be in the fields' order, so each value is found by its address.
  const PbrFactors factors;
  forEachFactor<PbrFactors>([&](const MaterialProperty& property, auto member) {
    const std::size_t bytes = sizeof(factors.*member);
    const std::size_t count = bytes / sizeof(float);
    const std::string type = count == 1 ? "float" : fmt::format("vec{}", count);
    auto word = reinterpret_cast<const float*>(&(factors.*member)) - &factors.baseColor.r;
    std::vector<std::string> words;
    while (words.size() < count) words.push_back(fmt::format("cpPbrWord({})", word++));
    fields += fmt::format(" {} {};", type, property.name);
    values.push_back(fmt::format("{}({})", type, fmt::join(words, ", ")));
  });
  return fmt::format("#define PBR_VECTORS {}\n#define PBR_FIELDS{}\n#define PBR_VALUES {}\n",
                     std::tuple_size_v<PbrWords>, fields, fmt::join(values, ", "));
}

std::string definesOfMaps(const Variant& variant) {
  std::array<int, textureSlotCount> numbers{};
  int count = 0;
  forEachSlot(variant.maps, [&](std::size_t slot) { numbers[slot] = count++; });
  return fmt::format(
      "#define MAPS {}\n#define MAP_NUMBERS {}\n#define MAP_COUNT {}\n#define SINGLE_MAPS {}\n",
      variant.maps, fmt::join(numbers, ", "), std::max(count, 1),
      std::max(variant.singleMaps(), 1));
}

void chooseInputs(Variant& variant, const ShadingMaterial& material, const VertexBuffers& buffers) {
  const bool custom = material.custom != nullptr;
  const bool lit = variant.model == Model::Phong || variant.model == Model::Pbr;
  const bool needsColor =
      custom || isColor(variant.output) || variant.alphaMode != AlphaMode::Opaque;
  const bool layered =
      material.has(feature::detail) && (isColor(variant.output) || variant.data.normals);
  const bool needsNormal =
      custom || layered || variant.model != Model::Unlit || variant.data.normals;

  MapBits wanted = lit ? ~0U : 0;
  if (needsColor) wanted |= bitOf(TextureSlot::BaseColor);
  if (needsNormal) wanted |= bitOf(TextureSlot::Normal);
  if (layered) wanted |= detailMaps;
  bool needsUv = custom || variant.kind == Kind::Text || variant.kind == Kind::Sprite;
  bool needsUv1 = custom || variant.kind == Kind::Text;
  variant.maps = material.maps & wanted;
  forEachSlot(variant.maps, [&](std::size_t slot) {
    (material.map(slot).uvSet() == 0 ? needsUv : needsUv1) = true;
  });
  if (layered) variant.features = feature::detail;
  if (lit) variant.features = material.features;
  needsUv |= (variant.features & feature::anisotropy) != 0;

  const bool bumpy = needsNormal && material.needsTangents();
  variant.normals = needsNormal && buffers.has(Attribute::Normal);
  variant.tangents = (bumpy || custom) && variant.normals && buffers.has(Attribute::Tangent);
  variant.colors = needsColor && buffers.has(Attribute::Color);
  variant.uv0 = needsUv && buffers.has(Attribute::Uv0);
  variant.uv1 = needsUv1 && buffers.has(Attribute::Uv1);
  if (variant.kind == Kind::Sprite) variant.maps = bitOf(TextureSlot::BaseColor);
}

}  // namespace

Variant variantOf(const Batch& batch, const VertexBuffers& buffers, const Pass& pass) {
  const Draw& draw = *batch.draw;
  Variant variant{
      .kind = draw.kind,
      .output = pass.output,
      .model = isColor(pass.output) ? modelOf(draw, batch.material, pass.shading) : Model::Unlit,
      .alphaMode = batch.material.alphaMode,
      .blended = batch.material.blended()};
  variant.posed = draw.posed;
  variant.data = pass.data;
  variant.hasClipSpheres = pass.hasClipSpheres;
  chooseInputs(variant, batch.material, buffers);
  if (draw.kind == Kind::Text || draw.kind == Kind::Sprite) {
    variant.onScreen =
        static_cast<const Label&>(*draw.geometry).style().space == LabelSpace::Screen;
  }
  if (!isColor(pass.output)) return variant;

  if (variant.alphaMode == AlphaMode::Mask && !variant.blended) {
    variant.maskSamples = static_cast<std::uint8_t>(std::min(pass.samples, 32));
  }
  variant.layered = pass.layered;
  variant.haze = pass.postProcess.haze != nullptr;
  variant.fog = pass.postProcess.fog.w > 0 || variant.haze;
  if (pass.output == Output::Shaded) variant.toneMapping = pass.postProcess.toneMapping;
  if (variant.model == Model::Phong || variant.model == Model::Pbr) {
    variant.lights = pass.lights;
    variant.occluded = pass.screen.occlusion && isOccluded(batch.material);
  }
  if (!pass.screen.scene) variant.features &= ~feature::screenReflections;
  variant.hidesBeforeGlass = pass.screen.hidesBeforeGlass && variant.blended;
  return variant;
}

std::string definesOf(const Variant& variant) {
  static const std::string pbrFactors = definesOfPbrFactors();
  std::string lines = pbrFactors + definesOfMaps(variant);
  const auto define = [&](const char* name, auto value) {
    lines += fmt::format("#define {} {}\n", name, static_cast<int>(value));
  };
  define("IS_SHAPE", variant.kind == Kind::Shape);
  define("IS_POINTS", variant.kind == Kind::PointSet);
  define("IS_TEXT", variant.kind == Kind::Text);
  define("IS_LABEL", variant.kind == Kind::Text || variant.kind == Kind::Sprite);
  define("POSED", variant.posed);
  define("ON_SCREEN", variant.onScreen);
  define("OUTPUT", variant.output);
  define("WRITES_NORMALS", variant.data.normals);
  define("WRITES_DEPTH", variant.data.depth);
  define("WRITES_IDS", variant.data.ids);
  define("INSTANCE_FACTORS", variant.instanceFactors);
  define("MODEL", variant.model);
  define("ALPHA_MASK", variant.alphaMode == AlphaMode::Mask);
  define("ALPHA_BLEND", variant.alphaMode == AlphaMode::Blend);
  define("BLENDED", variant.blended);
  define("LAYERED", variant.layered);
  define("FEATURES", variant.features);
  define("HAS_NORMALS", variant.normals);
  define("HAS_TANGENTS", variant.tangents);
  define("HAS_COLORS", variant.colors);
  define("HAS_UV0", variant.uv0);
  define("HAS_UV1", variant.uv1);
  define("MASK_SAMPLES", variant.maskSamples);
  define("OCCLUDED", variant.occluded);
  define("HIDES_BEFORE_GLASS", variant.hidesBeforeGlass);
  define("HAS_CLIP_SPHERES", variant.hasClipSpheres);
  define("HAS_FOG", variant.fog);
  define("HAS_HAZE", variant.haze);
  define("TONE_MAPPING", variant.toneMapping);
  define("LIGHT_COUNT", variant.lights.count);
  define("HAS_POSITIONAL_LIGHTS", variant.lights.positional);
  define("LISTS_LIGHTS", variant.lights.listed);
  define("HAS_SHADOWS", variant.lights.shadows);
  define("HAS_CASCADES", variant.lights.cascades);
  return lines;
}

}  // namespace coppice::detail::render::gl
