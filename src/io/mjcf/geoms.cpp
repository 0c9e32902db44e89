#include "io/mjcf/geoms.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/math/rotation.h"
#include "io/mjcf/meshes.h"

namespace coppice::detail::mjcf {
namespace {

bool hasRadiusAndLength(std::string_view type) { return type == "capsule" || type == "cylinder"; }

/// The pose and the size that `fromto` stands for. Its Z runs from the second point to the first.
FittedPrimitive spanning(const Attributes& geom, std::string_view type, double radius) {
  const auto ends = geom.numbers<6>("fromto");
  const Vec3 from(ends[0], ends[1], ends[2]);
  const Vec3 to(ends[3], ends[4], ends[5]);
  if (from == to) geom.holderOf({"fromto"}).fail("the two points of fromto are the same");
  const double half = glm::distance(from, to) / 2;
  return {{(from + to) / 2.0, rotationFromZ(from - to)},
          hasRadiusAndLength(type) ? Vec3(radius, half, 0) : Vec3(radius, radius, half)};
}

/// From MuJoCo's half sizes to the kind and the size of `scaledPrimitive`.
std::pair<RobotPrimitive, Vec3> primitiveOf(std::string_view type, const Vec3& size) {
  if (type == "plane") return {RobotPrimitive::Plane, {2 * size.x, 2 * size.y, 1}};
  if (type == "box") return {RobotPrimitive::Box, 2.0 * size};
  if (type == "sphere") return {RobotPrimitive::Ellipsoid, Vec3(size.x)};
  if (type == "ellipsoid") return {RobotPrimitive::Ellipsoid, size};
  return {type == "capsule" ? RobotPrimitive::Capsule : RobotPrimitive::Cylinder,
          {size.x, size.x, 2 * size.y}};
}

/// Lays a texture on a mesh along Z, once across its bounds.
MeshData withFlatMapping(MeshData mesh) {
  const Box box = bounds(mesh);
  const Vec3 size = glm::max(box.size(), 1e-30);
  for (const Vec3f& position : mesh.positions) {
    mesh.uv0.edit().emplace_back((position.x - box.min.x) / size.x,
                                 (box.max.y - position.y) / size.y);
  }
  return mesh;
}

/// From the shape's corner, or on an endless plane from its middle, once in two units.
UvTransform tilingOf(const Attributes& geom, const Appearance& appearance, const Vec2& halfSize) {
  const auto stated = geom.numbers<3>("size", {}, 1);
  UvTransform tiling;
  for (int axis = 0; axis < 2; ++axis) {
    const bool isEndless =
        geom.text("type") == "plane" && stated.at(static_cast<std::size_t>(axis)) <= 0;
    const double repeat =
        appearance.repeat[axis] * (isEndless || appearance.repeatsPerLength ? halfSize[axis] : 1);
    tiling.scale[axis] = static_cast<float>(repeat);
    if (isEndless) tiling.translation[axis] = static_cast<float>(std::fmod((1 - repeat) / 2, 1));
  }
  return tiling;
}

}  // namespace

const std::shared_ptr<Mesh>& Geoms::meshOfAsset(const Description& model, RobotElement asset) {
  const auto [entry, isNew] = assets_.try_emplace(asset.node);
  if (isNew) {
    const Attributes given = model.attributesOfAsset(asset);
    MeshData data = asset.tag() == "mesh" ? readMesh(model, given) : readHeightField(model, given);
    if (!data.triangles.empty()) entry->second = make<Mesh>(std::move(data));
  }
  return entry->second;
}

FittedPrimitive Geoms::fit(const Description& model, const Attributes& geom,
                           std::string_view type) {
  const RobotElement asset = model.requiredAsset(geom, "mesh");
  const auto [entry, isNew] = fits_.try_emplace({asset.node, type});
  if (const auto& mesh = meshOfAsset(model, asset); isNew && mesh) {
    entry->second =
        fitPrimitive(type, mesh->data(), model.attributesOfAsset(asset).vector("scale", Vec3(1)),
                     model.compiler.fitsBoundingBox);
  }
  const double factor = geom.number("fitscale", 1);
  return {model.compiler.pose(geom) * entry->second.pose, entry->second.size * factor};
}

Geoms::Form Geoms::primitive(const Description& model, const Attributes& geom,
                             std::string_view type, const Placement& space, double horizon) {
  const RobotElement element = geom.element();
  const double usual = element.tag() == "site" ? 0.005 : 0;
  const auto sizes = geom.numbers<3>("size", {usual, usual, usual}, 1);
  FittedPrimitive shape{model.compiler.pose(geom), {sizes[0], sizes[1], sizes[2]}};
  if (type == "plane") {
    for (int axis = 0; axis < 2; ++axis) {
      if (shape.size[axis] <= 0) shape.size[axis] = horizon;
    }
  } else if (!geom.text("mesh").empty()) {
    shape = fit(model, geom, type);
  } else if (!(sizes[0] > 0)) {
    element.fail(fmt::format("the {} needs a size above 0", type));
  } else if (geom.has("fromto") && type != "sphere") {
    shape = spanning(geom, type, sizes[0]);
  }
  Form form{.place = space * shape.pose};
  const auto [kind, size] = primitiveOf(type, shape.size);
  const auto scaled = scaledPrimitive(kind, size * form.place.stretch, element);
  if (!scaled) return form;
  const Vec3& sides = scaled->meshSize;
  std::shared_ptr<Mesh>& mesh = primitives_[{kind, {sides.x, sides.y, sides.z}}];
  if (!mesh) mesh = make<Mesh>(scaled->mesh(element));
  form.mesh = mesh;
  form.scale = scaled->scale;
  const bool hasSides = kind == RobotPrimitive::Plane || kind == RobotPrimitive::Box;
  form.halfSize = Vec2(size * form.place.stretch) * (hasSides ? 0.5 : 1);
  return form;
}

Geoms::Form Geoms::asset(const Description& model, const Attributes& geom, const char* tag,
                         const Placement& space) {
  const RobotElement element = model.requiredAsset(geom, tag);
  Form form{meshOfAsset(model, element), space * model.compiler.pose(geom)};
  form.scale = model.attributesOfAsset(element).vector("scale", Vec3(1)) * form.place.stretch;
  if (!form.mesh) return form;
  form.halfSize = Vec2(form.mesh->bounds().size() * glm::abs(form.scale)) / 2.0;
  form.hasOwnMapping = element.tag() == "mesh" && !form.mesh->data().uv0.empty();
  return form;
}

std::shared_ptr<Mesh> Geoms::mapped(const Form& form, const Appearance& appearance,
                                    RobotElement element) {
  const MeshData& data = form.mesh->data();
  const bool isFlat = appearance.mapping == Mapping::Flat;
  if (!appearance.isTextured || (isFlat && !data.uv0.empty())) return form.mesh;
  // Without `texuniform`, a cube is laid on the shape before that is stretched.
  const Vec3 stretch = !isFlat && appearance.repeatsPerLength ? form.scale / form.scale.x : Vec3(1);
  if (!std::isfinite(glm::length(stretch))) return form.mesh;
  std::shared_ptr<Mesh>& mesh = mapped_[{form.mesh.get(),
                                         appearance.mapping,
                                         appearance.sideWidth,
                                         {stretch.x, stretch.y, stretch.z}}];
  if (!mesh) {
    element.reserve(data.triangles.size(), 256);
    mesh = make<Mesh>(
        isFlat ? withFlatMapping(data)
               : withCubeMapping(data, stretch, appearance.mapping, appearance.sideWidth));
  }
  return mesh;
}

Geoms::Geom Geoms::read(const Description& model, const Attributes& geom, const Placement& space,
                        double horizon) {
  const RobotElement element = geom.element();
  const std::string_view type = geom.choice(
      "type",
      {"sphere", "plane", "hfield", "capsule", "ellipsoid", "cylinder", "box", "mesh", "sdf"});
  const bool isMesh = type == "mesh" || type == "sdf";
  const Form form = isMesh || type == "hfield"
                        ? asset(model, geom, isMesh ? "mesh" : "hfield", space)
                        : primitive(model, geom, type, space, horizon);
  if (!form.mesh) return {};

  const Appearance appearance = materials_.appearanceOf(
      model, geom,
      isMesh ? model.attributesOfAsset(model.requiredAsset(geom, "mesh")).text("material") : "");
  const bool isTiled =
      appearance.isTextured && appearance.mapping == Mapping::Flat && !form.hasOwnMapping;
  const UvTransform tiling = isTiled ? tilingOf(geom, appearance, form.halfSize) : UvTransform();
  const std::shared_ptr<Mesh> mesh = mapped(form, appearance, element);
  const std::shared_ptr<Material> material = materials_.material(model, appearance, tiling);
  std::shared_ptr<Shape>& shape = shapes_[{mesh.get(), material.get()}];
  if (!shape) shape = make<Shape>(mesh, material);
  constexpr double firstHiddenGroup = 3;
  return {placedAt(form.place.pose, shape, {}, form.scale),
          geom.number("group") < firstHiddenGroup && appearance.rgba[3] > 0};
}

}  // namespace coppice::detail::mjcf
