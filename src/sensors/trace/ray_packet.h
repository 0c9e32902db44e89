#pragma once

#include <array>
#include <cstdint>

#include "coppice/scene/detail/links.h"

#include "scene/spatial/cluster.h"

namespace coppice::detail {

/// 64 consecutive rays, by coordinate, with the nearest hit of each so far. Some of them are named
/// by `Lanes`.
struct alignas(64) RayPacket {
  static constexpr std::uint32_t size = 64;
  template <class T>
  using Column = std::array<T, size>;
  template <class T>
  using Columns = std::array<Column<T>, 3>;

  static constexpr float reachPerDistance = 1.000001F;

  static Vec3 at(const Columns<double>& columns, std::uint32_t lane) {
    return {columns[0][lane], columns[1][lane], columns[2][lane]};
  }
  static void set(Columns<double>& columns, std::uint32_t lane, const Vec3& vector) {
    for (int axis = 0; axis < 3; ++axis) columns[axis][lane] = vector[axis];
  }

  /// Of two equal hits the earlier row wins, so that a ray's result does not depend on the others.
  void offer(std::uint32_t lane, double along, std::uint32_t hitRow, std::uint32_t hitTriangle,
             const Vec3& hitNormal) {
    if (along > distance[lane] || (along == distance[lane] && hitRow > row[lane])) return;
    distance[lane] = along;
    reach[lane] = static_cast<float>(along) * reachPerDistance;
    row[lane] = hitRow;
    triangle[lane] = hitTriangle;
    for (int axis = 0; axis < 3; ++axis) normal[axis][lane] = static_cast<float>(hitNormal[axis]);
  }

  Columns<double> origin;
  Columns<double> direction;  ///< Of unit length.
  Column<double> distance;    ///< To the hit, or else the greatest allowed.

  // The same in floats, for the boxes of the scene's index.
  Columns<float> indexOrigin;
  Columns<float> inverseDirection;
  Column<float> reach;

  Column<std::uint32_t> row;  ///< `none` without a hit, and then the next two may hold anything.
  Column<std::uint32_t> triangle;
  Columns<float> normal;

  std::array<Lanes, 3> backwards;  ///< The rays that run down each axis.
  float padding;                   ///< What a box needs, to cover the rounding of the origins.
};

/// Of some rays: the first, and all that agree with it on each of these sets.
template <std::size_t Count>
Lanes raysLikeTheFirst(Lanes rays, const std::array<Lanes, Count>& sets) {
  const int first = std::countr_zero(rays);
  for (const Lanes set : sets) rays &= (set >> first & 1) != 0 ? set : ~set;
  return rays;
}

}  // namespace coppice::detail
