#include "io/fbx/left_out.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "io/fbx/objects/layers.h"

namespace coppice::detail::fbx {
namespace {

/// Something that elements of one kind may have, and what becomes of it.
struct Omission {
  const char* kind;
  bool (*applies)(const Document& document, const Element& element);
  const char* message;  ///< Takes the element's name.
};

bool hasNumberAboveZero(const Document& document, const Record& list) {
  return std::ranges::any_of(document.array<float>(list), [](float number) { return number > 0; });
}

bool usesDualQuaternions(const Document& document, const Element& geometry) {
  const std::vector<const Element*> skins = geometry.sourcesOf("Deformer", "Skin");
  if (skins.empty()) return false;
  const Record& skin = *skins.front()->record;
  const std::string& type = skin.child("SkinningType").field(0).text;
  return type == "DualQuaternion" ||
         (type == "Blend" && hasNumberAboveZero(document, skin.child("BlendWeights")));
}

bool hasAdditiveCluster(const Document& /*document*/, const Element& geometry) {
  const std::vector<const Element*> skins = geometry.sourcesOf("Deformer", "Skin");
  return !skins.empty() &&
         std::ranges::any_of(skins.front()->sourcesOf("Deformer", "Cluster"),
                             [](const Element* cluster) {
                               return cluster->record->child("Mode").field(0).text == "Additive" &&
                                      cluster->record->child("Indexes").arraySize() > 0;
                             });
}

bool hasLookAtTarget(const Document& /*document*/, const Element& model) {
  return std::ranges::count(model.sources, "LookAtProperty", &Element::Connection::property) > 0;
}

constexpr std::array omissions{
    Omission{"Geometry", usesDualQuaternions,
             "mesh {} has a dual-quaternion skin, which is blended linearly, so its joints lose "
             "volume as they bend"},
    Omission{"Geometry",
             [](const Document&, const Element& mesh) {
               return mesh.sourcesOf("Deformer", "Skin").size() > 1;
             },
             "the skins of mesh {} after the first are left out"},
    Omission{"Geometry",
             [](const Document&, const Element& mesh) {
               return !mesh.sourcesOf("Deformer", "VertexCacheDeformer").empty();
             },
             "the vertex cache of mesh {} is left out"},
    Omission{"Geometry",
             [](const Document&, const Element& mesh) {
               return mesh.record->child("Smoothness").field(0).integer > 0 &&
                      mesh.record->child("PreviewDivisionLevels").field(0).integer > 0;
             },
             "the subdivision of mesh {} is left out"},
    Omission{"Geometry",
             [](const Document& document, const Element& mesh) {
               return hasNumberAboveZero(document,
                                         mesh.record->child("LayerElementHole").child("Hole"));
             },
             "the holes of mesh {} are left out, so those faces show"},
    Omission{"Geometry",
             [](const Document&, const Element& mesh) {
               return layersOf(mesh, "LayerElementUV", "UV").size() > 2;
             },
             "the UV sets of mesh {} after the second are left out"},
    Omission{"Geometry",
             [](const Document&, const Element& mesh) {
               return layersOf(mesh, "LayerElementColor", "Colors").size() > 1;
             },
             "the colour sets of mesh {} after the first are left out"},
    Omission{"Model", hasLookAtTarget, "the look-at target of {} is left out"},
    Omission{"NodeAttribute",
             [](const Document&, const Element& light) {
               return light.subkind() == "Light" && light.number("LightType", 0) > 2;
             },
             "the area or volume of light {} is left out, so it shines from a point"},
    Omission{"NodeAttribute",
             [](const Document&, const Element& camera) {
               return camera.subkind() == "Camera" && (camera.number("FilmOffsetX", 0) != 0 ||
                                                       camera.number("FilmOffsetY", 0) != 0);
             },
             "the lens shift of camera {} is left out"},
    Omission{"Geometry", hasAdditiveCluster,
             "the additive clusters of mesh {} are blended as ordinary ones, with weights that sum "
             "to 1"},
    Omission{"Constraint", [](const Document&, const Element&) { return true; },
             "constraint {} is left out, so only motion that was baked into keys plays"},
    Omission{"Audio", [](const Document&, const Element&) { return true; }, "audio {} is left out"},
};

void warnOfUnconnected(const Document& document, const std::vector<const Element*>& models) {
  const std::set<const Element*> connected(models.begin(), models.end());
  for (const Element* model : document.all("Model")) {
    if (connected.contains(model) || model->sourcesOf("Geometry").empty()) continue;
    document.warn(
        *model->record,
        fmt::format("model {} is not connected to the scene, and is left out", quote(model->name)));
  }
  for (const Element* geometry : document.all("Geometry")) {
    if (geometry->subkind() != "Mesh" || !geometry->destinations.empty()) continue;
    document.warn(*geometry->record, fmt::format("mesh {} belongs to no model, and is left out",
                                                 quote(geometry->name)));
  }
}

/// Maya names only the model, and not its geometry or light.
const std::string& shownNameOf(const Element& element) {
  return element.name.empty() && !element.destinations.empty()
             ? element.destinations.front().other->name
             : element.name;
}

}  // namespace

void warnOfWhatIsLeftOut(const Document& document, const std::vector<const Element*>& models) {
  warnOfUnconnected(document, models);
  for (const Omission& omission : omissions) {
    std::vector<const Element*> found = document.all(omission.kind);
    std::erase_if(found,
                  [&](const Element* element) { return !omission.applies(document, *element); });
    if (found.empty()) continue;
    std::string message =
        fmt::format(fmt::runtime(omission.message), quote(shownNameOf(*found.front())));
    if (found.size() > 1) message += fmt::format(" (and {} more like it)", found.size() - 1);
    document.warn(*found.front()->record, std::move(message));
  }
}

}  // namespace coppice::detail::fbx
