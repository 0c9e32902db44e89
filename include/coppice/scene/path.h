#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "coppice/core/math.h"
#include "coppice/scene/group.h"

namespace coppice {

/// One placement of a node: the edges to it from a root, which is a scene's root or any other node
/// without parents. A path keeps its nodes alive.
class Path {
 public:
  Path() = default;

  /// The only path to a node. Throws if there are several.
  Path(const Node& node);
  template <std::derived_from<Node> T>
  Path(const std::shared_ptr<T>& node) : Path(*NodeRef(node)) {}

  bool empty() const { return steps_.empty(); }
  std::size_t size() const { return steps_.size(); }

  /// The nodes, from the root at 0.
  const std::shared_ptr<Node>& operator[](std::size_t depth) const;
  /// The last node.
  const std::shared_ptr<Node>& node() const { return (*this)[size() - 1]; }

  /// Which entry of the `Instances` at `depth − 1` holds the node at `depth`. Elsewhere 0.
  std::size_t entry(std::size_t depth) const;

  /// The path without its last node.
  Path parent() const;
  /// The path on to a child of its last node, through `entry` if that is an `Instances`.
  Path child(std::size_t index, std::size_t entry = 0) const;

  /// Whether one of its edges or entries has gone, or its root has gained a parent. A stale path
  /// still lists its nodes, but whatever needs its place in the world throws.
  bool stale() const;

  /// Such as `/robot/arm/#2` or `/forest[17]/tree`. A node shows its index if it has no name, a
  /// sibling of the same name, or more than 64 siblings.
  std::string toString() const;

  bool operator==(const Path&) const = default;

 private:
  friend struct detail::Access;

  struct Step {
    std::shared_ptr<Node> node;
    std::uint32_t slot = 0;  // With the generation, this names the edge from the step before.
    std::uint32_t generation = 0;
    std::uint32_t entry = 0;

    bool operator==(const Step&) const = default;
  };

  std::vector<Step> steps_;
};

/// Every path to a node.
std::vector<Path> pathsTo(NodeRef node);

/// From the space of the last node (its own transform included) to the world.
Mat4 worldTransform(const Path& path);

/// From the space of `from` to that of `to`. Throws if they have different roots, or if `to` is
/// flattened by a zero scale.
Mat4 transformBetween(const Path& from, const Path& to);

/// Moves the last edge of `path` to the end of `newParent`'s children, keeps the node's pose in the
/// world, and returns its new path. A `Transform` or an `AffineTransform` with no other parent
/// takes the change itself. Where it cannot, an `AffineTransform` is put above it, which a later
/// `reparent` takes away again. Throws and changes nothing if the new edge is not allowed.
Path reparent(const Path& path, const Path& newParent);

}  // namespace coppice
