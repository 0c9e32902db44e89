#include "modeling/mesh/holes.h"

#include <algorithm>
#include <utility>

#include "coppice/core/progress.h"

#include "geometry/ear_clipping.h"
#include "modeling/curve/hole_bridges.h"

namespace coppice::modeling {
namespace {

using detail::leftTurn;

bool loopEncloses(std::span<const Vec2> points, const IndexLoop& loop, const Vec2& place) {
  bool inside = false;
  for (std::size_t at = 0; at < loop.size(); ++at) {
    const Vec2& from = points[loop[at]];
    const Vec2& to = points[loop[(at + 1) % loop.size()]];
    if ((from.y > place.y) == (to.y > place.y)) continue;
    if ((leftTurn(from, to, place) > 0) == (to.y > from.y)) inside = !inside;
  }
  return inside;
}

void triangulateAroundHoles(std::span<const Vec2> points, const IndexLoop& outline,
                            const std::vector<IndexLoop>& holes, std::vector<IndexLoop>& polygons) {
  const auto ringOf = [&](const IndexLoop& loop) {
    CornerRing ring;
    for (const std::uint32_t point : loop) ring.push_back({points[point], point});
    return ring;
  };
  std::vector<CornerRing> rings(holes.size());
  std::ranges::transform(holes, rings.begin(), ringOf);
  const CornerRing ring = bridgeHoles(ringOf(outline), std::move(rings));

  std::vector<Vec2> places(ring.size());
  std::ranges::transform(ring, places.begin(), &RingCorner::place);
  std::vector<Triangle> triangles;
  detail::clipEars(places, triangles);
  for (Triangle& triangle : triangles) {
    for (std::uint32_t& corner : triangle) corner = ring[corner].point;
    const auto [a, b, c] = triangle;
    if (a != b && b != c && c != a) polygons.push_back({a, b, c});
  }
}

}  // namespace

std::vector<IndexLoop> fillLoops(std::span<const Vec2> points, std::vector<IndexLoop> loops) {
  std::vector<double> areas;
  areas.reserve(loops.size());
  for (const IndexLoop& loop : loops) areas.push_back(signedArea(points, loop));
  std::vector<std::vector<IndexLoop>> holes(loops.size());
  for (std::size_t hole = 0; hole < loops.size(); ++hole) {
    if (areas[hole] >= 0) continue;
    checkCancelled();
    const Vec2 place = 0.5 * (points[loops[hole][0]] + points[loops[hole][1]]);
    std::size_t around = hole;
    for (std::size_t other = 0; other < loops.size(); ++other) {
      const bool closer =
          areas[other] > -areas[hole] && (around == hole || areas[other] < areas[around]);
      if (closer && loopEncloses(points, loops[other], place)) around = other;
    }
    if (around != hole) holes[around].push_back(std::exchange(loops[hole], {}));
  }
  std::vector<IndexLoop> polygons;
  for (std::size_t loop = 0; loop < loops.size(); ++loop) {
    if (!holes[loop].empty()) {
      triangulateAroundHoles(points, loops[loop], holes[loop], polygons);
    } else if (!loops[loop].empty()) {
      polygons.push_back(std::move(loops[loop]));
    }
  }
  return polygons;
}

}  // namespace coppice::modeling
