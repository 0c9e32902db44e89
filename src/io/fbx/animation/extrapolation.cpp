#include "io/fbx/animation/extrapolation.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace coppice::detail::fbx {
namespace {

using imported::Curve;
using imported::CurveKey;

/// The letters that files use.
enum ExtrapolationMode : char { Repeats = 'R', Accumulates = 'A', Mirrors = 'M', KeepsSlope = 'K' };

char modeOf(const Record& extrapolation) {
  const Field& type = extrapolation.child("Type").field(0);
  return type.text.empty() ? static_cast<char>(type.integer) : type.text.front();
}

/// The same motion, played backwards over the same times.
Curve reversedCurve(const Curve& curve) {
  const double sum = curve.front().time + curve.back().time;
  const auto flipped = [](const Vec2& handle) { return Vec2(-handle.x, handle.y); };
  Curve reversed;
  for (std::size_t index = curve.size(); index-- > 0;) {
    const CurveKey& key = curve[index];
    const CurveKey& next = curve[index > 0 ? index - 1 : 0];
    reversed.push_back({sum - key.time, key.value, next.interpolation, flipped(key.outHandle),
                        flipped(key.inHandle)});
    if (index > 0 && next.interpolation == Interpolation::Step) {
      reversed.push_back(
          {justAfter(sum - key.time, sum - next.time), next.value, Interpolation::Step});
    }
  }
  return reversed;
}

/// The keys on one side of `curve`, in order, as far as `limit`. `direction` is −1 or 1.
Curve keysBeyond(const Document& document, const Record& extrapolation, const Curve& curve,
                 double direction, double limit) {
  const CurveKey& edge = direction < 0 ? curve.front() : curve.back();
  const double period = curve.back().time - curve.front().time;
  const double reach = direction * (limit - edge.time);
  const char mode = modeOf(extrapolation);
  if (!(reach > 0) || period <= 0) return {};
  if (mode == KeepsSlope) {
    const Vec2 handle = direction < 0 ? edge.outHandle : edge.inHandle;
    const double rise = handle.x == 0 ? 0 : (limit - edge.time) * handle.y / handle.x;
    Curve line{{edge.time, edge.value}, {limit, edge.value + rise}};
    if (direction < 0) std::ranges::reverse(line);
    return line;
  }
  if (mode != Repeats && mode != Accumulates && mode != Mirrors) return {};

  double needed = std::min(std::floor(reach / period) + 1, 1e12);
  const Record& repetition = extrapolation.child("Repetition");
  if (repetition.exists() && repetition.field(0).number >= 0) {
    needed = std::min(needed, repetition.field(0).number);
  }
  const auto cycles = static_cast<std::int64_t>(needed);
  document.reserve(extrapolation, static_cast<std::uint64_t>(cycles),
                   8 * curve.size() * sizeof(CurveKey));
  const Curve mirrored = mode == Mirrors ? reversedCurve(curve) : curve;
  const double rise = mode == Accumulates ? curve.back().value - curve.front().value : 0;
  const double ticks = document.ticksPerSecond();
  Curve keys;
  for (std::int64_t index = 0; index < cycles; ++index) {
    const std::int64_t cycle = direction < 0 ? index - cycles : index + 1;
    for (CurveKey key : cycle % 2 == 0 ? curve : mirrored) {
      // Whole ticks keep each key exactly on its frame.
      key.time = std::round((key.time + static_cast<double>(cycle) * period) * ticks) / ticks;
      key.value += static_cast<double>(cycle) * rise;
      keys.push_back(key);
    }
  }
  return keys;
}

}  // namespace

double justAfter(double time, double next) {
  return std::min(time + 1e-6 * std::max(std::abs(time), 1.0), std::midpoint(time, next));
}

void extrapolate(const Document& document, const Record& record, double start, double end,
                 Curve& curve) {
  if (curve.size() < 2) return;
  Curve whole = keysBeyond(document, record.child("Pre-Extrapolation"), curve, -1, start);
  Curve after = keysBeyond(document, record.child("Post-Extrapolation"), curve, 1, end);
  if (whole.empty() && after.empty()) return;
  // At its own time, the last key still counts.
  if (!after.empty() && after[0].value != curve.back().value) {
    curve.back().interpolation = Interpolation::Step;
    after[0].time = justAfter(after[0].time, after[1].time);
  }
  whole.insert(whole.end(), curve.begin(), curve.end());
  whole.insert(whole.end(), after.begin(), after.end());
  // Rounding must not put a key before the one that it follows.
  for (std::size_t index = 1; index < whole.size(); ++index) {
    whole[index].time = std::max(whole[index].time, whole[index - 1].time);
  }
  curve = std::move(whole);
}

}  // namespace coppice::detail::fbx
