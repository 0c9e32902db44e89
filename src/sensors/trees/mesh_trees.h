#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>

#include "scene/graph/destruction_log.h"
#include "scene/table/placement_table.h"
#include "sensors/trees/mesh_tree.h"

namespace coppice::detail {

/// What the tree of a shape's placement is made from.
struct TreeSource {
  static TreeSource of(const PlacementTable& table, std::uint32_t row);

  const DrawItem* item;
  const Object* owner;    ///< The mesh, or the shape if it has a pose.
  std::uint64_t version;  ///< Of the mesh or the pose.
  /// No ray can be taken into a space that a zero scale has flattened. Such a placement has a tree
  /// of its own, with `axes` applied to the vertices. For all others this is `none`.
  std::uint32_t flatRow;
  Mat3 axes;
  Mat3 treeFromWorld;
};

/// The trees of the meshes and poses that rays have come near.
class MeshTrees {
 public:
  /// Null if there is none, or it is out of date. Many threads may ask at once.
  const MeshTree* find(const TreeSource& source) const;

  /// Brings the trees of these rows up to date.
  void prepare(const PlacementTable& table, std::span<const std::uint32_t> rows);

  /// Call this before each cast's first `find`, since a new object may have a dead one's address.
  void freeOrphans() { deaths_.eraseOrphans(owners_); }

  /// How many meshes and poses have trees.
  std::size_t size() const { return owners_.size(); }
  /// How often a tree has been built or refitted.
  std::size_t builds() const { return builds_; }

 private:
  struct Entry {
    MeshTree tree;
    std::optional<std::uint64_t> version;
    Mat3 axes{1};
  };
  struct Trees {
    std::weak_ptr<const Object> owner;
    Entry shared;
    std::map<std::uint32_t, Entry> flat;  // By row.
  };

  std::unordered_map<const Object*, Trees> owners_;
  DestructionReader deaths_;
  std::size_t builds_ = 0;
};

}  // namespace coppice::detail
