#pragma once

#include <cstdint>
#include <span>

namespace coppice {

class Node;
class Object;

/// What happened to an object. Combine with `|`.
enum class Actions : std::uint8_t {

  Added = 1,    ///< A group gained a child.
  Removed = 2,  ///< A group lost a child.
  GeometryModified = 4,
  AppearanceModified = 8,
  Modified = GeometryModified | AppearanceModified,
};

constexpr Actions operator|(Actions left, Actions right) {
  return static_cast<Actions>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}

/// What `Object::updated()` hands to a slot. It is valid during the call only.
struct Update {
  Actions actions{};
  /// From the changed object up to the sender. Empty at the end of a batch.
  std::span<Object* const> path;
  /// The child that `path.front()` gained or lost, if any.
  Node* child = nullptr;

  /// Whether any of `some` happened.
  bool has(Actions some) const {
    return (static_cast<unsigned>(actions) & static_cast<unsigned>(some)) != 0;
  }
};

/// While one lives, this thread's notifications are held back. When the outermost ends, each
/// changed object and each of its ancestors fires once. Pictures, bounds and picks stay current.
class UpdateBatch {
 public:
  UpdateBatch();
  UpdateBatch(const UpdateBatch&) = delete;
  UpdateBatch& operator=(const UpdateBatch&) = delete;
  /// Passes on a slot's exception, unless another is already under way.
  ~UpdateBatch() noexcept(false);

 private:
  int exceptionsAtStart_;
};

}  // namespace coppice
