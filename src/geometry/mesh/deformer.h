#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coppice/geometry/mesh_data.h"

namespace coppice::detail {

struct WeightedTarget {
  std::uint32_t target;
  float weight;

  bool operator==(const WeightedTarget&) const = default;
};

/// One pose of a mesh: it is morphed, and then skinned.
struct Deformation {
  std::vector<WeightedTarget> targets;  ///< Those whose weight is not 0.
  /// A matrix for each of `Deformer::joints()`, or none to leave the mesh unskinned.
  std::vector<Mat4> joints;

  bool operator==(const Deformation&) const = default;
};

/// Poses a valid mesh, and bounds a pose without a look at its vertices.
class Deformer {
 public:
  explicit Deformer(const MeshData& mesh);

  /// The joints that move some vertex in use, in ascending order.
  std::span<const std::uint32_t> joints() const { return joints_; }

  /// The mesh's influences, with weights that sum to 1 or are all 0, and with indices into
  /// `joints()`.
  std::vector<Influence> normalizedInfluences() const;

  /// Holds every posed vertex in use. It costs the joints and targets only.
  Box bounds(const Deformation& deformation) const;

  /// Of every vertex. Those that no triangle uses are not skinned.
  std::vector<Vec3> positions(const Deformation& deformation) const;

 private:
  std::span<const Influence> influencesOf(std::size_t vertex) const;
  void measureJoints();
  void measureTargets();

  MeshData mesh_;
  std::vector<bool> inUse_;
  std::vector<std::uint32_t> joints_;
  std::vector<std::uint32_t> indexOfJoint_;
  std::vector<Box> jointBoxes_;  // Around the vertices that each of `joints_` moves.
  Box weightlessBox_;
  Box wholeBox_;
  std::vector<Box> offsetBoxes_;  // By target.
};

}  // namespace coppice::detail
