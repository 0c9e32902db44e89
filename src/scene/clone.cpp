#include "coppice/scene/clone.h"

#include <algorithm>
#include <typeinfo>

#include <fmt/core.h>

#include "coppice/scene/behaviour.h"
#include "coppice/scene/material.h"
#include "coppice/scene/mesh.h"
#include "coppice/scene/switch_group.h"

#include "scene/access.h"

namespace coppice {
namespace {

void copyFileState(const Object& original, Object& copy) {
  const detail::Extras* extras = detail::Access::extrasIfAny(original);
  if (extras == nullptr || (!extras->passthrough && !extras->generated)) return;
  detail::Access::extras(copy).passthrough = extras->passthrough;
  detail::Access::extras(copy).generated = extras->generated;
}

void copyNodeState(const Node& original, Node& copy) {
  copy.setVisible(original.visible());
  copy.setEnabled(original.enabled());
  copy.setLayers(original.layers());
  copy.setFixedId(original.fixedId());
  detail::Access::set(copy, detail::Flag::Adapter,
                      detail::Access::has(original, detail::Flag::Adapter));
  // A subclass's constructor may have added children and behaviours of its own.
  while (!copy.behaviours().empty()) copy.behaviours().back()->detach();
  if (detail::isGroup(copy)) static_cast<Group&>(copy).clearChildren();
}

}  // namespace

bool CloneMap::copies(const Object& part) const {
  if (copies_.contains(&part)) return true;
  if (dynamic_cast<const Mesh*>(&part) != nullptr) return options_.meshes;
  if (dynamic_cast<const Image*>(&part) != nullptr) return options_.images;
  if (dynamic_cast<const Switch*>(&part) != nullptr) return options_.switches;
  if (dynamic_cast<const Material*>(&part) != nullptr ||
      dynamic_cast<const Texture*>(&part) != nullptr) {
    return options_.materials || options_.images;
  }
  return true;
}

std::shared_ptr<Object> CloneMap::cloneObject(const Object& original) {
  if (std::shared_ptr<Object> known = copyOf(original)) return known;
  const bool outermost = unfinished_.empty();
  try {
    std::shared_ptr<Object> copy = copyAlone(original);
    if (detail::isGroup(original)) copyChildren(static_cast<const Node&>(original));
    if (outermost) {
      for (const Object* finished : unfinished_) detail::Access::relink(*copyOf(*finished), *this);
      copyBehaviours();
      unfinished_.clear();
    }
    return copy;
  } catch (...) {
    if (outermost) {
      for (const Object* abandoned : unfinished_) copies_.erase(abandoned);
      unfinished_.clear();
    }
    throw;
  }
}

std::shared_ptr<Object> CloneMap::copyAlone(const Object& original) {
  unfinished_.push_back(&original);
  std::shared_ptr<Object> copy = detail::Access::duplicate(original, *this);
  const Object* made = copy.get();
  if (made == nullptr || typeid(*made) != typeid(original)) {
    throw UsageError(fmt::format("{} cannot be cloned: its type does not override duplicate()",
                                 detail::describe(original)));
  }
  copy->setName(original.name());
  copy->setUserData(original.userData());
  copyFileState(original, *copy);
  if (detail::isNode(original)) {
    copyNodeState(static_cast<const Node&>(original), static_cast<Node&>(*copy));
  }
  copies_.emplace(&original, Copy{detail::share(original), copy});
  return copy;
}

void CloneMap::copyBehaviours() const {
  std::vector<const Behaviour*> originals;
  for (const Object* object : unfinished_) {
    if (!detail::Access::has(*object, detail::Flag::HasBehaviours)) continue;
    for (const auto& behaviour : static_cast<const Node*>(object)->behaviours()) {
      originals.push_back(behaviour.get());
    }
  }
  // So that the copies run in the same order as the originals.
  std::ranges::sort(originals, {}, &Behaviour::serial_);
  for (const Behaviour* original : originals) {
    std::shared_ptr<Behaviour> copy = original->duplicate(*this);
    const Behaviour* made = copy.get();
    // Another type means that a subclass has only inherited `duplicate`.
    if (made != nullptr && typeid(*made) == typeid(*original)) {
      copyOf(original->node())->attach(std::move(copy));
    }
  }
}

void CloneMap::copyChildren(const Node& top) {
  std::vector<const Node*> open{&top};
  while (!open.empty()) {
    const Node& original = *open.back();
    open.pop_back();
    const auto group = std::static_pointer_cast<Group>(copyOf(original));
    for (const detail::Edge& edge : detail::edgesOf(original)) {
      std::shared_ptr<Node> child = copyOf(*edge.child);
      if (!child) {
        child = std::static_pointer_cast<Node>(copyAlone(*edge.child));
        if (detail::isGroup(*child)) open.push_back(edge.child.get());
      }
      group->addChild(std::move(child));
    }
  }
}

}  // namespace coppice
