#include "info/point_report.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "coppice/scene/search.h"
#include "coppice/scene/vertex_sets.h"

namespace coppice::cli {
namespace {

/// Spelt as briefly as its own type allows.
double shortestIn(const std::string& type, double number) {
  return type == "float32" ? shortestDouble(static_cast<float>(number)) : number;
}

}  // namespace

std::string PropertySummary::text() const {
  const auto spell = [&](double number) {
    return type.starts_with("float") ? fmt::format("{}", number) : fmt::format("{:.0f}", number);
  };
  return fmt::format("{}: {}{}, {}", name, components > 1 ? fmt::format("{} x ", components) : "",
                     type, range ? spell(range->min) + " to " + spell(range->max) : "never finite");
}

Value PropertySummary::value() const {
  return Value::Map{{"name", name},
                    {"type", type},
                    {"components", components},
                    {"min", range ? Value(range->min) : Value()},
                    {"max", range ? Value(range->max) : Value()}};
}

std::vector<PropertySummary> summarizeProperties(const Model& model) {
  std::vector<PropertySummary> summaries;
  std::map<std::tuple<std::string, std::string, std::size_t>, std::size_t> indices;
  for (const auto& points : findAll<PointSet>(model.root)) {
    for (const PointProperty& property : points->properties()) {
      const std::string type(property.typeName());
      const auto [entry, isNew] =
          indices.try_emplace({property.name, type, property.components}, summaries.size());
      if (isNew) summaries.push_back({property.name, type, property.components});
      const std::optional<ValueRange> own = property.range();
      if (!own) continue;
      const ValueRange spelt{shortestIn(type, own->min), shortestIn(type, own->max)};
      std::optional<ValueRange>& range = summaries[entry->second].range;
      const ValueRange known = range.value_or(spelt);
      range = ValueRange{std::min(known.min, spelt.min), std::max(known.max, spelt.max)};
    }
  }
  return summaries;
}

}  // namespace coppice::cli
