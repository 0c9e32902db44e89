#include "coppice/scene/node.h"

#include "scene/graph/observer.h"

namespace coppice {

using detail::Flag;

bool Node::visible() const { return !hasFlag(*this, Flag::Invisible); }

void Node::setVisible(bool visible) {
  if (visible == this->visible()) return;
  setFlag(*this, Flag::Invisible, !visible);
  detail::rebuildRows(*this, Actions::Modified);
}

bool Node::enabled() const { return !hasFlag(*this, Flag::Disabled); }

void Node::setEnabled(bool enabled) {
  if (enabled == this->enabled()) return;
  setFlag(*this, Flag::Disabled, !enabled);
  detail::rebuildRows(*this, Actions::Modified);
}

Layers Node::layers() const {
  return hasFlag(*this, Flag::HasLayersOrId) ? detail::extrasOf(*this)->layers : allLayers;
}

void Node::setLayers(Layers layers) {
  if (layers == this->layers()) return;
  detail::ensureExtras(*this).layers = layers;
  setFlag(*this, Flag::HasLayersOrId);
  detail::rebuildRows(*this, Actions::AppearanceModified);
}

std::uint32_t Node::fixedId() const {
  return hasFlag(*this, Flag::HasLayersOrId) ? detail::extrasOf(*this)->fixedId : 0;
}

void Node::setFixedId(std::uint32_t id) {
  if (id >= std::uint32_t{1} << 31) throw UsageError("a fixed id must be below 2^31");
  if (id == fixedId()) return;
  detail::ensureExtras(*this).fixedId = id;
  setFlag(*this, Flag::HasLayersOrId);
  detail::rebuildRows(*this, Actions::AppearanceModified);
}

std::uint32_t Node::classId() const {
  const detail::Extras* extras = detail::extrasOf(*this);
  return extras != nullptr ? extras->classId : 0;
}

void Node::setClassId(std::uint32_t id) {
  if (id >= std::uint32_t{1} << 31) throw UsageError("a class id must be below 2^31");
  if (id != classId()) assign(detail::ensureExtras(*this).classId, id);
}

std::vector<std::shared_ptr<Group>> Node::parents() const {
  std::vector<std::shared_ptr<Group>> parents;
  for (const detail::Link& link : detail::linksOf(*this).all()) {
    if (link.owner != nullptr) parents.push_back(detail::share(*static_cast<Group*>(link.owner)));
  }
  return parents;
}

void Node::detach() {
  const std::shared_ptr<Node> keepAlive = detail::share(*this);
  for (std::uint32_t slot = 0; slot < detail::linksOf(*this).all().size(); ++slot) {
    if (auto* parent = static_cast<Group*>(detail::linkOf(*this, slot).owner)) {
      parent->removeChildAt(detail::indexOfEdge(*this, slot));
    }
  }
}

std::span<const std::shared_ptr<Behaviour>> Node::behaviours() const {
  if (detail::scheduleFlagsOf(*this) == 0 || detail::extrasOf(*this) == nullptr) return {};
  return detail::extrasOf(*this)->attachments.behaviours;
}

Scene* Node::scene() const { return observer_ != nullptr ? &observer_->scene() : nullptr; }

}  // namespace coppice
