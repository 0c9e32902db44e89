#include <algorithm>
#include <cmath>

#include "coppice/scene/transform.h"

#include "scene/graph.h"
#include "scene/table/place_rows.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/table/place_rows_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::HWY_NAMESPACE {

// Four doubles: one column of a matrix, or a point.
#if HWY_MAX_BYTES >= 32 && !HWY_HAVE_SCALABLE
namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::FixedTag<double, 4>;
using Singles = hn::FixedTag<float, 4>;
using Column = hn::Vec<Doubles>;

HWY_INLINE Column load(const Vec4& vector) { return hn::LoadU(Doubles(), &vector.x); }
HWY_INLINE Column splat(double value) { return hn::Set(Doubles(), value); }
HWY_INLINE Column magnitude(Column column) { return hn::Abs(column); }
HWY_INLINE double total(Column column) { return hn::GetLane(hn::SumOfLanes(Doubles(), column)); }
HWY_INLINE void store(Column column, Vec4& vector) { hn::StoreU(column, Doubles(), &vector.x); }
HWY_INLINE Vec4f narrowed(Column column) {
  Vec4f vector;
  hn::StoreU(hn::DemoteTo(Singles(), column), Singles(), &vector.x);
  return vector;
}
#else
using Column = Vec4;

HWY_INLINE Column load(const Vec4& vector) { return vector; }
HWY_INLINE Column splat(double value) { return Column(value); }
HWY_INLINE Column magnitude(Column column) { return glm::abs(column); }
HWY_INLINE double total(Column column) { return column.x + column.y + column.z + column.w; }
HWY_INLINE void store(Column column, Vec4& vector) { vector = column; }
HWY_INLINE Vec4f narrowed(Column column) { return column; }
#endif

struct Columns {
  Column x, y, z, position;
};

HWY_INLINE Columns columnsOf(const Mat4& matrix) {
  return {load(matrix[0]), load(matrix[1]), load(matrix[2]), load(matrix[3])};
}

HWY_INLINE Column turned(const Columns& matrix, const Vec3& vector) {
  return matrix.x * splat(vector.x) + matrix.y * splat(vector.y) + matrix.z * splat(vector.z);
}

HWY_INLINE void store(const Columns& columns, Mat4& matrix) {
  store(columns.x, matrix[0]);
  store(columns.y, matrix[1]);
  store(columns.z, matrix[2]);
  store(columns.position, matrix[3]);
}

// Everything but the plain transform, kept out of the hot loop.
HWY_NOINLINE Mat4 worldOfOtherRow(const RowStore& table, std::uint32_t row) {
  const Row& own = table.rows[row];
  const Kind kind = Access::kind(*own.node);
  if (own.parent == none || kind == Kind::ViewportOverlay) return Mat4(1);
  const Mat4& parent = table.worlds[table.rows[own.parent].branch];
  if (kind == Kind::Transform || kind == Kind::AffineTransform) {
    return parent * localMatrix(*own.node);
  }
  const RowLinks& links = table.links[row];
  if (links.isEntry == 0) return parent;
  if (kind == Kind::Instances) return parent * entryMatrix(*own.node, links.source);
  const auto& custom = static_cast<const CustomNode&>(*own.node);
  return parent * Access::items(custom)[links.source].nodeFromMesh;
}

HWY_INLINE Columns worldOfRow(const RowStore& table, std::uint32_t row) {
  const Row& own = table.rows[row];
  if (Access::kind(*own.node) != Kind::Transform || Access::has(*own.node, Flag::Stretched)) {
    return columnsOf(worldOfOtherRow(table, row));
  }
  const auto& node = static_cast<const Transform&>(*own.node);
  const Columns parent = columnsOf(table.worlds[table.rows[own.parent].branch]);
  const Mat3 rotation = glm::mat3_cast(node.rotation());
  const Column scale = splat(Access::uniformScale(node));
  return {turned(parent, rotation[0]) * scale, turned(parent, rotation[1]) * scale,
          turned(parent, rotation[2]) * scale,
          turned(parent, node.translation()) + parent.position};
}

// The box is padded to cover its own rounding, and that of the tests against it.
HWY_INLINE ClusterIndex::Entry entryOf(const UpdateTables& tables, std::uint32_t row,
                                       const Columns& world, const Mat4& matrix) {
  const std::uint32_t number = batchOf(tables.store.rows[row].key);
  const Batches::Batch& batch = tables.batches[number];
  const Columns size{magnitude(world.x), magnitude(world.y), magnitude(world.z), world.position};
  const Column center =
      turned(world, batch.center) + (world.position - load(tables.index.originPoint()));
  const Column extent = turned(size, batch.extent);
  const double reach = total(magnitude(center) + extent);
  if (std::isnan(reach) || reach > 1e30) {
    return {Vec3f(0), row, Vec3f(0), keyOf(number, Facing::Collapsed)};
  }

  const double volume = glm::dot(glm::cross(Vec3(matrix[0]), Vec3(matrix[1])), Vec3(matrix[2]));
  Facing facing = volume < 0 ? Facing::Mirrored : Facing::Normal;
  if (volume == 0 && total(size.x + size.y + size.z) == 0) facing = Facing::Collapsed;
  return {narrowed(center), row, narrowed(extent + splat(reach * 5e-7)), keyOf(number, facing)};
}

