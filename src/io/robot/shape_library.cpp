#include "io/robot/shape_library.h"

#include <algorithm>

#include <fmt/core.h>

#include "coppice/scene/camera.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/light.h"
#include "coppice/scene/search.h"
#include "coppice/scene/shape.h"

#include "io/loading/load_model.h"
#include "io/robot/surfaces.h"
#include "io/saving/flatten.h"
#include "scene/nodes/placements.h"

namespace coppice::detail {
namespace {

/// A plain light grey, which exporters give to a part that nobody coloured.
bool looksLikeADefault(const Material& material) {
  Color color(0);
  if (const auto* phong = dynamic_cast<const PhongMaterial*>(&material)) {
    color = phong->factors().diffuse;
  } else if (const auto* pbr = dynamic_cast<const PbrMaterial*>(&material)) {
    color = pbr->factors().baseColor;
  }
  return color == Color(color.r) && color.r >= 0.5F && !material.texture(TextureSlot::BaseColor);
}

std::vector<std::shared_ptr<Shape>> uncoloredShapes(const Node& top) {
  std::vector<std::shared_ptr<Shape>> shapes = findAll<Shape>(top);
  const std::shared_ptr<Material> first = shapes.empty() ? nullptr : shapes.front()->material();
  const bool allDefault =
      first && looksLikeADefault(*first) &&
      std::ranges::all_of(shapes, [&](const auto& shape) { return shape->material() == first; });
  std::erase_if(shapes, [&](const std::shared_ptr<Shape>& shape) {
    return (shape->material() && !allDefault) || !shape->mesh() ||
           !shape->mesh()->data().colors.empty();
  });
  return shapes;
}

}  // namespace

Model loadRobotMesh(const std::filesystem::path& file, RobotElement element, PartNeeds needs) {
  Model model;
  try {
    model = element.source().loadPart(file, needs);
  } catch (const Error& error) {
    element.source().throwIfStopped();
    element.fail(fmt::format("the mesh cannot be read: {}", error.what()));
  }
  // Modellers export their own lamp and camera along with a part.
  for (const auto& light : findAll<Light>(model.root)) light->detach();
  for (const auto& camera : findAll<Camera>(model.root)) camera->detach();
  // CAD programs put their default grey in an STL file's title, and RViz does not read it.
  if (lowerCaseExtension(file) == ".stl") {
    for (const auto& shape : findAll<Shape>(model.root)) shape->setMaterial(nullptr);
  }
  model.root->setName(file.filename().string());
  return model;
}

MeshData joinedMesh(const Node& top) {
  MeshData all;
  const auto append = [](auto& to, const auto& from) {
    to.edit().insert(to.edit().end(), from.begin(), from.end());
  };
  forEachPlacedItem(Destination(top, {}, {}), top, [&](const PlacedItem& placed) {
    if (placed.item.kind != Kind::Shape) return;
    const MeshData part = bakeMesh(placed.item, placed.matrix);
    const auto first = static_cast<std::uint32_t>(all.positions.size());
    for (const auto [a, b, c] : part.triangles)
      all.triangles.edit().push_back({first + a, first + b, first + c});
    append(all.positions, part.positions);
    append(all.normals, part.normals);
    append(all.uv0, part.uv0);
  });
  if (all.normals.size() != all.positions.size()) all.normals = {};
  if (all.uv0.size() != all.positions.size()) all.uv0 = {};
  return all;
}

ScaledShape ShapeLibrary::primitive(RobotPrimitive kind, const Vec3& size, RobotElement element) {
  const std::optional<ScaledPrimitive> scaled = scaledPrimitive(kind, size, element);
  if (!scaled) return {};
  const Vec3& sides = scaled->meshSize;
  std::shared_ptr<Node>& shape = primitives_[{kind, {sides.x, sides.y, sides.z}}];
  if (!shape) shape = make<Shape>(scaled->mesh(element));
  return {shape, scaled->scale};
}

std::shared_ptr<Node> ShapeLibrary::mesh(const std::string& reference, RobotElement element,
                                         ShapeUse use) {
  const auto [file, isNewReference] = found_.try_emplace({element.file, reference});
  if (isNewReference) file->second = element.accept(element.file->packages().find(reference));
  if (!file->second) return nullptr;
  const auto [loaded, isNewFile] = meshes_.try_emplace(file->second->lexically_normal());
  if (isNewFile) loaded->second = load(*file->second, element, use);
  return loaded->second;
}

std::shared_ptr<Node> ShapeLibrary::load(const std::filesystem::path& file, RobotElement element,
                                         ShapeUse use) {
  Model model = loadRobotMesh(
      file, element, use == ShapeUse::Visual ? PartNeeds::Everything : PartNeeds::Geometry);
  const std::string extension = lowerCaseExtension(file);
  if (gltfAxes_ == GltfAxes::Turned && (extension == ".glb" || extension == ".gltf")) {
    turnUpAxis(model, Axis::Z);
  }
  return model.root;
}

void addCollisionShape(RobotLink& link, RobotElement element,
                       const std::function<std::shared_ptr<Node>()>& read) {
  try {
    if (auto shape = read()) addHidden(link, RobotLink::collisionsName, std::move(shape));
  } catch (const Error& error) {
    element.source().throwIfStopped();
    element.warn("the collision shape is left out, since " + error.cause());
  }
}

std::shared_ptr<Node> ShapeLibrary::withFallbackMaterial(const std::shared_ptr<Node>& bare,
                                                         const std::shared_ptr<Material>& material,
                                                         RobotElement element) {
  return painted(bare, material, false, element);
}

std::shared_ptr<Node> ShapeLibrary::withMaterial(const std::shared_ptr<Node>& bare,
                                                 const std::shared_ptr<Material>& material,
                                                 RobotElement element) {
  return painted(bare, material, true, element);
}

std::shared_ptr<Node> ShapeLibrary::asCollisionShape(const std::shared_ptr<Node>& bare,
                                                     RobotElement element) {
  if (!collisionMaterial_) collisionMaterial_ = robotMaterial({1, 0.3F, 0.02F, 0.6F}, "collision");
  return painted(bare, collisionMaterial_, true, element);
}

std::shared_ptr<Node> ShapeLibrary::painted(const std::shared_ptr<Node>& bare,
                                            const std::shared_ptr<Material>& material, bool all,
                                            RobotElement element) {
  if (!material) return bare;
  std::shared_ptr<Node>& result = painted_[{bare, material, all}];
  if (result) return result;
  const auto shapesIn = [&](const Node& top) {
    return all ? findAll<Shape>(top) : uncoloredShapes(top);
  };
  if (shapesIn(*bare).empty()) return result = bare;
  constexpr std::size_t bytesPerNode = 256;
  element.reserve(countPlacements(*bare), bytesPerNode);
  result = clone(bare);
  for (const auto& shape : shapesIn(*result)) shape->setMaterial(material);
  return result;
}

}  // namespace coppice::detail
