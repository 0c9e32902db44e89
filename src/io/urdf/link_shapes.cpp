#include "io/urdf/link_shapes.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text/suggest.h"
#include "io/urdf/values.h"

namespace coppice::detail::urdf {
namespace {

Vec3 readMeshScale(const XmlFile& xml, pugi::xml_node mesh) {
  const bool uniform = xml.numbers(mesh, xmlAttribute(mesh, "scale")).size() == 1;
  return uniform ? Vec3(requiredNumber(xml, mesh, "scale")) : vectorOr(xml, mesh, "scale", Vec3(1));
}

}  // namespace

std::shared_ptr<Node> LinkShapes::read(RobotElement holder, ShapeUse use) {
  const XmlFile& xml = holder.file->xml();
  const std::vector<RobotElement> shapes = holder.child("geometry").children();
  if (shapes.empty()) {
    holder.warn(fmt::format("the {} has no shape in a <geometry>, and is left out", holder.tag()));
    return nullptr;
  }
  const RobotElement element = shapes.front();
  const RigidPose pose = originOf(xml, holder.node);
  ScaledShape shape;
  if (element.tag() == "mesh") {
    shape.scale = readMeshScale(xml, element.node);
    shape.node = library_.mesh(element.requiredAttribute("filename"), element, use);
  } else {
    shape = primitive(element);
  }
  if (!shape.node) return nullptr;
  const std::shared_ptr<Node> painted =
      use == ShapeUse::Collision
          ? library_.asCollisionShape(shape.node, element)
          : library_.withFallbackMaterial(shape.node, materials_.of(holder.node), element);
  return placedAt(pose, painted, holder.attribute("name"), shape.scale);
}

ScaledShape LinkShapes::primitive(RobotElement element) {
  const XmlFile& xml = element.file->xml();
  const std::string_view tag = element.tag();
  if (tag == "box") {
    return library_.primitive(RobotPrimitive::Box, requiredVector(xml, element.node, "size"),
                              element);
  }
  if (tag == "sphere") {
    const Vec3 radii(requiredNumber(xml, element.node, "radius"));
    return library_.primitive(RobotPrimitive::Ellipsoid, radii, element);
  }
  if (tag == "cylinder" || tag == "capsule") {
    const double radius = requiredNumber(xml, element.node, "radius");
    return library_.primitive(tag == "capsule" ? RobotPrimitive::Capsule : RobotPrimitive::Cylinder,
                              {radius, radius, requiredNumber(xml, element.node, "length")},
                              element);
  }
  const std::array<std::string, 5> kinds{"box", "cylinder", "sphere", "capsule", "mesh"};
  element.warn(
      fmt::format("{} is no shape of URDF, and is left out{}", quote(tag), didYouMean(tag, kinds)));
  return {};
}

}  // namespace coppice::detail::urdf
