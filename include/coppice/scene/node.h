#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "coppice/scene/object.h"

namespace coppice {

class Behaviour;
class Group;
class Scene;

/// One bit for each of 32 layers.
using Layers = std::uint32_t;
inline constexpr Layers allLayers = 0xFFFFFFFF;

/// A member of the graph. It may have several parents, and belongs to one scene at most. To define
/// a type of node, derive from `CustomNode`, or from `Group` or one of its subclasses.
class Node : public Object {
 public:
  /// The most derived of Coppice's own types that the node is one of, such as "SpotLight".
  std::string_view typeName() const;

  /// An invisible subtree is not drawn or picked, and its lights and fog are off.
  bool visible() const;
  void setVisible(bool visible);

  /// A disabled subtree is hidden likewise, and its behaviours and clips stop.
  bool enabled() const;
  void setEnabled(bool enabled);

  /// A placement is on the layers that every node on its path is on: all, at first. A view or a
  /// pick sees it if they have a layer in common.
  Layers layers() const;
  void setLayers(Layers layers);

  /// What the subtree shows in id pictures, from 1 to 2³¹ − 1. The id nearest the shape wins. With
  /// 0, the default, each placement has an id of its own, above every fixed one, which holds until
  /// the graph is next edited by more than a move.
  std::uint32_t fixedId() const;
  void setFixedId(std::uint32_t id);

  /// Above 0, each placement of the node is an object of this class in a picture's labels. A shape
  /// belongs to the nearest object at or above it.
  std::uint32_t classId() const;
  void setClassId(std::uint32_t id);

  /// One entry for each edge, so a group that holds this node twice is there twice.
  std::vector<std::shared_ptr<Group>> parents() const;

  /// Removes the node from all its parents.
  void detach();

  /// Null unless the node is at or below a scene's root.
  Scene* scene() const;

  /// Makes a behaviour and attaches it, as in `attach<Spin>(Axis::Y, 0.5)`. A node's behaviours run
  /// in the order in which they were attached. `Behaviour::detach` takes one off.
  template <class T, class... Args>
  std::shared_ptr<T> attach(Args&&... args) {
    auto behaviour = std::make_shared<T>(std::forward<Args>(args)...);
    attach(behaviour);
    return behaviour;
  }
  /// Throws if the behaviour is attached already, or is for another type of node.
  void attach(std::shared_ptr<Behaviour> behaviour);

  /// The first behaviour of this type, or null.
  template <class T>
  std::shared_ptr<T> behaviour() const {
    for (const std::shared_ptr<Behaviour>& attached : behaviours()) {
      if (auto found = std::dynamic_pointer_cast<T>(attached)) return found;
    }
    return nullptr;
  }
  /// Valid until one is attached or detached.
  std::span<const std::shared_ptr<Behaviour>> behaviours() const;

 protected:
  /// Makes a node of the nearest built-in type, with the properties that it declares.
  std::shared_ptr<Object> duplicate(CloneMap& map) const override;
  /// For a subclass's `duplicate`: gives those properties to `copy`, a node of its own type.
  std::shared_ptr<Object> withPropertiesCopied(std::shared_ptr<Node> copy, CloneMap& map) const;

 private:
  friend struct detail::Access;
  friend class Camera;
  friend class CustomNode;
  friend class Drawable;
  friend class Effects;
  friend class Fog;
  friend class Group;
  friend class Light;
  friend class Sky;

  explicit Node(detail::Kind kind) : Object(kind) {}

  detail::GraphObserver* observer_ = nullptr;  // Null outside a scene.
};

}  // namespace coppice
