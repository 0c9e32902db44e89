#include "render/truth/motion.h"

#include <algorithm>

#include "coppice/core/parallel.h"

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

SceneSnapshot::Structure structureOf(const RowStore& store) {
  SceneSnapshot::Structure structure{std::vector<Identity>(store.rows.size()), {}};
  std::vector<Identity> ofBranches(store.worlds.size());
  const Node* lastHeld = nullptr;
  const auto hold = [&](const Node& node) {
    if (std::exchange(lastHeld, &node) != &node) structure.hashed.push_back(node.weak_from_this());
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
    identity.batch = batchOf(own.key);
    structure.identities[row] = identity;
  }
  return structure;
}

}  // namespace

std::shared_ptr<const SceneSnapshot> SnapshotTaker::take(const PlacementTable& table) {
  const Batches& batches = table.batches();
  std::vector<RowRun> changed;
  const bool continues = last_.structure && last_.scene == table.identity() &&
                         table.changes().since(logPosition_, changed);
  SceneSnapshot next = continues ? last_ : SceneSnapshot{table.identity()};
  if (!continues || batchesRevision_ != batches.revision()) {
    next.structure = std::make_shared<SceneSnapshot::Structure>(structureOf(table.store()));
  }

  constexpr std::size_t chunkRows = SceneSnapshot::chunkRows;
  const std::span<const PackedPlacement> packed = table.store().packed;
  next.chunks.resize((table.store().rows.size() + chunkRows - 1) / chunkRows);
  for (const auto [first, count] : changed) {
    const std::size_t end =
        std::min((first + count + chunkRows - 1) / chunkRows, next.chunks.size());
    for (std::size_t chunk = first / chunkRows; chunk < end; ++chunk) next.chunks[chunk] = nullptr;
  }
  parallelFor(next.chunks.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t chunk = begin; chunk < end; ++chunk) {
      if (next.chunks[chunk]) continue;
      const auto rows = packed.subspan(chunk * chunkRows);
      next.chunks[chunk] = std::make_shared<SceneSnapshot::Chunk>(
          rows.begin(), rows.begin() + std::min<std::ptrdiff_t>(std::ssize(rows), chunkRows));
    }
  });
  last_ = next;
  batchesRevision_ = batches.revision();
  logPosition_ = table.changes().position();

  next.geometries.resize(batches.size());
  for (std::uint32_t batch = 0; batch < batches.size(); ++batch) {
    if (batches[batch].users > 0) next.geometries[batch] = geometryOf(batches[batch].key.item);
  }
  return std::make_shared<SceneSnapshot>(std::move(next));
}

}  // namespace coppice::detail::render
