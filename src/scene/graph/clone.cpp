#include "coppice/scene/clone.h"

#include <typeinfo>

#include <fmt/core.h>

#include "scene/graph/object_state.h"

namespace coppice {
namespace {

void copyFileState(const Object& original, Object& copy) {
  detail::setFlag(copy, detail::Flag::Generated,
                  detail::hasFlag(original, detail::Flag::Generated));
  const detail::Extras* extras = detail::extrasOf(original);
  if (extras == nullptr || !extras->passthrough) return;
  detail::ensureExtras(copy).passthrough = extras->passthrough;
}

void copyVariants(const Node& original, Node& copy, CloneMap& map) {
  const detail::VariantTable* table = detail::variantTableOf(original);
  if (table == nullptr && detail::variantTableOf(copy) == nullptr) return;
  auto& own = detail::ensureExtras(copy).variants;
  own = table != nullptr ? std::make_unique<detail::VariantTable>(*table) : nullptr;
  if (!own) return;
  for (auto& entry : own->entries) entry.material = map.part(entry.material);
  own->defaultMaterial = map.part(own->defaultMaterial);
}

void copyNodeState(const Node& original, Node& copy) {
  copy.setVisible(original.visible());
  copy.setEnabled(original.enabled());
  copy.setLayers(original.layers());
  copy.setFixedId(original.fixedId());
  copy.setClassId(original.classId());
  detail::setFlag(copy, detail::Flag::Adapter, detail::hasFlag(original, detail::Flag::Adapter));
}

}  // namespace

bool CloneMap::copies(const Object& resource) const {
  if (copies_.contains(&resource)) return true;
  switch (detail::kindOf(resource)) {
    case detail::Kind::Mesh:
      return options_.meshes;
    case detail::Kind::Material:
    case detail::Kind::Texture:
      return options_.materials || options_.images;
    case detail::Kind::Image:
      return options_.images;
    case detail::Kind::Switch:
      return options_.switches;
    default:
      return true;
  }
}

std::shared_ptr<Object> CloneMap::cloneObject(const Object& original) {
  if (std::shared_ptr<Object> known = copyOf(original)) return known;
  const bool outermost = unfinished_.empty();
  try {
    std::shared_ptr<Object> copy = copyAlone(original);
    if (detail::isGroup(original)) copyChildren(static_cast<const Node&>(original));
    if (outermost) {
      for (const Object* finished : unfinished_) copyOf(*finished)->relink(*this);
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
  std::shared_ptr<Object> copy = original.duplicate(*this);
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
    copyVariants(static_cast<const Node&>(original), static_cast<Node&>(*copy), *this);
    // A subclass's constructor may have added behaviours and children of its own.
    detachBehaviours(static_cast<Node&>(*copy));
    if (detail::isGroup(*copy)) static_cast<Group&>(*copy).clearChildren();
  }
  copies_.emplace(&original, Copy{detail::share(original), copy});
  return copy;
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
