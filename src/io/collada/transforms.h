#pragma once

#include <string_view>
#include <vector>

#include "coppice/core/math.h"

#include "io/xml/xml_file.h"

namespace coppice::detail::collada {

/// A node's `<translate>`, `<rotate>`, `<scale>`, `<matrix>`, `<lookat>` or `<skew>`.
struct TransformStep {
  std::string_view tag{};
  std::string_view sid{};
  std::vector<double> numbers{};
};

std::vector<TransformStep> readTransformSteps(const XmlFile& xml, pugi::xml_node node);

Mat4 productOf(const std::vector<TransformStep>& steps);

}  // namespace coppice::detail::collada
