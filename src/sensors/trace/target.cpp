// The triangle that a ray hits is found in floats, and in the mesh's own space. The distance is
// then worked out again in doubles, from that triangle's plane.

#include "sensors/trace/target.h"

#include <algorithm>
#include <cmath>

#include "scene/frame/draw_grouper.h"
#include "scene/frame/level_choice.h"
#include "scene/pick/probe.h"
#include "scene/resources/material_rules.h"

namespace coppice::detail {
namespace {

// Across a wider mesh, a float cannot place a ray to within a millimetre.
constexpr double widestMeshInFloats = 16'000;

/// At least the length of a box's diagonal, once these axes are applied.
double spanOf(const Mat3& axes, const Vec3& sides) {
  return glm::length(glm::abs(axes[0]) * sides.x + glm::abs(axes[1]) * sides.y +
                     glm::abs(axes[2]) * sides.z);
}

}  // namespace

Target::Target(const CastSetting& setting, std::uint32_t row) : setting_(&setting), row_(row) {
  const PlacementTable& table = setting.table;
  const std::uint32_t key = table.store().rows[row].key;
  const Batches::Batch& batch = table.batches()[batchOf(key)];
  item_ = &batch.key.item;
  if (item_->kind == Kind::LineSet || item_->kind == Kind::PointSet ||
      !isSeen(table.batches(), key, setting.options.layers) ||
      !isFinest(table.lods(), table.lods().requiredLevel(row)) || !takeMaterial(batch.key.style)) {
    return;
  }
  method_ = Method::Pick;
  if (item_->kind != Kind::Shape) return;
  const Mat4 worldFromLocal = table.store().packed[row].worldFromLocal();
  const TreeSource source = TreeSource::of(table, row);
  if (item_->pose == nullptr && source.flatRow == none &&
      spanOf(Mat3(worldFromLocal), batch.box.size()) > widestMeshInFloats) {
    return;
  }
  method_ = Method::Tree;
  takeTree(source, worldFromLocal);
}

// Returns whether any of it shows.
bool Target::takeMaterial(const Style& style) {
  if (setting_->options.ignoreAlpha) return true;
  if (1 - style.transparency <= faintestAlpha) return false;
  if (item_->material == nullptr) return true;
  const Coverage coverage(*item_);
  if (coverage.varies()) cutOut_ = coverage;
  return coverage.varies() || coverage.shows(1);
}

void Target::takeTree(const TreeSource& source, const Mat4& worldFromLocal) {
  const MeshTree* tree = setting_->trees.find(source);
  if (tree == nullptr) return;
  if (item_->pose != nullptr && item_->pose->state().mirrored) winding_ = -1;
  const Mat3 worldFromTree = source.flatRow == none ? Mat3(worldFromLocal) : Mat3(1);
  const double size = spanOf(worldFromTree, tree->bounds().size());
  const double slack = 2e-6 * size;
  const double least = setting_->options.minDistance;
  placed_ = {.tree = tree,
             .treeFromWorld = source.treeFromWorld,
             .position = Vec3(worldFromLocal[3]) + worldFromTree * tree->origin(),
             .center = worldFromTree * tree->bounds().center(),
             .radius = 0.51 * size,
             .slack = slack,
             .minDistance = least,
             .judgedBelow = cutOut_ ? 1e30 : least + slack,
             .front = cullsBackFaces(item_->material, item_->mesh().data()) ? winding_ : 0};
}

void Target::intersect(RayPacket& packet, Lanes rays, TreeRays& local) const {
  if (method_ == Method::Pick) intersectByPick(packet, rays);
  if (placed_.tree != nullptr) intersectByTree(packet, rays, local);
}

void Target::intersectByPick(RayPacket& packet, Lanes rays) const {
  const Mat4 worldFromLocal = setting_->table.store().packed[row_].worldFromLocal();
  forEachLane(rays, [&](std::uint32_t lane) {
    const Probe probe{
        .ray = {RayPacket::at(packet.origin, lane), RayPacket::at(packet.direction, lane)},
        .start = setting_->options.minDistance,
        .ignoresAlpha = setting_->options.ignoreAlpha};
    if (const auto hit = hitPiece(*item_, worldFromLocal, probe, packet.distance[lane])) {
      packet.offer(lane, hit->distance, row_, hit->element, hit->normal);
    }
  });
}

void Target::intersectByTree(RayPacket& packet, Lanes rays, TreeRays& local) const {
  for (Lanes hits = walkTree(packet, rays, placed_, *this, local); hits != 0;) {
    const std::uint32_t first = std::countr_zero(hits);
    const std::uint32_t slot = local.slot[first];
    const HitPlane plane = planeAt(slot);
    // Where a triangle has a run of rays, all of its rays go at once.
    const bool hasRun = first + 3 < RayPacket::size && local.slot[first + 3] == slot;
    Lanes some = hasRun ? hits & lanesEqualTo(local.slot, slot) : Lanes{1} << first;
    hits ^= some;
    if (hasRun)
      some = offerPlane(packet, some, plane, local.rough, tolerance(), placed_.minDistance);
    forEachLane(some, [&](std::uint32_t ray) {
      const double distance = exactDistance(packet, ray, plane, local.rough[ray]);
      if (distance < placed_.minDistance) return;
      packet.offer(ray, distance, row_, plane.triangle,
                   plane.normal != Vec3(0) ? plane.normal : -RayPacket::at(packet.direction, ray));
    });
  }
}

bool Target::accepts(const RayPacket& packet, std::uint32_t ray, std::uint32_t slot, double rough,
                     const Vec2& weights) const {
  if (rough < placed_.minDistance + 2 * placed_.slack &&
      exactDistance(packet, ray, planeAt(slot), rough) < placed_.minDistance) {
    return false;
  }
  return !cutOut_ || cutOut_->shows(item_->mesh().data(), placed_.tree->triangleAt(slot), weights);
}

// The normal is zero if the triangle has no area.
HitPlane Target::planeAt(std::uint32_t slot) const {
  const MeshTree& tree = *placed_.tree;
  const Vec3 corner = tree.cornerAt(slot, 0);
  const Vec3 inTree = glm::cross(tree.cornerAt(slot, 1) - corner, tree.cornerAt(slot, 2) - corner);
  const Vec3 inWorld = inTree * placed_.treeFromWorld;  // By the inverse transpose.
  const double length = glm::length(inWorld);
  const double scale = length > 0 ? winding_ / length : 0;
  return {placed_.position, inWorld * scale, glm::dot(inTree, corner) * scale, row_,
          tree.triangleAt(slot)};
}

// A ray that runs along the plane has no better distance than the rough one.
double Target::exactDistance(const RayPacket& packet, std::uint32_t ray, const HitPlane& plane,
                             double rough) const {
  const Vec3 origin = RayPacket::at(packet.origin, ray) - plane.position;
  const double exact = (plane.offset - glm::dot(plane.normal, origin)) /
                       glm::dot(plane.normal, RayPacket::at(packet.direction, ray));
  return std::abs(exact - rough) <= tolerance() ? exact : rough;
}

}  // namespace coppice::detail
