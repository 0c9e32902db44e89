#include "coppice/scene/lidar.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/math/portable_math.h"
#include "scene/graph/checks.h"

namespace coppice {
namespace {

constexpr std::int64_t mostBeams = std::int64_t{1} << 26;
constexpr double beamAngleSlack = 1e-6;  // Covers a π that was rounded to a float.

void checkBeamCount(std::int64_t rows, std::int64_t columns) {
  if (rows < 1 || columns < 1 || rows * columns > mostBeams) {
    throw UsageError(fmt::format("a lidar must have from 1 to {} beams, and not {} rows of {}",
                                 mostBeams, rows, columns));
  }
}

void checkElevation(double angle) {
  // Files often round π/2 up, to 1.571.
  if (!(std::abs(angle) <= pi / 2 + 1e-2)) {
    throw UsageError(
        fmt::format("a lidar's elevations are radians from -pi/2 to pi/2, and not {}", angle));
  }
}

void checkBeamAngles(const BeamPattern& pattern) {
  checkElevation(pattern.verticalRange.x);
  checkElevation(pattern.verticalRange.y);
  std::ranges::for_each(pattern.elevations, checkElevation);
  const Vec2 range = pattern.horizontalRange;
  if (!(std::abs(range.y - range.x) <= 2 * pi + 2e-2)) {
    throw UsageError(fmt::format(
        "a lidar's horizontal range is in radians, and at most one turn: not from {} to {}",
        range.x, range.y));
  }
}

void checkBeamDirections(std::span<const Vec3> directions) {
  for (std::size_t index = 0; index < directions.size(); ++index) {
    if (detail::isFinite(directions[index]) && directions[index] != Vec3(0)) continue;
    throw UsageError(fmt::format("a lidar's direction {} is {}", index,
                                 directions[index] == Vec3(0) ? "zero" : "not finite"));
  }
}

double beamAngleAt(const Vec2& range, int index, int count) {
  if (count == 1) return (range.x + range.y) / 2;
  const bool fullTurn = std::abs(std::abs(range.y - range.x) - 2 * pi) < beamAngleSlack;
  return std::lerp(range.x, range.y, static_cast<double>(index) / (fullTurn ? count : count - 1));
}

std::vector<Vec3> spinningBeams(const BeamPattern& pattern) {
  std::vector<detail::portable::SineCosine> azimuths(pattern.columns);
  for (int column = 0; column < pattern.columns; ++column) {
    azimuths[column] =
        detail::portable::sinCos(beamAngleAt(pattern.horizontalRange, column, pattern.columns));
  }
  std::vector<Vec3> beams;
  beams.reserve(pattern.rows * azimuths.size());
  for (int row = 0; row < pattern.rows; ++row) {
    const auto [up, out] = detail::portable::sinCos(
        pattern.elevations.empty() ? beamAngleAt(pattern.verticalRange, row, pattern.rows)
                                   : pattern.elevations[row]);
    for (const auto [left, ahead] : azimuths) beams.emplace_back(out * ahead, out * left, up);
  }
  return beams;
}

}  // namespace

void Lidar::setPattern(const BeamPattern& pattern) {
  std::int64_t rows = pattern.elevations.empty() ? pattern.rows : std::ssize(pattern.elevations);
  std::int64_t columns = pattern.columns;
  if (!pattern.directions.empty()) {
    const bool isGrid = pattern.rows * columns == std::ssize(pattern.directions);
    rows = isGrid ? pattern.rows : 1;
    columns = std::ssize(pattern.directions) / rows;
  }
  checkBeamCount(rows, columns);
  checkBeamAngles(pattern);
  checkBeamDirections(pattern.directions);

  BeamPattern counted = pattern;
  counted.rows = static_cast<int>(rows);
  counted.columns = static_cast<int>(columns);
  beams_ = {};
  assign(pattern_, counted);
}

const Array<Vec3>& Lidar::beams() const {
  if (!beams_.empty()) return beams_;
  if (pattern_.directions.empty()) return beams_ = spinningBeams(pattern_);
  beams_ = pattern_.directions;
  for (Vec3& beam : beams_.edit()) {
    // Scaled first, since the square of its length may not fit a double.
    beam = glm::normalize(beam / std::max({std::abs(beam.x), std::abs(beam.y), std::abs(beam.z)}));
  }
  return beams_;
}

void Lidar::setMinRange(double range) {
  assign(minRange_, detail::requireNotNegative(range, "a lidar's minimum range"));
}

void Lidar::setMaxRange(double range) {
  if (!(range > 0)) throw UsageError("a lidar's maximum range must be above 0");
  assign(maxRange_, range);
}

void Lidar::setRangeSigma(double sigma) {
  assign(rangeSigma_, detail::requireNotNegative(sigma, "a lidar's range sigma"));
}

void Lidar::setDropout(double chance) {
  if (!(chance >= 0 && chance <= 1)) throw UsageError("a lidar's dropout must be from 0 to 1");
  assign(dropout_, chance);
}

void Lidar::setSeed(std::uint32_t seed) {
  scans_ = 0;
  assign(seed_, seed);
}

}  // namespace coppice
