#include "io/sdf/geometry.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "coppice/geometry/normals.h"
#include "coppice/scene/backdrop.h"
#include "coppice/scene/bounds.h"
#include "coppice/scene/clone.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/path.h"
#include "coppice/scene/search.h"
#include "coppice/scene/shape.h"

#include "core/math/rotation.h"
#include "core/text/suggest.h"
#include "geometry/mesh/triangulator.h"
#include "io/robot/surfaces.h"
#include "io/sdf/includes.h"
#include "io/sdf/values.h"

namespace coppice::detail::sdf {
namespace {

/// An outline in X and Y, pulled up along Z.
std::shared_ptr<Node> extruded(RobotElement polyline) {
  std::vector<Vec3f> positions;
  for (const RobotElement point : polyline.children()) {
    if (point.tag() == "point") positions.emplace_back(pairIn(point, Vec2(0)), 0);
  }
  if (positions.size() > 1 && positions.front() == positions.back()) positions.pop_back();
  if (positions.size() < 3) polyline.fail("a polyline needs at least three points");
  const auto count = static_cast<std::uint32_t>(positions.size());
  double area = 0;
  for (std::uint32_t at = 0; at < count; ++at)
    area += glm::cross(positions[at], positions[(at + 1) % count]).z;
  if (area < 0) std::ranges::reverse(positions);

  std::vector<std::uint32_t> outline(count);
  std::iota(outline.begin(), outline.end(), 0);
  std::vector<Triangle> triangles;
  Triangulator triangulator;
  for (const auto [a, b, c] : triangulator.triangulate(positions, outline)) {
    triangles.insert(triangles.end(), {{c, b, a}, {a + count, b + count, c + count}});
  }
  const auto height = static_cast<float>(numberIn(polyline.child("height"), 1));
  for (const std::uint32_t at : outline) {
    const std::uint32_t next = (at + 1) % count;
    positions.push_back(positions[at] + Vec3f(0, 0, height));
    triangles.insert(triangles.end(), {{at, next, next + count}, {at, next + count, at + count}});
  }
  return make<Shape>(
      withNormals({.positions = std::move(positions), .triangles = std::move(triangles)}));
}

/// The part of a mesh file that has this name, where it stands in the file.
std::shared_ptr<Node> submeshOf(const std::shared_ptr<Node>& whole, RobotElement submesh) {
  const std::string_view name = submesh.child("name").text();
  auto part = make<Group>();
  traverse(Path(*whole), [&](const Path& path) {
    if (path.size() == 1 || path.node()->name() != name) return Visit::Continue;
    part->add<AffineTransform>(worldTransform(path.parent()))->addChild(path.node());
    return Visit::Prune;
  });
  if (part->childCount() == 0) {
    submesh.warn(fmt::format("the mesh has no part called {}", quote(name)));
    return nullptr;
  }
  const Box box = localBounds(part, Fit::Vertices);
  return isTrue(submesh.child("center").text()) && !box.empty() ? placedAt({-box.center()}, part)
                                                                : part;
}

}  // namespace

LinkShapes::Form LinkShapes::mesh(RobotElement element, ShapeUse use) {
  const RobotElement uri = element.child("uri");
  if (uri.text().empty()) element.fail("<mesh> has no <uri>");
  std::shared_ptr<Node> node = library_.mesh(localUri(uri.text()), uri, use);
  if (const RobotElement submesh = element.child("submesh"); node && submesh)
    node = submeshOf(clone(node), submesh);
  return {{node, vectorIn(element.child("scale"), Vec3(1))}};
}

/// As in Gazebo, the brightest pixel has the whole height.
LinkShapes::Form LinkShapes::heightMap(RobotElement element) {
  const RobotElement uri = element.child("uri");
  if (uri.text().empty()) element.fail("<heightmap> has no <uri>");
  const auto file = fileAt(uri);
  const HeightGrid grid = heightGridOf(file ? readImageNow(*file, uri) : ImageData(), uri);
  if (grid.heights.empty()) return {};
  const Vec3 size = vectorIn(element.child("size"), Vec3(1));
  const double highest = std::max(std::ranges::max(grid.heights), 1e-6F);
  const auto material = robotMaterial(Rgba(1));
  if (const auto ground = materials_.texture(element.child("texture").child("diffuse"))) {
    ground->setTransform(
        {.scale = Vec2(size) / numberIn(element.child("texture").child("size"), 10)});
    material->setTexture(TextureSlot::BaseColor, ground);
  }
  return {{make<Shape>(heightFieldMesh(grid, size / Vec3(1, 1, highest), std::nullopt, element),
                       material)},
          {vectorIn(element.child("pos"), Vec3(0))}};
}

LinkShapes::Form LinkShapes::form(RobotElement element, ShapeUse use) {
  const std::string_view tag = element.tag();
  const auto primitive = [&](RobotPrimitive kind, const Vec3& size) {
    return Form{library_.primitive(kind, size, element)};
  };
  const auto round = [&](RobotPrimitive kind, double usualRadius) {
    const double radius = numberIn(element.child("radius"), usualRadius);
    return primitive(kind, {radius, radius, numberIn(element.child("length"), 1)});
  };
  if (tag == "box") return primitive(RobotPrimitive::Box, vectorIn(element.child("size"), Vec3(1)));
  if (tag == "sphere")
    return primitive(RobotPrimitive::Ellipsoid, Vec3(numberIn(element.child("radius"), 1)));
  if (tag == "ellipsoid")
    return primitive(RobotPrimitive::Ellipsoid, vectorIn(element.child("radii"), Vec3(1)));
  if (tag == "cylinder") return round(RobotPrimitive::Cylinder, 1);
  if (tag == "capsule") return round(RobotPrimitive::Capsule, 0.5);
  if (tag == "cone") return round(RobotPrimitive::Cone, 1);
  if (tag == "mesh") return mesh(element, use);
  if (tag == "heightmap") return heightMap(element);
  if (tag == "polyline") {
    if (element.node.next_sibling("polyline"))
      element.warn("only the first polyline of a geometry is read");
    return {{extruded(element)}};
  }
  if (tag == "plane") {
    Form plane = primitive(RobotPrimitive::Plane, {pairIn(element.child("size"), Vec2(1)), 1});
    plane.pose.rotation = rotationFromZ(vectorIn(element.child("normal"), {0, 0, 1}));
    return plane;
  }
  const std::vector<std::string> known{"box",     "sphere", "ellipsoid", "cylinder",
                                       "capsule", "mesh",   "plane"};
  if (tag != "empty")
    element.warn(fmt::format("the shape {} is left out{}", quote(tag), didYouMean(tag, known)));
  return {};
}

std::shared_ptr<Node> LinkShapes::read(RobotElement holder, const RigidPose& pose, ShapeUse use) {
  const std::vector<RobotElement> shapes = holder.child("geometry").children();
  if (shapes.empty()) {
    holder.warn(fmt::format("the {} has no shape in a <geometry>, and is left out", holder.tag()));
    return nullptr;
  }
  const RobotElement element = shapes.front();
  const auto [entry, isNew] = forms_.try_emplace(element.node);
  if (isNew) entry->second = form(element, use);
  const auto& [shape, offset] = entry->second;
  if (!shape.node) return nullptr;

  std::shared_ptr<Node> node;
  if (use == ShapeUse::Collision) {
    node = library_.asCollisionShape(shape.node, element);
  } else {
    const std::shared_ptr<Material> material = materials_.of(holder);
    node = library_.withMaterial(shape.node, material, element);
    if (const double transparency = numberIn(holder.child("transparency"), 0);
        !material && transparency > 0) {
      const auto faded = make<TransparentGroup>();
      faded->setTransparency(static_cast<float>(std::min(transparency, 1.0)));
      faded->addChild(std::exchange(node, faded));
    }
  }
  if (element.tag() == "plane") {
    const auto backdrop = make<Backdrop>();
    backdrop->addChild(std::exchange(node, backdrop));
  }
  return placedAt(pose * offset, node, holder.attribute("name"), shape.scale);
}

}  // namespace coppice::detail::sdf
