#pragma once

#include <memory>
#include <string>
#include <vector>

#include "coppice/geometry/primitives.h"
#include "coppice/scene/culler.h"
#include "coppice/scene/custom_node.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/transform.h"

#include "support/expect.h"

namespace coppice::test {

template <class T, class... Args>
std::shared_ptr<T> named(const std::string& name, Args&&... args) {
  auto object = make<T>(std::forward<Args>(args)...);
  object->setName(name);
  return object;
}

template <class T, class... Args>
std::shared_ptr<T> addNamed(Group& parent, const std::string& name, Args&&... args) {
  auto node = named<T>(name, std::forward<Args>(args)...);
  parent.addChild(node);
  return node;
}

/// A cube from −1 to 1.
inline std::shared_ptr<Shape> cube() { return make<Shape>(boxMesh(Vec3(2))); }

inline std::shared_ptr<Transform> placed(Group& parent, const Vec3& position,
                                         const std::shared_ptr<Node>& child) {
  auto transform = parent.add<Transform>(Trs{.translation = position});
  transform->addChild(child);
  return transform;
}

inline constexpr Size pictureSize{200, 100};

/// From (0, 0, 10), down −Z, showing x from −20 to 20 and y from −10 to 10 at z = 0.
inline View frontView() {
  return {.worldFromCamera = lookAt({0, 0, 10}, {0, 0, 0}), .lens = {.fieldOfView = pi / 2}};
}

inline FrameStats cullFromFront(Scene& scene) {
  return Culler().cull(scene, frontView(), pictureSize);
}

/// A node type from outside the library, which draws whatever it is given.
class ItemList : public CustomNode {
 public:
  void setItems(std::vector<Item> items) {
    items_ = std::move(items);
    itemsChanged();
  }

  std::vector<Item> items() const override { return items_; }

 private:
  std::vector<Item> items_;
};

}  // namespace coppice::test
