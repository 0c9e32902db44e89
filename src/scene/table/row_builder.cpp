#include "scene/table/row_builder.h"

#include <algorithm>

#include "scene/nodes/placements.h"

namespace coppice::detail {
namespace {

void inheritFrom(const Node& node, Inherited& inherited) {
  if (hasFlag(node, Flag::HasLayersOrId)) {
    inherited.style.layers &= node.layers();
    if (node.fixedId() != 0) inherited.fixedId = node.fixedId();
  }
  switch (kindOf(node)) {
    case Kind::Instances:
      inherited.instanced = true;
      break;
    case Kind::HighlightGroup:
      inherited.style.outline = static_cast<const HighlightGroup&>(node).stroke();
      break;
    case Kind::TransparentGroup:
      inherited.style.transparency = std::max(
          inherited.style.transparency, static_cast<const TransparentGroup&>(node).transparency());
      break;
    case Kind::Overlay:
      inherited.style.overlay = true;
      break;
    case Kind::ViewportOverlay:
      inherited.inHud = true;
      break;
    default:
      break;
  }
}

// Most rows are of such groups, which hand down what they inherit as it is.
bool isPlainGroup(const Node& node) {
  return kindOf(node) <= Kind::AffineTransform && !hasFlag(node, Flag::HasLayersOrId);
}

bool isUnbounded(Kind kind) {
  return kind == Kind::Light || kind == Kind::Fog || kind == Kind::Sky || kind == Kind::Effects ||
         kind == Kind::BoundsGroup;
}

}  // namespace

void RowBuilder::expand(std::uint32_t parent, const Node& node, std::uint32_t slot) {
  if (!isShown(node)) return;
  if (parent != none && store_.rows[parent].branch == none) {
    store_.addBranch(parent, inheritedAt(parent));
    store_.dirty.mark(parent);
  }
  store_.dirty.mark(makeRow(parent, node, slot, false));
  makeRowsBelow();
}

// Depth first, so that they are numbered in the order in which updates visit them.
void RowBuilder::makeRowsBelow() {
  constexpr std::uint32_t lookAhead = 12;
  while (!open_.empty()) {
    Cursor& cursor = open_.back();
    const std::uint32_t parent = cursor.row;
    const std::uint32_t index = cursor.next++;
    const Edge* const edges = cursor.edges;
    if (edges != nullptr && index + lookAhead < cursor.end) {
      prefetchChildren({edges + index + lookAhead, 1});
    }
    if (cursor.next == cursor.end) open_.pop_back();

    if (edges == nullptr) {
      makeRow(parent, *store_.rows[parent].node, index, true);
    } else if (const Edge& edge = edges[index]; !edge.folded && isShown(*edge.child) &&
                                                linkOf(*edge.child, edge.slot).pending == 0) {
      if (store_.rows[parent].branch == none) store_.addBranch(parent, inheritedAt(parent));
      makeRow(parent, *edge.child, edge.slot, false);
    }
  }
}

void RowBuilder::drop(std::uint32_t top) {
  lods_.invalidateBounds(lods_.requiredLevelAbove(top));
  store_.removeSubtree(top, [&](std::uint32_t row) {
    unbind(row);
    lods_.leave(row);
    const Kind kind = kindOf(*store_.rows[row].node);
    if (kind == Kind::Instances) entryRows_.erase(row);
    if (isUnbounded(kind)) unboundedRevision_ += unbounded_.erase(row);
  });
}

void RowBuilder::markForRebinding(std::uint32_t row) {
  if (store_.rows[row].key == Row::rebinding) return;
  unbind(row);
  lods_.invalidateBounds(lods_.requiredLevel(row));
  toRebind_.push_back(row);
  store_.rows[row].key = Row::rebinding;
}

std::span<const std::uint32_t> RowBuilder::rebind() {
  rebound_.clear();
  for (const std::uint32_t row : toRebind_) {
    if (store_.rows[row].key != Row::rebinding) continue;  // Dropped since.
    store_.rows[row].key = none;
    if (const Edge* edge = foldedEdgeOf(*store_.rows[row].node)) {
      bindFolded(row, *edge->child, inheritedAt(row));
    }
    if (store_.rows[row].draws()) rebound_.push_back(row);
  }
  toRebind_.clear();
  return rebound_;
}

void RowBuilder::clear() {
  open_.clear();
  toRebind_.clear();
  entryRows_.clear();
  unbounded_.clear();
  screenLabels_.clear();
  ++unboundedRevision_;
}

Inherited RowBuilder::inheritedAt(std::uint32_t row) const {
  const Row& own = store_.rows[row];
  Inherited inherited;
  if (own.parent != none) inherited = store_.inherited[store_.rows[own.parent].branch];
  inheritFrom(*own.node, inherited);
  return inherited;
}

std::uint32_t RowBuilder::makeRow(std::uint32_t parent, const Node& node, std::uint32_t source,
                                  bool isEntry) {
  const std::uint32_t row = store_.add(parent, node, source, isEntry);
  if (parent == none || !isPlainGroup(node)) {
    fillOtherRow(row);
    return row;
  }
  const Inherited& inherited = store_.inherited[store_.rows[parent].branch];
  if (lods_.any()) lods_.enter(row, inherited.inHud);
  openGroup(row, node, inherited);
  return row;
}

void RowBuilder::fillOtherRow(std::uint32_t row) {
  const Node& node = *store_.rows[row].node;
  const bool isEntry = store_.links[row].isEntry != 0;
  const std::uint32_t source = store_.links[row].source;
  const Inherited inherited = inheritedAt(row);
  const Kind kind = kindOf(node);
  if (kind == Kind::Lod) ensureBranch(row, inherited);
  if (kind == Kind::Lod || lods_.any()) lods_.enter(row, inherited.inHud);
  if (kind == Kind::Instances && !isEntry) {
    entryRows_[row].resize(copiesOf(node));
    openEntries(row, copiesOf(node), inherited);
  } else if (isGroup(node)) {
    if (isEntry) entryRows_[store_.rows[row].parent][source] = row;
    openGroup(row, node, inherited);
  } else if (isDrawable(node)) {
    bindLeaf(row, static_cast<const Drawable&>(node), inherited);
  } else if (kind == Kind::CustomNode) {
    const auto& custom = static_cast<const CustomNode&>(node);
    if (isEntry) {
      std::uint32_t noHint = none;
      bind(row, DrawItem::of(custom, source), inherited, noHint);
    } else {
      openEntries(row, itemsOf(custom).size(), inherited);
    }
  }
  if (isUnbounded(kind) && !inherited.inHud && (isGroup(node) || !inherited.instanced)) {
    ensureBranch(row, inherited);
    addUnbounded(row);
  }
}

void RowBuilder::openEntries(std::uint32_t row, std::size_t count, const Inherited& inherited) {
  ensureBranch(row, inherited);
  if (count > 0) open_.push_back({nullptr, row, 0, static_cast<std::uint32_t>(count)});
}

inline void RowBuilder::openGroup(std::uint32_t row, const Node& group,
                                  const Inherited& inherited) {
  const Edge* folded = foldedEdgeOf(group);
  if (folded != nullptr) bindFolded(row, *folded->child, inherited);
  const std::span<const Edge> edges = edgesOf(group);
  if (edges.size() == (folded != nullptr ? 1 : 0)) return;
  prefetchChildren(firstEdgesOf(group));
  open_.push_back({edges.data(), row, 0, static_cast<std::uint32_t>(edges.size())});
}

inline void RowBuilder::bindLeaf(std::uint32_t row, const Drawable& leaf,
                                 const Inherited& inherited) {
  bind(row, DrawItem::of(leaf), inherited, NodeAccess::lastBatch(leaf));
}

inline void RowBuilder::bindFolded(std::uint32_t row, const Node& leaf,
                                   const Inherited& inherited) {
  if (!isShown(leaf)) return;
  if (hasFlag(leaf, Flag::HasLayersOrId)) {
    Inherited own = inherited;
    inheritFrom(leaf, own);
    bindLeaf(row, static_cast<const Drawable&>(leaf), own);
  } else {
    bindLeaf(row, static_cast<const Drawable&>(leaf), inherited);
  }
}

inline void RowBuilder::bind(std::uint32_t row, const DrawItem& item, const Inherited& inherited,
                             std::uint32_t& hint) {
  const std::uint32_t batch = batches_.acquire(item, inherited.style, hint);
  if (batch == none) return;
  store_.rows[row].key = keyOf(batch, Facing::Normal);
  if (inherited.fixedId != 0) {
    store_.packed[row].fixedId = inherited.fixedId;
    greatestFixedId_ = std::max(greatestFixedId_, inherited.fixedId);
  }
  if (inherited.inHud || item.isScreenLabel()) listUnindexed(row, inherited.inHud);
}

void RowBuilder::listUnindexed(std::uint32_t row, bool inHud) {
  store_.rows[row].slot = Row::unindexed;
  if (inHud) {
    addUnbounded(row);
  } else {
    screenLabels_.insert(row);
  }
}

inline void RowBuilder::unbind(std::uint32_t row) {
  Row& own = store_.rows[row];
  if (!own.draws()) return;
  batches_.release(batchOf(own.key));
  if (own.indexed()) {
    index_.remove(own.slot);
  } else {
    screenLabels_.erase(row);
    unboundedRevision_ += unbounded_.erase(row);
  }
  own.key = none;
  own.slot = none;
  if (greatestFixedId_ != 0) store_.packed[row].fixedId = 0;
}

void RowBuilder::addUnbounded(std::uint32_t row) {
  unbounded_.insert(row);
  ++unboundedRevision_;
}

void RowBuilder::ensureBranch(std::uint32_t row, const Inherited& inherited) {
  if (store_.rows[row].branch == none) store_.addBranch(row, inherited);
}

}  // namespace coppice::detail
