#include "scene/lod/followed_properties.h"

#include "coppice/scene/built_in_types.h"

namespace coppice::detail {

std::vector<FollowedProperty> followedProperties(const Node& leader) {
  std::vector<FollowedProperty> properties;
  const auto add = [&]<class T, class Result>(Result (T::*get)() const, auto set) {
    if (const auto* typed = dynamic_cast<const T*>(&leader)) {
      properties.push_back(followedProperty(*typed, get, set));
    }
  };
  add(&Object::name, &Object::setName);
  add(&Object::userData, &Object::setUserData);
  add(&Node::visible, &Node::setVisible);
  add(&Node::enabled, &Node::setEnabled);
  add(&Node::layers, &Node::setLayers);
  add(&Node::fixedId, &Node::setFixedId);
  add(&Node::classId, &Node::setClassId);
  forEachNodeType([&]<class T, class Base>(NodeType<T, Base> /*type*/, const auto&... declared) {
    // A leaf's follower is copied again instead, or keeps its simplified mesh.
    if constexpr (std::derived_from<T, Group>) (add(declared.get, declared.set), ...);
  });
  add(&PagedGroup::source, &PagedGroup::setSource);
  add(&Joint::value, [](Joint& joint, double value) {
    if (joint.hasValue()) joint.setValue(value);
  });
  return properties;
}

}  // namespace coppice::detail
