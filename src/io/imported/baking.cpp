#include "io/imported/baking.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <utility>

// Adaptive sampling. A pose is sampled at every key, and each interval is halved until linear
// interpolation stays within a tolerance of the true pose. A fixed rate would either miss fast
// turns or store thousands of keys for a slow one.

namespace coppice::detail::imported {
namespace {

constexpr double tolerance = 1e-4;
// Keys this close were baked from frames, and a jump of their angles by 360° is no turn.
constexpr double longestFrame = 0.05;
// Only a jump between keys is never straight, and it is narrowed down to this many seconds.
constexpr double shortestPiece = 1e-4;
// Further halvings, which only long spins need, are charged for their time as well as their memory.
constexpr int usualSplit = 10;
constexpr std::uint64_t chargeOfDeepSample = 8;
constexpr int deepestSplit = 48;

/// Each time, and whether a curve jumps there.
std::map<double, bool> keyTimesOf(Source& source, const CurveRange& range) {
  const bool ends = range.end > range.start;
  std::map<double, bool> times;
  for (const Curve* curve : range.curves) {
    // Curves are shared among nodes and clips, so each use of their keys is counted.
    if (const auto failure = source.reserve(curve->size(), 8)) source.fail({}, *failure);
    const CurveKey* last = nullptr;
    for (const CurveKey& key : *curve) {
      const bool jumps = last && last->value != key.value &&
                         (last->interpolation == Interpolation::Step || last->time == key.time);
      const double time =
          std::clamp(key.time, range.start, ends ? range.end : std::numeric_limits<double>::max());
      times[time] |= jumps && time == key.time && time > range.start;
      last = &key;
    }
  }
  if (times.empty()) times.try_emplace(range.start);
  if (ends) times.try_emplace(range.end);
  return times;
}

bool liesBetween(const Trs& from, const Trs& to, double share, const Trs& pose) {
  const auto near = [&](const Vec3& start, const Vec3& end, const Vec3& actual) {
    const double size = std::max(glm::length(start), glm::length(end));
    return glm::length(glm::mix(start, end, share) - actual) <= tolerance * size + 1e-9;
  };
  const Quat turned = glm::slerp(from.rotation, to.rotation, share);
  return near(from.translation, to.translation, pose.translation) &&
         near(from.scale, to.scale, pose.scale) &&
         std::min(glm::length(turned - pose.rotation), glm::length(turned + pose.rotation)) <=
             tolerance;
}

bool liesBetween(const std::vector<double>& from, const std::vector<double>& to, double share,
                 const std::vector<double>& weights) {
  for (std::size_t index = 0; index < weights.size(); ++index) {
    if (std::abs(std::lerp(from[index], to[index], share) - weights[index]) > tolerance)
      return false;
  }
  return true;
}

template <class Pose>
class Samples {
 public:
  Samples(Source& source, const CurveRange& range, std::function<Pose(double)> poseAt,
          std::size_t poseBytes)
      : source_(&source),
        bytesEach_(64 + poseBytes + 16 * range.curves.size()),
        poseAt_(std::move(poseAt)) {
    for (const auto& [time, jumps] : keyTimesOf(source, range)) {
      const double justBefore = std::nextafter(time, -std::numeric_limits<double>::infinity());
      const bool sparse = !times.empty() && !range.keysOnly && time - times.back() > longestFrame;
      const Pose pose = poseAt_(jumps ? justBefore : time);
      if (sparse) {
        reach(time, pose, 0);
      } else {
        add(time, pose, 1);
      }
      if (jumps) add(time, poseAt_(time), 1);
    }
    for (double& time : times) time -= range.start;
  }

  std::vector<double> times;
  std::vector<Pose> poses;

 private:
  void reach(double time, const Pose& pose, int depth) {
    const bool maySplit =
        depth < usualSplit || (depth < deepestSplit && time - times.back() > shortestPiece);
    if (maySplit && !isStraightTo(time, pose)) {
      const double middle = std::lerp(times.back(), time, 0.5);
      reach(middle, poseAt_(middle), depth + 1);
      reach(time, pose, depth + 1);
      return;
    }
    add(time, pose, depth > usualSplit ? chargeOfDeepSample : 1);
  }

  void add(double time, const Pose& pose, std::uint64_t charge) {
    checkCancelled();
    if (const auto failure = source_->reserve(charge, bytesEach_)) source_->fail({}, *failure);
    times.push_back(time);
    poses.push_back(pose);
  }

  /// Tests at irrational fractions of the way, since whole turns and S-curves agree at the middle.
  bool isStraightTo(double time, const Pose& pose) const {
    return std::ranges::all_of(std::array{0.2679, 0.6180}, [&](double share) {
      return liesBetween(poses.back(), pose, share, poseAt_(std::lerp(times.back(), time, share)));
    });
  }

  Source* source_;
  std::size_t bytesEach_;
  std::function<Pose(double)> poseAt_;
};

/// One member of the poses. If it never changes, only the first and the last are kept.
template <class T>
std::pair<Array<double>, std::vector<T>> keysOf(const Samples<Trs>& samples, T Trs::* member) {
  std::vector<T> values;
  values.reserve(samples.poses.size());
  for (const Trs& pose : samples.poses) values.push_back(pose.*member);
  if (std::ranges::count(values, values.front()) < std::ssize(values)) {
    return {samples.times, std::move(values)};
  }
  return {{samples.times.front(), samples.times.back()}, {values.front(), values.front()}};
}

}  // namespace

void bakeTransform(Source& source, const CurveRange& range,
                   const std::function<Trs(double)>& poseAt, const std::shared_ptr<Transform>& node,
                   Clip& clip) {
  const Samples<Trs> samples(source, range, poseAt, sizeof(Trs));
  const auto translations = keysOf(samples, &Trs::translation);
  const auto rotations = keysOf(samples, &Trs::rotation);
  const auto scales = keysOf(samples, &Trs::scale);
  clip.tracks.push_back(translationTrack(node, translations.first, translations.second));
  clip.tracks.push_back(rotationTrack(node, rotations.first, rotations.second));
  clip.tracks.push_back(scaleTrack(node, scales.first, scales.second));
}

void bakeWeights(Source& source, const CurveRange& range,
                 const std::function<std::vector<double>(double)>& weightsAt,
                 const std::vector<std::shared_ptr<Shape>>& shapes, Clip& clip) {
  const Samples<std::vector<double>> samples(
      source, range, weightsAt, shapes.front()->morphWeights().size() * sizeof(double));
  Track track = morphTrack(shapes.front(), samples.times, samples.poses);
  for (const std::shared_ptr<Shape>& shape : shapes) {
    track.target = shape;
    clip.tracks.push_back(track);
  }
}

}  // namespace coppice::detail::imported
