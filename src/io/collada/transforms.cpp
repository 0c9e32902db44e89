#include "io/collada/transforms.h"

#include <array>
#include <cmath>

#include <fmt/core.h>

namespace coppice::detail::collada {
namespace {

struct StepKind {
  std::string_view tag;
  std::size_t numbers;
};

constexpr std::array stepKinds{StepKind{"matrix", 16}, StepKind{"translate", 3},
                               StepKind{"rotate", 4},  StepKind{"scale", 3},
                               StepKind{"lookat", 9},  StepKind{"skew", 7}};

/// As in RenderMan: points slide along `along`, so far that `turned` turns by the angle.
Mat4 skewMatrix(double angle, const Vec3& turned, Vec3 along) {
  along = glm::normalize(along);
  const Vec3 across = turned - glm::dot(turned, along) * along;
  const double slope = glm::dot(turned, along) / glm::length(across);
  const double shear = std::tan(std::atan(slope) + angle) - slope;
  if (!std::isfinite(shear)) return Mat4(1);
  return Mat4(Mat3(1) + shear * glm::outerProduct(along, glm::normalize(across)));
}

Mat4 matrixOfStep(const TransformStep& step) {
  const std::vector<double>& numbers = step.numbers;
  const auto vectorAt = [&](std::size_t first) {
    return Vec3(numbers[first], numbers[first + 1], numbers[first + 2]);
  };
  if (step.tag == "translate") return toMatrix({.translation = vectorAt(0)});
  if (step.tag == "scale") return toMatrix({.scale = vectorAt(0)});
  if (step.tag == "skew") return skewMatrix(radians(numbers[0]), vectorAt(1), vectorAt(4));
  if (step.tag == "lookat") return lookAt(vectorAt(0), vectorAt(3), vectorAt(6));
  Mat4 matrix(1);
  if (step.tag == "matrix") {
    for (int at = 0; at < 12; ++at) matrix[at % 4][at / 4] = numbers[static_cast<std::size_t>(at)];
  } else if (vectorAt(0) != Vec3(0)) {
    matrix = glm::mat4_cast(glm::angleAxis(radians(numbers[3]), glm::normalize(vectorAt(0))));
  }
  return matrix;
}

}  // namespace

std::vector<TransformStep> readTransformSteps(const XmlFile& xml, pugi::xml_node node) {
  std::vector<TransformStep> steps;
  for (const pugi::xml_node element : node.children()) {
    for (const auto& [tag, count] : stepKinds) {
      if (!isElement(element, tag)) continue;
      steps.push_back(
          {tag, xmlAttribute(element, "sid"),
           xml.finiteNumbers(element, element.child_value(), count, fmt::format("<{}>", tag))});
    }
  }
  return steps;
}

Mat4 productOf(const std::vector<TransformStep>& steps) {
  Mat4 product(1);
  for (const TransformStep& step : steps) product *= matrixOfStep(step);
  return product;
}

}  // namespace coppice::detail::collada
