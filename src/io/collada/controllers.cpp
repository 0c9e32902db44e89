#include "io/collada/controllers.h"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "coppice/geometry/indices.h"

#include "io/collada/primitives.h"

namespace coppice::detail::collada {
namespace {

Mat4 affineFromRows(std::span<const double> numbers) {
  Mat4 matrix(1);
  for (int at = 0; at < 12; ++at) matrix[at % 4][at / 4] = numbers[static_cast<std::size_t>(at)];
  return matrix;
}

std::vector<imported::PointInfluence> readVertexWeights(Library& library, pugi::xml_node element,
                                                        std::size_t joints, std::size_t points) {
  const Table& weights = library.table(library.sourceOf(element, "WEIGHT"));
  std::size_t stride = 1;
  for (const pugi::xml_node input : element.children("input")) {
    stride = std::max(stride, library.integer(input, "offset", 0) + 1);
  }
  const std::size_t jointAt = library.integer(Library::input(element, "JOINT"), "offset", 0);
  const std::size_t weightAt = library.integer(Library::input(element, "WEIGHT"), "offset", 0);
  const std::vector<std::int32_t> indices = library.integers(element.child("v"), -1);
  const std::vector<std::int32_t> counts = library.integers(element.child("vcount"));
  library.checkCount(element, counts.size());
  const auto total = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
  if (total != indices.size() / stride) {
    library.xml().fail(element, fmt::format("<vcount> adds up to {} weights, but <v> has {}", total,
                                            indices.size() / stride));
  }
  library.reserve(element, total, sizeof(imported::PointInfluence));
  std::vector<imported::PointInfluence> influences;
  std::size_t next = 0;
  for (std::uint32_t point = 0; point < std::min(counts.size(), points); ++point) {
    for (std::int32_t left = counts[point]; left > 0; --left, next += stride) {
      const std::int32_t joint = indices[next + jointAt];
      const auto weight = static_cast<std::size_t>(indices[next + weightAt]);
      if (joint < 0) continue;  // It stands for the bind shape itself.
      if (static_cast<std::size_t>(joint) >= joints || weight >= weights.size()) {
        library.xml().fail(element,
                           fmt::format("joint {} or weight {} is out of range: there are "
                                       "{} joints and {} weights",
                                       joint, indices[next + weightAt], joints, weights.size()));
      }
      const auto amount = static_cast<float>(weights.row(weight)[0]);
      if (amount > 0) influences.push_back({point, {static_cast<std::uint32_t>(joint), amount}});
    }
  }
  return influences;
}

}  // namespace

std::vector<Bone> readSkin(Library& library, pugi::xml_node skin, imported::ControlPoints& points) {
  const XmlFile& xml = library.xml();
  const pugi::xml_node jointList = skin.child("joints");
  const pugi::xml_node weightList = skin.child("vertex_weights");
  if (!jointList || !weightList) xml.fail(skin, "the skin lacks <joints> or <vertex_weights>");
  const std::size_t joints = Library::names(library.sourceOf(jointList, "JOINT")).size();
  const Table& binds = library.table(library.sourceOf(jointList, "INV_BIND_MATRIX"), 16);
  if (joints > binds.size() || joints > imported::mostJoints) {
    xml.fail(jointList, fmt::format("the skin has {} joints, with {} matrices: each of at most {} "
                                    "needs one",
                                    joints, binds.size(), imported::mostJoints));
  }
  library.reserve(skin, joints, sizeof(Bone));
  Mat4 bindShape(1);
  if (const pugi::xml_node shape = skin.child("bind_shape_matrix"); shape.text()) {
    bindShape = affineFromRows(xml.finiteNumbers(shape, shape.child_value(), 16, "the matrix"));
  }
  points.influences = readVertexWeights(library, weightList, joints, points.positions.size());

  // A joint that moves nothing need not be in the scene.
  std::vector<std::uint32_t> boneOfJoint(joints, noIndex);
  for (const imported::PointInfluence& each : points.influences) {
    boneOfJoint[each.influence.joint] = 0;
  }
  std::vector<Bone> bones;
  for (std::size_t joint = 0; joint < joints; ++joint) {
    if (boneOfJoint[joint] == noIndex) continue;
    boneOfJoint[joint] = static_cast<std::uint32_t>(bones.size());
    bones.push_back({joint, affineFromRows(binds.row(joint)) * bindShape});
  }
  for (imported::PointInfluence& each : points.influences) {
    each.influence.joint = boneOfJoint[each.influence.joint];
  }
  return bones;
}

std::vector<imported::SparseTarget> readMorph(Library& library, pugi::xml_node morph,
                                              const Table& base) {
  const pugi::xml_node list = morph.child("targets");
  const bool relative = xmlAttribute(morph, "method") == "RELATIVE";
  std::vector<imported::SparseTarget> targets;
  for (const std::string_view id : Library::names(library.sourceOf(list, "MORPH_TARGET"))) {
    const pugi::xml_node geometry = library.find("geometry", id);
    if (!geometry) library.xml().fail(list, fmt::format("there is no morph target {}", quote(id)));
    const Table& moved = positionsOf(library, geometry);
    if (moved.size() != base.size()) {
      library.xml().fail(geometry, fmt::format("the morph target has {} vertices, but its base {}",
                                               moved.size(), base.size()));
    }
    library.reserve(list, base.size() + 16, sizeof(Vec3f) + sizeof(std::uint32_t));
    imported::SparseTarget target{.name = labelOf(geometry)};
    for (std::uint32_t point = 0; point < base.size(); ++point) {
      const Vec3 offset = moved.point(point) - (relative ? Vec3(0) : base.point(point));
      if (offset == Vec3(0)) continue;
      target.points.push_back(point);
      target.positions.emplace_back(offset);
    }
    targets.push_back(std::move(target));
  }
  return targets;
}

}  // namespace coppice::detail::collada
