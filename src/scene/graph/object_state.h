#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "coppice/scene/group.h"

#include "scene/graph/variant_table.h"

/// The state that every object has, for the code that keeps the graph and the code that reads it.
/// What only some types have is in `nodes/node_state.h` and `resources/mesh_state.h`.
namespace coppice::detail {

struct Passthrough;
struct TransformWatch;

/// A node's behaviours, which learn of its end.
struct Attachments {
  ~Attachments();

  std::vector<std::shared_ptr<Behaviour>> behaviours;
};

/// What few objects have, allocated when first set.
struct Extras {
  Vec3 scale{1};
  Vec3 offset{0};
  Layers layers = allLayers;
  std::uint32_t fixedId = 0;
  std::uint32_t classId = 0;
  std::unique_ptr<VariantTable> variants;
  std::string name;
  Value userData;
  std::shared_ptr<const Passthrough> passthrough;  ///< See io/common/passthrough.h.
  std::vector<std::shared_ptr<TransformWatch>> watches;
  Signal<const Update&> updated;
  Attachments attachments;
};

enum class Flag : std::uint16_t {
  Invisible = 1 << 0,
  Disabled = 1 << 1,
  /// There may be a listener here or above. If a node has it, so do all below it.
  Notifies = 1 << 2,
  HasFoldedChild = 1 << 3,
  /// An edge to a child may be in the placement table's queue.
  HasPendingChild = 1 << 4,
  /// A `Transform` whose scale and offset are those in its extras.
  ScaleInExtras = 1 << 5,
  HasLayersOrId = 1 << 6,
  SceneRoot = 1 << 7,
  /// An `AffineTransform` that `reparent` added.
  Adapter = 1 << 8,
  /// A `TransformWatcher` may depend on this node.
  Watched = 1 << 9,
  NotifiesOrWatched = Notifies | Watched,
  Paged = 1 << 10,  ///< A `PagedGroup`.
  /// An image that a procedure made, whose floats a saved file need not hold to the last bit.
  Generated = 1 << 11,
};

struct Access {
  static ObjectState& state(const Object& object) { return const_cast<Object&>(object).state_; }
  static GraphObserver*& observer(const Node& node) { return const_cast<Node&>(node).observer_; }
  static std::span<const Edge> edges(const Group& group) { return group.edges_.all(); }
  static Box unloadedBounds(const Group& group) { return group.unloadedBounds(); }
  static auto& revision(auto& drawable) { return drawable.revision_; }
  static auto& steps(auto& path) { return path.steps_; }
};

inline Kind kindOf(const Object& object) { return Access::state(object).kind; }
inline bool isGroup(const Object& object) { return kindOf(object) < Kind::Shape; }
inline bool isNode(const Object& object) { return kindOf(object) < Kind::Mesh; }
inline bool isDrawable(const Object& object) {
  return kindOf(object) >= Kind::Shape && kindOf(object) <= Kind::Sprite;
}
inline bool isLabel(const Object& object) {
  return kindOf(object) == Kind::Text || kindOf(object) == Kind::Sprite;
}
/// Whether it is a shape, a line set or a point set.
inline bool hasMaterial(const Object& object) { return isDrawable(object) && !isLabel(object); }

inline bool hasFlag(const Object& object, Flag flag) {
  return (Access::state(object).flags & static_cast<std::uint16_t>(flag)) != 0;
}
inline void setFlag(const Object& object, Flag flag, bool on = true) {
  std::uint16_t& flags = Access::state(object).flags;
  const auto bit = static_cast<std::uint16_t>(flag);
  flags = on ? flags | bit : flags & ~bit;
}
/// Not 0 if the node has behaviours, or a descendant has. Only the schedule knows the bits.
inline std::uint8_t& scheduleFlagsOf(const Node& node) { return Access::state(node).scheduleFlags; }

/// Null until something is set.
inline const Extras* extrasOf(const Object& object) { return Access::state(object).extras.get(); }
inline Extras& ensureExtras(Object& object) {
  std::unique_ptr<Extras>& extras = Access::state(object).extras;
  if (!extras) extras = std::make_unique<Extras>();
  return *extras;
}
/// Null if the node lists no variant.
inline VariantTable* variantTableOf(const Node& node) {
  const Extras* extras = extrasOf(node);
  return extras != nullptr ? extras->variants.get() : nullptr;
}

/// Null outside a scene.
inline GraphObserver* observerOf(const Node& node) { return Access::observer(node); }
/// The paths from its scene's root to the node.
inline std::uint32_t& pathCountOf(const Node& node) { return Access::state(node).counter; }
/// Changes with the data of a resource, or of one that it holds.
inline std::uint32_t resourceRevision(const Object& resource) {
  return Access::state(resource).counter;
}

inline Links& linksOf(const Object& object) { return Access::state(object).owners; }
inline Link& linkOf(const Node& child, std::uint32_t slot) { return linksOf(child).all()[slot]; }

inline auto& stepsOf(auto& path) { return Access::steps(path); }

/// Empty for a leaf.
inline std::span<const Edge> edgesOf(const Node& node) {
  return isGroup(node) ? Access::edges(static_cast<const Group&>(node)) : std::span<const Edge>();
}

/// The object's owning pointer. One that has none, being on the stack or not yet constructed, gets
/// a pointer that owns nothing.
template <class T>
std::shared_ptr<T> share(const T& object) {
  return {object.weak_from_this().lock(), const_cast<T*>(&object)};
}

/// For messages, such as `the group "arm"`.
std::string describe(const Object& object);

}  // namespace coppice::detail
