#pragma once

#include <cstdint>
#include <vector>

#include "coppice/core/array.h"
#include "coppice/scene/transform.h"

namespace coppice {

/// A lidar's beams, as a grid. Its axes are those of ROS: X forwards, Y to the left and Z up.
struct BeamPattern {
  int rows = 16;
  int columns = 1800;
  /// The elevations of the first row and the last, above the XY plane.
  Vec2 verticalRange{-pi / 12, pi / 12};
  /// The azimuths of the first column and the last, from X towards Y. A full turn stops one step
  /// short, so that no beam comes twice.
  Vec2 horizontalRange{-pi, pi};
  /// One for each row, in place of `rows` and `verticalRange`.
  std::vector<double> elevations{};
  /// Of any length, in place of all the angles. They are one row, unless there are `rows ·
  /// columns`.
  Array<Vec3> directions{};
  /// Whether one row of `directions` has the shape (1, n) in Python, and not (n,).
  bool keepsRowAxis = false;

  bool operator==(const BeamPattern&) const = default;
};

/// A range sensor, which `scan` in the `sensors` library reads. It draws nothing.
class Lidar : public Transform {
 public:
  Lidar() = default;
  explicit Lidar(const BeamPattern& pattern) { setPattern(pattern); }

  /// Its `rows` and `columns` are always those of a scan.
  const BeamPattern& pattern() const { return pattern_; }
  void setPattern(const BeamPattern& pattern);
  /// The unit direction of each beam, row by row.
  const Array<Vec3>& beams() const;

  /// Beams pass through what is nearer, such as the sensor's housing.
  double minRange() const { return minRange_; }
  void setMinRange(double range);
  /// It may be infinite.
  double maxRange() const { return maxRange_; }
  void setMaxRange(double range);

  Layers seenLayers() const { return seenLayers_; }
  void setSeenLayers(Layers layers) { assign(seenLayers_, layers); }

  /// The standard deviation of the Gaussian noise on each range.
  double rangeSigma() const { return rangeSigma_; }
  void setRangeSigma(double sigma);
  /// The chance that a beam's return is lost.
  double dropout() const { return dropout_; }
  void setDropout(double chance);

  /// Each scan has other noise. Setting the seed, even to the same, starts that sequence again.
  std::uint32_t seed() const { return seed_; }
  void setSeed(std::uint32_t seed);
  /// The seed of the next scan in the sequence, which this moves on.
  std::uint64_t takeScanSeed() { return std::uint64_t{scans_++} << 32 | seed_; }

 private:
  BeamPattern pattern_;
  mutable Array<Vec3> beams_;  // Made on first use, so that a file's numbers cost no memory.
  double minRange_ = 0;
  double maxRange_ = 100;
  double rangeSigma_ = 0;
  double dropout_ = 0;
  Layers seenLayers_ = allLayers;
  std::uint32_t seed_ = 0;
  std::uint32_t scans_ = 0;
};

}  // namespace coppice
