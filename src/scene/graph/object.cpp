#include "coppice/scene/object.h"

#include <array>

#include <fmt/core.h>

#include "coppice/scene/drawable.h"

#include "scene/graph/destruction_log.h"
#include "scene/graph/notification.h"
#include "scene/graph/observer.h"

namespace coppice {
namespace detail {
namespace {

void applyToScene(Node& node, Actions actions, bool fromResource) {
  if (isLabel(node)) ++Access::revision(static_cast<Drawable&>(node));
  GraphObserver* observer = observerOf(node);
  if (observer == nullptr) return;
  observer->touch();
  const bool reshaped = Update{actions}.has(Actions::GeometryModified);
  // A group's only resource is its switch, and a sprite's size follows its image.
  if (isGroup(node) ? fromResource : reshaped || isLabel(node)) observer->refresh(node);
}

void revise(Object& object) {
  if (!isNode(object)) ++Access::state(object).counter;
}

// Returns whether anyone may be listening. Resources nest three deep at most.
bool applyChange(Object& object, Actions actions, bool fromResource) {
  bool notifies = hasFlag(object, Flag::Notifies);
  if (isNode(object)) {
    applyToScene(static_cast<Node&>(object), actions, fromResource);
    return notifies;
  }
  for (const Link& link : linksOf(object).all()) {
    if (link.owner == nullptr) continue;
    revise(*link.owner);
    notifies |= applyChange(*link.owner, actions, true);
  }
  return notifies;
}

const Extras& extrasOrDefaults(const Object& object) {
  static const Extras defaults;
  const Extras* extras = extrasOf(object);
  return extras != nullptr ? *extras : defaults;
}

}  // namespace

void notifyWithoutRevising(Object& object, Actions actions) {
  if (applyChange(object, actions, false)) fireUpdated(object, actions);
}

void rebuildRows(Node& node, Actions actions) {
  if (GraphObserver* observer = observerOf(node)) observer->refresh(node);
  notifyListeners(node, actions);
}

std::string describe(const Object& object) {
  static constexpr std::array kinds{"group",
                                    "transform",
                                    "affine transform",
                                    "group of instances",
                                    "switch group",
                                    "group of levels",
                                    "bounds group",
                                    "highlight group",
                                    "transparent group",
                                    "overlay",
                                    "viewport overlay",
                                    "shape",
                                    "line set",
                                    "point set",
                                    "text",
                                    "sprite",
                                    "custom node",
                                    "light",
                                    "camera",
                                    "fog",
                                    "sky",
                                    "set of effects",
                                    "mesh",
                                    "material",
                                    "texture",
                                    "image",
                                    "skin",
                                    "switch"};
  static_assert(kinds.size() == static_cast<std::size_t>(Kind::Switch) + 1);
  const char* kind = kinds[static_cast<std::size_t>(kindOf(object))];
  if (hasFlag(object, Flag::SceneRoot)) return "a scene's root";
  return object.name().empty() ? fmt::format("an unnamed {}", kind)
                               : fmt::format("the {} \"{}\"", kind, object.name());
}

}  // namespace detail

Connection Object::UpdateSignal::connect(std::function<void(const Update&)> slot) const {
  detail::enableNotifications(*object_);
  return detail::ensureExtras(*object_).updated.connect(std::move(slot));
}

Object::Object(detail::Kind kind) : state_{.kind = kind} {}

Object::~Object() { detail::logDestruction(*this); }

const std::string& Object::name() const { return detail::extrasOrDefaults(*this).name; }

void Object::setName(std::string name) {
  if (name == this->name()) return;
  detail::ensureExtras(*this).name = std::move(name);
  detail::notifyWithoutRevising(*this, Actions::AppearanceModified);
}

const Value& Object::userData() const { return detail::extrasOrDefaults(*this).userData; }

void Object::setUserData(Value data) {
  if (data == userData()) return;
  detail::ensureExtras(*this).userData = std::move(data);
  detail::notifyWithoutRevising(*this, Actions::AppearanceModified);
}

void Object::notify(Actions actions) {
  detail::revise(*this);
  detail::notifyWithoutRevising(*this, actions);
}

}  // namespace coppice
