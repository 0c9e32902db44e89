#include "render/truth/motion.h"

#include "core/math/random.h"

namespace coppice::detail::render {
namespace {

using Identity = SceneSnapshot::Identity;

/// `source` is the slot of the edge to the node, or the entry.
Identity identityBelow(const Identity& above, const Node& node, std::uint32_t source,
                       bool isEntry) {
  const std::uint64_t own = mixWord(reinterpret_cast<std::uintptr_t>(&node));
  const auto after = [&](std::uint64_t before) { return mixWord(mixWord(before ^ own) + source); };
  return {after(above.path), !isEntry && pathCountOf(node) == 1 ? own : after(above.tail)};
}

SceneSnapshot::Geometry geometryOf(const DrawItem& item) {
  SceneSnapshot::Geometry geometry{item.kind, item.isScreenLabel()};
  if (item.kind == Kind::Shape) {
    geometry.positions = item.mesh().data().positions;
    geometry.triangles = item.mesh().data().triangles;
  } else if (item.kind == Kind::LineSet) {
    geometry.positions = item.lines().positions();
    geometry.segments = item.lines().segments();
  } else if (item.kind == Kind::PointSet) {
    geometry.positions = item.points().positions();
  }
  if (item.pose != nullptr) {
    geometry.deformer = deformerOf(item.mesh());
    geometry.deformation = item.pose->state().deformation;
  }
  return geometry;
}

}  // namespace

SceneSnapshot::SceneSnapshot(const PlacementTable& table) : scene(table.identity()) {
  const RowStore& store = table.store();
  const std::span packed = std::span(store.packed).first(store.rows.size());
  placements.assign(packed.begin(), packed.end());
  identities.resize(store.rows.size());
  std::vector<Identity> ofBranches(store.worlds.size());
  std::vector<std::uint32_t> ofBatches(table.batches().size(), none);
  const Node* lastHeld = nullptr;
  const auto hold = [&](const Node& node) {
    if (std::exchange(lastHeld, &node) != &node) hashed.push_back(node.weak_from_this());
  };

  for (std::uint32_t row = store.rows.empty() ? none : 0; row != none;
       row = store.nextInSubtree(row, 0, true)) {
    const Row& own = store.rows[row];
    const bool isEntry = store.links[row].isEntry != 0;
    const Identity above = row != 0 ? ofBranches[store.rows[own.parent].branch] : Identity();
    Identity identity = identityBelow(above, *own.node, store.links[row].source, isEntry);
    if (!isEntry) hold(*own.node);
    if (own.branch != none) ofBranches[own.branch] = identity;
    if (!own.draws()) continue;
    if (const Edge* edge = foldedEdgeOf(*own.node)) {
      identity = identityBelow(identity, *edge->child, edge->slot, false);
      hold(*edge->child);
    }
    std::uint32_t& geometry = ofBatches[batchOf(own.key)];
    if (geometry == none) {
      geometry = static_cast<std::uint32_t>(geometries.size());
      geometries.push_back(geometryOf(table.batches()[batchOf(own.key)].key.item));
    }
    identity.geometry = geometry;
    identities[row] = identity;
  }
}

}  // namespace coppice::detail::render
