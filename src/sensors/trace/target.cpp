// Embree finds the triangle that a ray hits, in floats and in the mesh's own space. The distance is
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
constexpr double widestEmbreeMesh = 16'000;

/// At least the length of a box's diagonal, once these axes are applied.
double spanOf(const Mat3& axes, const Vec3& sides) {
  return glm::length(glm::abs(axes[0]) * sides.x + glm::abs(axes[1]) * sides.y +
                     glm::abs(axes[2]) * sides.z);
}

/// Whether the rays run much the same way from much the same place, judged by two of them.
bool areCoherent(const RayPacket& packet, Lanes rays, double size) {
  const auto first = static_cast<std::uint32_t>(std::countr_zero(rays));
  const auto last = static_cast<std::uint32_t>(std::bit_width(rays) - 1);
  const Vec3 apart = RayPacket::at(packet.origin, first) - RayPacket::at(packet.origin, last);
  return last - first < 2U * std::popcount(rays) && glm::dot(apart, apart) < size * size / 16 &&
         glm::dot(RayPacket::at(packet.direction, first), RayPacket::at(packet.direction, last)) >
             0.9;
}

}  // namespace

struct Target::FilterContext {
  EmbreeContext embree;  // First, since the filter is given its address.
  const Target* target;
  const RayPacket* packet;
  const TreeRays* aimed;
};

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
      spanOf(Mat3(worldFromLocal), batch.box.size()) > widestEmbreeMesh) {
    return;
  }
  method_ = Method::Embree;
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
  tree_ = setting_->trees.find(source);
  if (tree_ == nullptr) return;
  const Mat3 worldFromTree = source.flatRow == none ? Mat3(worldFromLocal) : Mat3(1);
  const Box& bounds = tree_->bounds();
  const Vec3 farthest = glm::max(-bounds.min, bounds.max);
  const double room = 1e-6 * std::max({farthest.x, farthest.y, farthest.z});
  const double size = spanOf(worldFromTree, bounds.size());
  place_ = {.treeFromWorld = source.treeFromWorld,
            .position = Vec3(worldFromLocal[3]) + worldFromTree * tree_->origin(),
            .bounds = {bounds.min - room, bounds.max + room},
            .size = size,
            .slack = 1e-5 * size};
  if (item_->pose != nullptr && item_->pose->state().mirrored) winding_ = -1;
  frontOnly_ = cullsBackFaces(item_->material, item_->mesh().data());
}

void Target::intersect(RayPacket& packet, Lanes rays, TreeRays& aimed) const {
  if (method_ == Method::Pick) intersectByPick(packet, rays);
  if (tree_ == nullptr) return;
  rays = aimAtTree(packet, rays, place_, setting_->options.minDistance, aimed);
  if (rays != 0) intersectByEmbree(packet, rays, aimed);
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

void Target::intersectByEmbree(RayPacket& packet, Lanes rays, TreeRays& aimed) const {
  constexpr std::uint32_t width = TreeRays::groupSize;
  const double minDistance = setting_->options.minDistance;
  FilterContext context{.target = this, .packet = &packet, .aimed = &aimed};
  EmbreeQuery query(context.embree, filter, areCoherent(packet, rays, place_.size));
  Plane plane;
  while (rays != 0) {
    const std::uint32_t first = std::countr_zero(rays) / width * width;
    const Lanes some = rays >> first & 0xFF;
    rays ^= some << first;
    RTCRayHit8& group = aimed.groups[first / width];
    alignas(32) std::array<int, width> valid{};
    for (std::uint32_t lane = 0; lane < width; ++lane) {
      valid[lane] = -static_cast<int>(some >> lane & 1);
      group.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
    }
    query.intersect(valid.data(), tree_->scene(), group);
    forEachLane(some, [&](std::uint32_t lane) {
      if (group.hit.geomID[lane] == RTC_INVALID_GEOMETRY_ID) return;
      if (group.hit.primID[lane] != plane.triangle) plane = planeOf(group.hit.primID[lane]);
      const std::uint32_t ray = first + lane;
      const double distance =
          exactDistance(packet, ray, plane, aimed.start[ray] + group.ray.tfar[lane]);
      if (distance >= minDistance) packet.offer(ray, distance, row_, plane.triangle, plane.normal);
    });
  }
}

// Embree passes a ray's distance to the hit in place of its `tfar`.
void Target::filter(const RTCFilterFunctionNArguments* arguments) {
  const auto& context = *reinterpret_cast<const FilterContext*>(arguments->context);
  const Target& target = *context.target;
  const double minDistance = target.setting_->options.minDistance;
  const unsigned count = arguments->N;
  RTCRayN* const rays = arguments->ray;
  RTCHitN* const hits = arguments->hit;
  for (unsigned at = 0; at < count; ++at) {
    if (arguments->valid[at] == 0) continue;
    const float facing = RTCHitN_Ng_x(hits, count, at) * RTCRayN_dir_x(rays, count, at) +
                         RTCHitN_Ng_y(hits, count, at) * RTCRayN_dir_y(rays, count, at) +
                         RTCHitN_Ng_z(hits, count, at) * RTCRayN_dir_z(rays, count, at);
    bool counts = !target.frontOnly_ || facing * target.winding_ <= 0;
    const std::uint32_t triangle = RTCHitN_primID(hits, count, at);
    const std::uint32_t ray = RTCRayN_id(rays, count, at);
    const double rough = context.aimed->start[ray] + RTCRayN_tfar(rays, count, at);
    if (counts && rough < minDistance + target.place_.slack) {
      counts = target.exactDistance(*context.packet, ray, target.planeOf(triangle), rough) >=
               minDistance;
    }
    if (counts && target.cutOut_) {
      counts = target.cutOut_->shows(target.item_->mesh().data(), triangle,
                                     {RTCHitN_u(hits, count, at), RTCHitN_v(hits, count, at)});
    }
    if (!counts) arguments->valid[at] = 0;
  }
}

Target::Plane Target::planeOf(std::uint32_t triangle) const {
  const auto [a, b, c] = tree_->corners(triangle);
  const Vec3 inTree = glm::cross(b - a, c - a);
  const Vec3 inWorld = inTree * place_.treeFromWorld;  // By the inverse transpose.
  const double length = glm::length(inWorld);
  const double scale = length > 0 ? winding_ / length : 0;
  return {triangle, inWorld * scale, glm::dot(inTree, a) * scale};
}

// A ray that runs along the plane has no better distance than Embree's.
double Target::exactDistance(const RayPacket& packet, std::uint32_t lane, const Plane& plane,
                             double rough) const {
  const Vec3 origin = RayPacket::at(packet.origin, lane) - place_.position;
  const double exact = (plane.offset - glm::dot(plane.normal, origin)) /
                       glm::dot(plane.normal, RayPacket::at(packet.direction, lane));
  return std::abs(exact - rough) <= 100 * place_.slack ? exact : rough;
}

}  // namespace coppice::detail
