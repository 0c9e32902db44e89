#include "io/collada/meshes.h"

#include "io/collada/faces.h"
#include "io/loading/error_context.h"

namespace coppice::detail::collada {

Meshes::Meshes(Library& library, ImageQueue& images)
    : library_(&library), effects_(library, images) {
  // Blender places the base geometry itself, and never its morph.
  for (const pugi::xml_node controllers : library.xml().root().children("library_controllers")) {
    for (const pugi::xml_node controller : controllers.children("controller")) {
      const pugi::xml_node morph = controller.child("morph");
      const pugi::xml_node base = library.find("geometry", xmlAttribute(morph, "source"));
      if (base) morphsByGeometry_.emplace(base, morph);
    }
  }
}

/// A skin deforms a geometry or a morph, and a morph a geometry.
Meshes::Entry Meshes::resolve(pugi::xml_node element) const {
  Entry entry{.skin = element.child("skin")};
  if (entry.skin) {
    element = library_->find("controller", xmlAttribute(entry.skin, "source"));
    if (!element.child("morph")) element = library_->require(entry.skin, "source", "geometry");
  }
  entry.morph = element.child("morph");
  entry.geometry = entry.morph ? library_->require(entry.morph, "source", "geometry") : element;
  if (const auto found = morphsByGeometry_.find(element); found != morphsByGeometry_.end()) {
    entry.morph = found->second;
  }
  return entry;
}

void Meshes::addInstance(pugi::xml_node instance) {
  const pugi::xml_node element = library_->follow(
      instance, "url", isElement(instance, "instance_geometry") ? "geometry" : "controller");
  if (!element) return;
  const auto [known, isNew] = numbers_.emplace(element, entries_.size());
  if (isNew) entries_.push_back(resolve(element));
  numbers_.emplace(instance, known->second);
}

void Meshes::importAll() {
  for (std::size_t number = 0; number < entries_.size(); ++number) {
    library_->xml().source().setProgress(0.8 * static_cast<double>(number) /
                                         static_cast<double>(entries_.size()));
    Entry& entry = entries_[number];
    withErrorPlace(library_->xml(), entry.geometry, [&] { build(entry); });
  }
}

void Meshes::build(Entry& entry) {
  entry.primitives = readPrimitives(*library_, entry.geometry);
  const pugi::xml_node mesh = entry.geometry.child("mesh");
  const bool hasPoints = mesh.child("vertices") && descendant(mesh, "float_array").text();
  if (entry.primitives.empty() && !hasPoints) return;
  const Table& positions = positionsOf(*library_, entry.geometry);
  FaceReader reader(*library_);
  imported::ControlPoints points{.positions = reader.vectorsOf(positions)};
  const std::string name = labelOf(entry.geometry);
  if (entry.primitives.empty()) {
    entry.loosePoints = imported::makeLoosePoints(points.positions, name);
    return;
  }
  if (entry.skin) entry.bones = readSkin(*library_, entry.skin, points);
  if (entry.morph) points.targets = readMorph(*library_, entry.morph, positions);
  imported::MeshBuilder builder(std::move(points), name,
                                [&](std::uint64_t count, std::uint64_t each) {
                                  library_->reserve(entry.geometry, count, each);
                                });
  for (Primitive& primitive : entry.primitives) {
    entry.parts.push_back(imported::makeSubmesh(builder.build(reader.facesOf(primitive)), name));
    primitive.indices = std::vector<std::int32_t>();
  }
}

std::vector<std::shared_ptr<Drawable>> Meshes::drawablesOf(pugi::xml_node instance) {
  const auto number = numbers_.find(instance);
  if (number == numbers_.end()) return {};
  const Entry& entry = entries_[number->second];
  if (entry.loosePoints) return {entry.loosePoints};
  std::vector<std::shared_ptr<Drawable>> all;
  for (std::size_t index = 0; index < entry.parts.size(); ++index) {
    const imported::Submesh& part = entry.parts[index];
    const std::shared_ptr<Material> material = effects_.bound(instance, entry.primitives[index]);
    // A pose belongs to a shape, so instances cannot share one that has any.
    const bool posed = part.mesh && (entry.skin || entry.morph);
    library_->reserve(instance, 1, posed ? 1024 + 256 * entry.bones.size() : 64);
    std::vector<std::shared_ptr<Drawable>>& drawables = shared_[{&part, material.get()}];
    if (posed || drawables.empty()) drawables = imported::drawablesOf(part, material);
    if (posed) pose(entry, part, instance, std::static_pointer_cast<Shape>(drawables.front()));
    all.insert(all.end(), drawables.begin(), drawables.end());
  }
  return all;
}

void Meshes::pose(const Entry& entry, const imported::Submesh& part, pugi::xml_node instance,
                  const std::shared_ptr<Shape>& shape) {
  if (!part.mesh->data().influences.empty()) {
    skinned_.push_back({shape, instance, entry.skin, entry.bones});
  }
  if (part.mesh->data().targets.empty()) return;
  const pugi::xml_node source = library_->sourceOf(entry.morph.child("targets"), "MORPH_WEIGHT");
  const std::vector<double>& stated = library_->table(source).values;
  library_->reserve(instance, stated.size() + part.mesh->data().targets.size(), sizeof(float));
  std::vector<float> weights(stated.begin(), stated.end());
  weights.resize(part.mesh->data().targets.size());
  shape->setMorphWeights(weights);
  morphed_[source].push_back(shape);
}

}  // namespace coppice::detail::collada
