#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coppice/core/value.h"
#include "coppice/io/model.h"
#include "coppice/scene/point_property.h"

namespace coppice::cli {

/// A property, over all the point sets that have it in one type and shape.
struct PropertySummary {
  std::string name;
  std::string type;
  std::size_t components = 1;
  std::optional<ValueRange> range{};

  /// Such as `ring: uint16, 0 to 63`.
  std::string text() const;
  Value value() const;
};

std::vector<PropertySummary> summarizeProperties(const Model& model);

}  // namespace coppice::cli
