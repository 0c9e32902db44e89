#include "scene/animation/keys.h"

#include <algorithm>
#include <cmath>

namespace coppice::detail {
namespace {

class Keys {
 public:
  explicit Keys(const Track& track)
      : numbers_(track.values),
        width_(widthOf(track)),
        cubic_(track.interpolation == Interpolation::Cubic) {}

  std::span<const double> value(std::size_t key) const { return run(cubic_ ? 3 * key + 1 : key); }
  std::span<const double> slopeIn(std::size_t key) const { return run(3 * key); }
  std::span<const double> slopeOut(std::size_t key) const { return run(3 * key + 2); }

 private:
  std::span<const double> run(std::size_t index) const {
    return numbers_.subspan(index * width_, width_);
  }

  std::span<const double> numbers_;
  std::size_t width_;
  bool cubic_;
};

void hermite(const Keys& keys, std::size_t key, double share, double seconds,
             std::span<double> value) {
  const double rest = 1 - share;
  const double arrived = share * share * (3 - 2 * share);
  for (std::size_t index = 0; index < value.size(); ++index) {
    value[index] = std::lerp(keys.value(key)[index], keys.value(key + 1)[index], arrived) +
                   seconds * share * rest *
                       (rest * keys.slopeOut(key)[index] - share * keys.slopeIn(key + 1)[index]);
  }
}

}  // namespace

std::size_t widthOf(const Track& track) {
  const std::size_t perKey = track.interpolation == Interpolation::Cubic ? 3 : 1;
  return track.values.size() / (track.times.size() * perKey);
}

void sample(const Track& track, double time, std::span<double> value) {
  const Keys keys(track);
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(track.times, time) - track.times.begin());
  const std::size_t key = next > 0 ? next - 1 : 0;
  std::ranges::copy(keys.value(key), value.begin());
  if (next > 0 && next < track.times.size()) {
    const double seconds = track.times[next] - track.times[key];
    const double share = (time - track.times[key]) / seconds;
    if (track.interpolation == Interpolation::Linear) {
      blend(track.property, value, keys.value(next), share);
    } else if (track.interpolation == Interpolation::Cubic) {
      hermite(keys, key, share, seconds, value);
    }
  }
  if (track.property != Track::Property::Rotation) return;
  // A spline from a quaternion to its negative, which is the same rotation, passes through zero.
  const bool vanished = glm::length(quatOf(value)) < 1e-9;
  store(glm::normalize(quatOf(vanished ? keys.value(key) : value)), value);
}

void blend(Track::Property property, std::span<double> value, std::span<const double> other,
           double share) {
  if (property == Track::Property::Rotation) {
    store(glm::slerp(glm::normalize(quatOf(value)), glm::normalize(quatOf(other)), share), value);
    return;
  }
  for (std::size_t index = 0; index < value.size(); ++index) {
    value[index] = std::lerp(value[index], other[index], share);
  }
}

}  // namespace coppice::detail
