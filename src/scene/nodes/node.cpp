#include "coppice/scene/node.h"

#include "scene/graph.h"
#include "scene/table/placement_table.h"

namespace coppice {

using detail::Access;
using detail::Flag;

bool Node::visible() const { return !Access::has(*this, Flag::Invisible); }

void Node::setVisible(bool visible) {
  if (visible == this->visible()) return;
  Access::set(*this, Flag::Invisible, !visible);
  detail::placeAnew(*this, Actions::Modified);
}

bool Node::enabled() const { return !Access::has(*this, Flag::Disabled); }

void Node::setEnabled(bool enabled) {
  if (enabled == this->enabled()) return;
  Access::set(*this, Flag::Disabled, !enabled);
  detail::placeAnew(*this, Actions::Modified);
}

Layers Node::layers() const {
  return Access::has(*this, Flag::Tagged) ? Access::extrasIfAny(*this)->layers : allLayers;
}

void Node::setLayers(Layers layers) {
  if (layers == this->layers()) return;
  Access::extras(*this).layers = layers;
  Access::set(*this, Flag::Tagged);
  detail::placeAnew(*this, Actions::AppearanceModified);
}

std::uint32_t Node::fixedId() const {
  return Access::has(*this, Flag::Tagged) ? Access::extrasIfAny(*this)->fixedId : 0;
}

void Node::setFixedId(std::uint32_t id) {
  if (id >= std::uint32_t{1} << 31) throw UsageError("a fixed id must be below 2^31");
  if (id == fixedId()) return;
  Access::extras(*this).fixedId = id;
  Access::set(*this, Flag::Tagged);
  detail::placeAnew(*this, Actions::AppearanceModified);
}

std::vector<std::shared_ptr<Group>> Node::parents() const {
  std::vector<std::shared_ptr<Group>> parents;
  for (const detail::Link& link : Access::links(*this).all()) {
    if (link.owner != nullptr) parents.push_back(detail::share(*static_cast<Group*>(link.owner)));
  }
  return parents;
}

void Node::detach() {
  const std::shared_ptr<Node> keepAlive = detail::share(*this);
  for (std::uint32_t slot = 0; slot < Access::links(*this).all().size(); ++slot) {
    if (auto* parent = static_cast<Group*>(detail::linkOf(*this, slot).owner)) {
      parent->removeChildAt(detail::indexOfEdge(*this, slot));
    }
  }
}

Scene* Node::scene() const { return table_ != nullptr ? &table_->scene() : nullptr; }

}  // namespace coppice
