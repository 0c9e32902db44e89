#include "coppice/scene/point_colors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <set>
#include <unordered_set>

#include <fmt/ranges.h>

#include "coppice/geometry/image_data.h"
#include "coppice/scene/group.h"
#include "coppice/scene/vertex_sets.h"

#include "core/text/text.h"
#include "geometry/tabulate.h"
#include "scene/nodes/placements.h"

namespace coppice {
namespace {

/// Viridis, by Nathaniel Smith and Stéfan van der Walt (CC0), at every fifteenth of its 256 steps.
std::array<Rgba, 256> viridisTable() {
  // clang-format off
  constexpr int stops[18][3] = {
      {68, 1, 84}, {72, 23, 105}, {71, 42, 122}, {67, 61, 132}, {61, 78, 138}, {53, 94, 141},
      {46, 109, 142}, {41, 123, 142}, {35, 137, 142}, {31, 151, 139}, {33, 165, 133},
      {46, 179, 124}, {70, 192, 111}, {101, 203, 94}, {137, 213, 72}, {176, 221, 47},
      {216, 226, 25}, {253, 231, 37}};
  // clang-format on
  std::array<Rgba, 256> table{};
  for (int step = 0; step < 256; ++step) {
    const int stop = std::min(step / 15, 16);
    const int past = step - 15 * stop;
    table[step].a = 1;
    for (int channel = 0; channel < 3; ++channel) {
      const int sum = stops[stop][channel] * (15 - past) + stops[stop + 1][channel] * past;
      table[step][channel] = linearFromSrgb(static_cast<float>(sum) / (15 * 255));
    }
  }
  return table;
}

struct PlacedPointSet {
  PointSet* points;
  Mat4 matrix;
};

/// Each once, where it is first placed, since its placements share its colours.
std::vector<PlacedPointSet> placedPointSets(const Node& root) {
  std::vector<PlacedPointSet> found;
  std::unordered_set<const Node*> seen;
  std::vector<std::pair<const Node*, Mat4>> pending{{&root, Mat4(1)}};
  while (!pending.empty()) {
    const auto [node, above] = pending.back();
    pending.pop_back();
    if (!seen.insert(node).second) continue;
    if (const auto* points = dynamic_cast<const PointSet*>(node)) {
      found.push_back({const_cast<PointSet*>(points), above});
    } else if (const auto* group = dynamic_cast<const Group*>(node)) {
      const Mat4 matrix = above * detail::localMatrix(*group);
      const auto first = std::ssize(pending);
      for (const auto& child : *group) pending.emplace_back(child.get(), matrix);
      std::reverse(pending.begin() + first, pending.end());
    }
  }
  return found;
}

using ValueOfPoint = std::function<double(std::size_t)>;

/// Empty if the set has nothing of that name.
ValueOfPoint valuesNamed(const PlacedPointSet& placed, std::string_view name) {
  if (name == "x" || name == "y" || name == "z") {
    return [positions = placed.points->positions().data(),
            row = glm::transpose(placed.matrix)[name[0] - 'x']](std::size_t point) {
      return glm::dot(row, Vec4(Vec3(positions[point]), 1));
    };
  }
  for (const PointProperty& property : placed.points->properties()) {
    const std::size_t each = property.components;
    if (!name.starts_with(property.name)) continue;
    for (std::size_t component = 0; component < each; ++component) {
      const std::string_view rest = name.substr(property.name.size());
      if (rest != (each == 1 ? std::string() : fmt::format("[{}]", component))) continue;
      const auto reader = [&](const auto& values) -> ValueOfPoint {
        return [numbers = values.data(), each, component](std::size_t point) {
          return static_cast<double>(numbers[point * each + component]);
        };
      };
      return std::visit(reader, property.values);
    }
  }
  return {};
}

[[noreturn]] void throwNoSuchProperty(const std::vector<PlacedPointSet>& sets,
                                      std::string_view name) {
  if (sets.empty()) throw UsageError("there are no points to colour by " + detail::quote(name));
  std::set<std::string> names;
  for (const PlacedPointSet& placed : sets) {
    for (const auto& [own, values, components] : placed.points->properties()) {
      names.insert(components == 1
                       ? detail::quote(own)
                       : fmt::format("{} to {}", detail::quote(own + "[0]"),
                                     detail::quote(fmt::format("{}[{}]", own, components - 1))));
    }
  }
  throw UsageError(fmt::format("the points cannot be coloured by {}: they have {}{}x, y and z",
                               detail::quote(name), fmt::join(names, ", "),
                               names.empty() ? "only " : ", "));
}

using SetsWithValues = std::vector<std::pair<PointSet*, ValueOfPoint>>;

ValueRange finiteRangeOf(const SetsWithValues& sets) {
  ValueRange range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
  for (const auto& [points, valueOf] : sets) {
    for (std::size_t point = 0; point < points->positions().size(); ++point) {
      const double value = valueOf(point);
      if (std::isfinite(value)) range = {std::min(range.min, value), std::max(range.max, value)};
    }
  }
  return range.min <= range.max ? range : ValueRange();
}

Rgba mappedColor(double value, const ValueRange& range) {
  static const std::array<Rgba, 256> table = viridisTable();
  if (std::isnan(value)) return {0.6F, 0.6F, 0.6F, 1};  // Lighter than the usual background.
  // In halves, whose differences cannot overflow.
  const double share = (value / 2 - range.min / 2) / (range.max / 2 - range.min / 2);
  const double step = std::isnan(share) ? 128 : std::clamp(256 * share, 0.0, 255.0);
  return table[static_cast<std::size_t>(step)];
}

}  // namespace

ValueRange colorPointsBy(NodeRef root, std::string_view name,
                         const std::optional<ValueRange>& range) {
  if (range && !(std::isfinite(range->min) && std::isfinite(range->max))) {
    throw UsageError("the range of a colour map must be finite");
  }
  const std::vector<PlacedPointSet> all = placedPointSets(*root);
  SetsWithValues sets;
  for (const PlacedPointSet& placed : all) {
    if (auto valueOf = valuesNamed(placed, name)) sets.emplace_back(placed.points, valueOf);
  }
  if (sets.empty()) throwNoSuchProperty(all, name);

  const ValueRange used = range ? *range : finiteRangeOf(sets);
  // All are worked out first, since whoever hears of one change may edit the other sets.
  std::vector<std::pair<std::shared_ptr<PointSet>, Array<Rgba>>> colored;
  for (const auto& set : sets) {
    const auto colorOf = [&](std::size_t point) { return mappedColor(set.second(point), used); };
    colored.emplace_back(std::static_pointer_cast<PointSet>(set.first->shared_from_this()),
                         detail::tabulate(set.first->positions().size(), colorOf));
  }
  for (const auto& [points, colors] : colored) points->setPoints(points->positions(), colors);
  return used;
}

}  // namespace coppice
