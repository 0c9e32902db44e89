#include "io/fbx/animation/curves.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "io/fbx/animation/extrapolation.h"
#include "io/fbx/animation/tangents.h"
#include "io/loading/error_context.h"

namespace coppice::detail::fbx {
namespace {

std::uint32_t lowBitsOf(double whole) {
  return std::abs(whole) < 5e9 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(whole)) : 0;
}

/// Runs of keys share a shape. Its data is four floats, which a text file gives as their bits.
std::vector<KeyShape> readKeyShapes(const Document& document, const Record& record,
                                    std::size_t keys) {
  const std::vector<double> flags = document.array<double>(record.child("KeyAttrFlags"));
  const std::vector<double> runs = document.array<double>(record.child("KeyAttrRefCount"));
  const std::vector<double> data = document.array<double>(record.child("KeyAttrDataFloat"));
  const bool asBits = !document.binary() && std::ranges::all_of(data, [](double number) {
    return std::trunc(number) == number;
  });
  const auto floatAt = [&](std::size_t index) {
    if (index >= data.size()) return 0.0F;
    return asBits ? std::bit_cast<float>(lowBitsOf(data[index])) : static_cast<float>(data[index]);
  };
  std::vector<KeyShape> shapes;
  for (std::size_t run = 0; run < std::min(flags.size(), runs.size()); ++run) {
    const KeyShape shape{lowBitsOf(flags[run]),
                         {floatAt(4 * run), floatAt(4 * run + 1), floatAt(4 * run + 2)}};
    shapes.resize(std::min(keys, shapes.size() + lowBitsOf(runs[run])), shape);
  }
  shapes.resize(keys);
  return shapes;
}

/// A step to the next value comes just after its key, which has its own value at its own time.
imported::Curve withEarlySteps(const imported::Curve& curve, std::span<const KeyShape> shapes) {
  imported::Curve keys;
  keys.reserve(curve.size());
  for (std::size_t index = 0; index < curve.size(); ++index) {
    keys.push_back(curve[index]);
    const std::uint32_t flags = shapes[index].flags;
    if (!(flags & ConstantKey) || !(flags & TakesNextValue) || index + 1 == curve.size()) continue;
    const imported::CurveKey& next = curve[index + 1];
    keys.push_back({justAfter(curve[index].time, next.time), next.value, Interpolation::Step});
  }
  return keys;
}

}  // namespace

imported::Curve readCurve(const Document& document, const Record& record, double start,
                          double end) {
  const std::vector<double> times = document.array<double>(record.child("KeyTime"));
  const std::vector<double> values = document.array<double>(record.child("KeyValueFloat"));
  if (times.size() != values.size()) {
    document.fail(record,
                  fmt::format("the curve has {} times but {} values", times.size(), values.size()));
  }
  document.reserve(record, times.size(), sizeof(imported::CurveKey));
  const double ticksPerSecond = document.ticksPerSecond();
  imported::Curve curve;
  for (std::size_t key = 0; key < times.size(); ++key) {
    curve.push_back({.time = times[key] / ticksPerSecond, .value = values[key]});
  }
  const std::vector<KeyShape> shapes = readKeyShapes(document, record, curve.size());
  applyKeyShapes(shapes, curve);
  withErrorPlace(document, record, [&] {
    imported::checkCurve(curve);
    curve = withEarlySteps(curve, shapes);
    extrapolate(document, record, start, end, curve);
    imported::checkCurve(curve);
  });
  return curve;
}

}  // namespace coppice::detail::fbx
