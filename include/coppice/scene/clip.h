#pragma once

#include <memory>
#include <string>
#include <vector>

#include "coppice/core/array.h"
#include "coppice/core/math.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/transform.h"

namespace coppice {

/// How a value gets from one key to the next.
enum class Interpolation {
  Step,
  Linear,  ///< A rotation turns at a steady rate, the shorter way round.
  /// A Hermite spline. Each key has three values: its slope on arriving, in units a second; its
  /// value; and its slope on leaving.
  Cubic,
};

/// The keys of one property of one node. Before the first key and after the last, that key holds.
struct Track {
  enum class Property {
    Translation,   ///< Of a `Transform`: x, y, z.
    Rotation,      ///< Of a `Transform`: a quaternion's x, y, z, w.
    Scale,         ///< Of a `Transform`: x, y, z.
    MorphWeights,  ///< Of a `Shape`: one number for each of its mesh's targets.
  };

  std::weak_ptr<Node> target{};
  Property property = Property::Translation;
  Array<double> times{};   ///< In seconds, and in order. At least one.
  Array<double> values{};  ///< The numbers of one key after another.
  Interpolation interpolation = Interpolation::Linear;
};

/// These lay out the values of a track.
Track translationTrack(const std::shared_ptr<Transform>& target, Array<double> times,
                       const std::vector<Vec3>& values,
                       Interpolation interpolation = Interpolation::Linear);
Track rotationTrack(const std::shared_ptr<Transform>& target, Array<double> times,
                    const std::vector<Quat>& values,
                    Interpolation interpolation = Interpolation::Linear);
Track scaleTrack(const std::shared_ptr<Transform>& target, Array<double> times,
                 const std::vector<Vec3>& values,
                 Interpolation interpolation = Interpolation::Linear);
Track morphTrack(const std::shared_ptr<Shape>& target, Array<double> times,
                 const std::vector<std::vector<double>>& values,
                 Interpolation interpolation = Interpolation::Linear);

/// Throws unless the track has a target with that property, finite times that never go back, and
/// the right number of finite values, with no rotation of zero.
void validate(const Track& track);

/// Tracks that play together: see `Animator`. Copies share their keys.
struct Clip {
  std::string name{};
  std::vector<Track> tracks{};
  Value userData{};  ///< The program's own data, which is glTF's `extras`.

  /// From 0 to the last key of any track.
  double duration() const;
};

}  // namespace coppice
