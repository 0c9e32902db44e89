#include <algorithm>

#include "coppice/core/parallel.h"
#include "coppice/geometry/detail_layers.h"
#include "coppice/geometry/each_item.h"
#include "coppice/procgeo/domains.h"

#include "core/memory/memory_check.h"
#include "geometry/surface/attribute_types.h"
#include "material_inputs.h"
#include "nodes.h"

namespace coppice::modules::scene {
namespace {

using namespace proc;

// The first channel, nearest to a pixel of an image of another size. Without a map it is full.
std::uint8_t levelAt(const ImageData& map, int x, int y, Size size) {
  if (map.empty()) return 255;
  const float level = map.pixel(static_cast<int>(std::int64_t{x} * map.size().width / size.width),
                                static_cast<int>(std::int64_t{y} * map.size().height / size.height))
                          .x;
  return level > 0 ? static_cast<std::uint8_t>(std::lround(std::min(level, 1.0F) * 255)) : 0;
}

// As glTF has them: roughness in green, and metalness in blue.
ImageData packMetallicRoughness(const ImageData& metallic, const ImageData& roughness) {
  if (metallic.empty() && roughness.empty()) return {};
  const Size size{std::max(metallic.size().width, roughness.size().width),
                  std::max(metallic.size().height, roughness.size().height)};
  detail::checkMemory(static_cast<double>(size.width) * size.height, 3, "pixels");
  std::vector<std::uint8_t> bytes(std::size_t{3} * size.width * size.height, 255);
  parallelFor(size.height, 32, [&](std::size_t begin, std::size_t end) {
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      for (int x = 0; x < size.width; ++x) {
        const std::size_t pixel = static_cast<std::size_t>(y) * size.width + x;
        bytes[3 * pixel + 1] = levelAt(roughness, x, y, size);
        bytes[3 * pixel + 2] = levelAt(metallic, x, y, size);
      }
    }
  });
  return ImageData(size, 3, Array<std::uint8_t>(std::move(bytes))).as(ImageKind::Data);
}

void declareMaterial(NodeBuilder& node) {
  const auto name = node.input<std::string>("name", "Its name in a scene or a saved file.");
  MaterialInputs inputs;
  inputs.addFactor(node, &PbrFactors::baseColor, "color");
  inputs.addFactor(node, &PbrFactors::metallic);
  inputs.addFactor(node, &PbrFactors::roughness);
  inputs.addFactor(node, &PbrFactors::emissive);
  inputs.addMap(node, TextureSlot::BaseColor, "colorMap");
  inputs.leaveOut(TextureSlot::MetallicRoughness);  // It is packed from the next two.
  const auto metallicMap = node.input<ImageData>("metallicMap", "Takes the place of `metallic`.");
  const auto roughnessMap =
      node.input<ImageData>("roughnessMap", "Takes the place of `roughness`.");
  inputs.addMap(node, TextureSlot::Normal);
  inputs.addFactor(node, &PbrFactors::normalScale, "normalStrength");
  inputs.addMap(node, TextureSlot::Occlusion);
  inputs.addMap(node, TextureSlot::Emissive);
  const auto tiling =
      node.input<Vec3f>("tiling", Vec3f(1), "How often the maps repeat along u (x) and v (y).");
  const auto alpha = node.choice<AlphaMode>("alpha", {"opaque", "mask", "blend"},
                                            "A mask leaves out what has an alpha under a half.");
  const auto doubleSided = node.input<bool>("doubleSided", true, "Whether back faces are drawn.");
  const auto unlit = node.input<bool>("unlit", false, "Shows the colour, whatever the lights.");
  inputs.leaveOutDetailLayers();
  inputs.addRemaining(node);  // Last, so that a new property moves no other input.
  const auto material = node.output<MaterialData>("material", "The material.");
  node.run([=](Context& context) {
    MaterialData made{.name = context[name],
                      .alphaMode = context[alpha],
                      .doubleSided = context[doubleSided],
                      .unlit = context[unlit]};
    inputs.read(context, made);
    if (!context[metallicMap].empty()) made.factors.metallic = 1;
    if (!context[roughnessMap].empty()) made.factors.roughness = 1;
    made.textures[static_cast<std::size_t>(TextureSlot::MetallicRoughness)].image =
        packMetallicRoughness(context[metallicMap].as(ImageKind::Data),
                              context[roughnessMap].as(ImageKind::Data));
    for (TextureData& texture : made.textures) {
      if (!texture.image.empty()) texture.transform.scale = context[tiling];
    }
    context.set(material, std::move(made));
  });
}

void declareDetailLayer(NodeBuilder& node) {
  const auto material = node.input<MaterialData>("material", "With up to three layers so far.");
  const auto color = node.input<ImageData>("colorMap", "Multiplies the material's colour.");
  const auto height = node.input<ImageData>(
      "heightMap", "Where layers meet, the higher shows. By default, the colour map's alpha.");
  const auto normal = node.input<ImageData>("normalMap", "Its slopes add to the material's own.");
  const auto size =
      node.input<float>("size", 1, "After how many metres these maps repeat.", {.minimum = 1e-6});
  const auto roughness =
      node.input<float>("roughness", 1, "Multiplies the material's roughness.", {0, 1});
  const auto coverage = node.input<ImageData>(
      "coverage", "From 0 to 1, and read by uv: where it covers what is below. By default, all.");
  const auto result = node.output<MaterialData>("material", "With the layer on top.");
  node.run([=](Context& context) {
    context.set(result, withDetailLayer(context[material], {.color = context[color],
                                                            .height = context[height],
                                                            .normal = context[normal],
                                                            .size = context[size],
                                                            .roughness = context[roughness],
                                                            .coverage = context[coverage]}));
  });
}

void assignMaterial(Geometry& geometry, const Field<bool>& selection,
                    const MaterialData& material) {
  Surface& surface = geometry.surface;
  if (surface.faceCount() == 0) return;
  if (selection.isConstant()) {
    if (!selection.constant()) return;
    surface.materials = {material};
    surface.faceAttributes.remove("material");
    return;
  }
  const std::vector<std::uint8_t> selected =
      evaluate(SurfaceDomain(geometry, Domain::Face), selection);
  if (std::ranges::count(selected, 1) == 0) return;

  Array<int> indices =
      detail::attributeOrDefault<int>(surface.faceAttributes, "material", surface.faceCount());
  const auto oldCount = static_cast<int>(surface.materials.size());
  const auto index =
      static_cast<int>(std::ranges::find(surface.materials, material) - surface.materials.begin());
  if (index == oldCount) surface.materials.edit().push_back(material);
  std::vector<int>& ofFace = indices.edit();
  for (std::size_t face = 0; face < ofFace.size(); ++face) {
    // A face that had the default material must not come by the new one.
    if (ofFace[face] >= oldCount) ofFace[face] = -1;
    if (selected[face] != 0) ofFace[face] = index;
  }
  surface.faceAttributes.set("material", std::move(indices));
}

void declareSetMaterial(NodeBuilder& node) {
  const auto geometry = node.input<Geometry>("geometry", "Its faces, and those of its instances.");
  const auto selection = node.input<Field<bool>>("selection", true, "The faces that get it.");
  const auto material = node.input<MaterialData>("material", "The material.");
  const auto result = node.output<Geometry>("geometry", "With the material.");
  node.run([=](Context& context) {
    context.set(result, withEachItem(context[geometry], [&](Geometry& item) {
                  assignMaterial(item, context[selection], context[material]);
                }));
  });
}

}  // namespace

void registerMaterialNodes(Module& module) {
  module.node({"Material", NodeKind::Generator, "A metallic-roughness material, as in glTF."},
              declareMaterial);
  module.node({"DetailLayer", NodeKind::Operator,
               "Paints a material with images that are projected from three sides, and so do not "
               "stretch on cliffs."},
              declareDetailLayer);
  module.node({"SetMaterial", NodeKind::Operator, "Gives faces a material."}, declareSetMaterial);
}

}  // namespace coppice::modules::scene