HWY_INLINE void placeRow(const UpdateTables& tables, std::uint32_t row, UpdateShare& share) {
  Row& own = tables.store.rows[row];
  const Columns world = worldOfRow(tables.store, row);
  Mat4 unkept;
  Mat4& matrix = own.branch != none ? tables.store.worlds[own.branch] : unkept;
  store(world, matrix);
  if (!own.draws()) return;
  PackedPlacement& packed = tables.store.packed[row];
  packed.axes = {narrowed(world.x), narrowed(world.y), narrowed(world.z)};
  packed.setPosition(matrix[3]);

  const ClusterIndex::Entry entry = entryOf(tables, row, world, matrix);
  if (own.indexed()) {
    if (entry.key != own.key) tables.index.setKey(own.slot, entry.key);
    const std::uint32_t cluster = own.slot / Cluster::lanes;
    if (!tables.index.move(own.slot, entry.center, entry.extent) &&
        (share.outgrown.empty() || share.outgrown.back() != cluster)) {
      share.outgrown.push_back(cluster);
    }
  } else if (own.slot == none) {
    own.slot = Row::arriving;
    share.arriving.push_back(row);
  }
  if (entry.key != own.key) own.key = entry.key;
}

HWY_INLINE void prefetchRow(const UpdateTables& tables, std::uint32_t row) {
  const Row& own = tables.store.rows[row];
  prefetchRange(own.node, sizeof(Transform));
  prefetch(&tables.store.packed[row]);
  if (own.branch != none) prefetchRange(&tables.store.worlds[own.branch], sizeof(Mat4));
  if (own.indexed()) tables.index.prefetchSlot(own.slot);
}

HWY_INLINE void prefetchTop(const UpdateTables& tables, std::uint32_t row) {
  const Row& own = tables.store.rows[row];
  prefetchRow(tables, row);
  if (own.parent != none) {
    prefetchRange(&tables.store.worlds[tables.store.rows[own.parent].branch], sizeof(Mat4));
  }
}

HWY_INLINE void placeSubtree(const UpdateTables& tables, std::uint32_t top, bool descend,
                             UpdateShare& share) {
  constexpr std::size_t rowsPerTop = 4096;
  const RowStore& store = tables.store;
  const auto lastRow = static_cast<std::uint32_t>(store.rows.size() - 1);
  RowRun run{top, 0};
  std::size_t count = 0;
  std::uint32_t row = top;
  for (; row != none && count < rowsPerTop; ++count) {
    if (row != run.first + run.count) {
      share.written.push_back(std::exchange(run, {row, 0}));
      ++share.jumps;
    }
    ++run.count;
    // Rows are mostly in depth-first order, so one a little ahead in memory is soon due.
    if (count > 0) prefetchRow(tables, std::min(row + 12, lastRow));
    placeRow(tables, row, share);
    row = store.nextInSubtree(row, top, descend);
  }
  for (; row != none; row = store.nextInSubtree(row, top, false)) share.deferred.push_back(row);
  appendRun(share.written, run);
  share.rowCount += count;
}

void placeRowsOnTarget(const UpdateTables& tables, UpdateShare& share, bool descend) {
  constexpr std::size_t lookAhead = 8;
  for (std::size_t index = 0; index < share.tops.size(); ++index) {
    if (index + lookAhead < share.tops.size()) prefetchTop(tables, share.tops[index + lookAhead]);
    placeSubtree(tables, share.tops[index], descend, share);
  }
}

void measureRowsOnTarget(const UpdateTables& tables, std::span<const std::uint32_t> rows,
                         std::span<ClusterIndex::Entry> entries) {
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Mat4 world = tables.store.packed[rows[index]].worldFromLocal();
    entries[index] = entryOf(tables, rows[index], columnsOf(world), world);
    entries[index].key = tables.store.rows[rows[index]].key;
  }
}

}  // namespace coppice::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail {

HWY_EXPORT(placeRowsOnTarget);
HWY_EXPORT(measureRowsOnTarget);

void placeRows(const UpdateTables& tables, UpdateShare& share, bool descend) {
  HWY_DYNAMIC_DISPATCH(placeRowsOnTarget)(tables, share, descend);
}

void measureRows(const UpdateTables& tables, std::span<const std::uint32_t> rows,
                 std::span<ClusterIndex::Entry> entries) {
  HWY_DYNAMIC_DISPATCH(measureRowsOnTarget)(tables, rows, entries);
}

}  // namespace coppice::detail
#endif
