#include "scene/table/row_builder.h"

#include <algorithm>
#include <ranges>

#include "scene/graph.h"

namespace coppice::detail {
namespace {

void inheritFrom(const Node& node, Inherited& inherited) {
  if (Access::has(node, Flag::Tagged)) {
    inherited.style.layers &= node.layers();
    if (node.fixedId() != 0) inherited.fixedId = node.fixedId();
  }
  switch (Access::kind(node)) {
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

bool mayBeFixture(Kind kind) {
  return kind == Kind::Light || kind == Kind::Fog || kind == Kind::BoundsGroup;
}

}  // namespace

const Edge* foldedEdgeOf(const Node& group) {
  if (!Access::has(group, Flag::HasFoldedChild)) return nullptr;
  return &*std::ranges::find(edgesOf(group), true, &Edge::folded);
}

void RowBuilder::expand(std::uint32_t parent, const Node& node, std::uint32_t slot) {
  if (!isShown(node)) return;
  if (parent != none && store_.rows[parent].branch == none) {
    store_.addBranch(parent, inheritedAt(parent));
    store_.markMoved(parent);
  }
  store_.markMoved(makeRow({&node, parent, slot, false}));
  while (!tasks_.empty()) {
    const Task task = tasks_.back();
    tasks_.pop_back();
    makeRow(task);
  }
}

void RowBuilder::drop(std::uint32_t top) {
  lods_.changedBehind(lods_.gateAbove(top));
  store_.removeSubtree(top, [&](std::uint32_t row) {
    unbind(row);
    lods_.leave(row);
    const Kind kind = Access::kind(*store_.rows[row].node);
    if (kind == Kind::Instances) entryRows_.erase(row);
    if (mayBeFixture(kind)) fixtureRevision_ += fixtures_.erase(row);
  });
}

void RowBuilder::unsettle(std::uint32_t row) {
  if (store_.rows[row].key == Row::unsettled) return;
  unbind(row);
  lods_.changedBehind(lods_.gateOf(row));
  unsettled_.push_back(row);
  store_.rows[row].key = Row::unsettled;
}

std::span<const std::uint32_t> RowBuilder::settle() {
  settled_.clear();
  for (const std::uint32_t row : unsettled_) {
    if (store_.rows[row].key != Row::unsettled) continue;  // Dropped since.
    store_.rows[row].key = none;
    if (const Edge* edge = foldedEdgeOf(*store_.rows[row].node)) {
      bindFolded(row, *edge->child, inheritedAt(row));
    }
    if (store_.rows[row].draws()) settled_.push_back(row);
  }
  unsettled_.clear();
  return settled_;
}

void RowBuilder::clear() {
  tasks_.clear();
  unsettled_.clear();
  entryRows_.clear();
  fixtures_.clear();
  screenLabels_.clear();
  ++fixtureRevision_;
}

Inherited RowBuilder::inheritedAt(std::uint32_t row) const {
  const Row& own = store_.rows[row];
  Inherited inherited;
  if (own.parent != none) inherited = store_.inherited[store_.rows[own.parent].branch];
  inheritFrom(*own.node, inherited);
  return inherited;
}

std::uint32_t RowBuilder::makeRow(const Task& task) {
  const Node& node = *task.node;
  const std::uint32_t row = store_.add(task.parent, node, task.source, task.isEntry);
  const Inherited inherited = inheritedAt(row);
  const Kind kind = Access::kind(node);
  if (kind == Kind::Lod) ensureBranch(row, inherited);
  if (kind == Kind::Lod || lods_.any()) lods_.enter(row, inherited.inHud);
  if (kind == Kind::Instances && !task.isEntry) {
    entryRows_[row].resize(copiesOf(node));
    queueEntries(row, copiesOf(node), inherited);
  } else if (isGroup(node)) {
    if (task.isEntry) entryRows_[task.parent][task.source] = row;
    queueChildren(row, inherited);
  } else if (isDrawable(node)) {
    bindLeaf(row, static_cast<const Drawable&>(node), inherited);
  } else if (kind == Kind::CustomNode) {
    const auto& custom = static_cast<const CustomNode&>(node);
    if (task.isEntry) {
      std::uint32_t noHint = none;
      bind(row, Piece::of(custom, task.source), inherited, noHint);
    } else {
      queueEntries(row, Access::items(custom).size(), inherited);
    }
  }
  if (mayBeFixture(kind) && !inherited.inHud && (isGroup(node) || !inherited.instanced)) {
    ensureBranch(row, inherited);
    addFixture(row);
  }
  return row;
}

// Tasks are queued backwards, so that rows are made, and numbered, in depth-first order.
void RowBuilder::queueEntries(std::uint32_t row, std::size_t count, const Inherited& inherited) {
  ensureBranch(row, inherited);
  for (auto entry = static_cast<std::uint32_t>(count); entry-- > 0;) {
    tasks_.push_back({store_.rows[row].node, row, entry, true});
  }
}

void RowBuilder::queueChildren(std::uint32_t row, const Inherited& inherited) {
  for (const Edge& edge : edgesOf(*store_.rows[row].node) | std::views::reverse) {
    if (edge.folded) {
      bindFolded(row, *edge.child, inherited);
    } else if (isShown(*edge.child) && linkOf(*edge.child, edge.slot).pending == 0) {
      ensureBranch(row, inherited);
      tasks_.push_back({edge.child.get(), row, edge.slot, false});
    }
  }
}

void RowBuilder::bindLeaf(std::uint32_t row, const Drawable& leaf, const Inherited& inherited) {
  bind(row, Piece::of(leaf), inherited, Access::lastBatch(leaf));
}

void RowBuilder::bindFolded(std::uint32_t row, const Node& leaf, Inherited inherited) {
  if (!isShown(leaf)) return;
  inheritFrom(leaf, inherited);
  bindLeaf(row, static_cast<const Drawable&>(leaf), inherited);
}

void RowBuilder::bind(std::uint32_t row, const Piece& piece, const Inherited& inherited,
                      std::uint32_t& hint) {
  const std::uint32_t batch = batches_.acquire({piece, inherited.style}, hint);
  if (batch == none) return;
  store_.rows[row].key = keyOf(batch, Facing::Normal);
  store_.packed[row].fixedId = inherited.fixedId;
  greatestFixedId_ = std::max(greatestFixedId_, inherited.fixedId);
  if (inherited.inHud) {
    store_.rows[row].slot = Row::unindexed;
    addFixture(row);
  } else if (piece.isScreenLabel()) {
    store_.rows[row].slot = Row::unindexed;
    screenLabels_.insert(row);
  }
}

void RowBuilder::unbind(std::uint32_t row) {
  Row& own = store_.rows[row];
  if (!own.draws()) return;
  batches_.release(batchOf(own.key));
  if (own.indexed()) {
    index_.remove(own.slot);
  } else {
    screenLabels_.erase(row);
    fixtureRevision_ += fixtures_.erase(row);
  }
  own.key = none;
  own.slot = none;
}

void RowBuilder::addFixture(std::uint32_t row) {
  fixtures_.insert(row);
  ++fixtureRevision_;
}

void RowBuilder::ensureBranch(std::uint32_t row, const Inherited& inherited) {
  if (store_.rows[row].branch == none) store_.addBranch(row, inherited);
}

}  // namespace coppice::detail
