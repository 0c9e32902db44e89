#include "io/sdf/values.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text/numbers.h"
#include "io/robot/surfaces.h"

namespace coppice::detail::sdf {
namespace {

std::vector<double> numbersIn(RobotElement element, std::size_t least, std::size_t most) {
  if (element.text().empty()) return {};
  // As libsdformat does, it drops spare numbers, but not from a pose, where they mean another form.
  const std::size_t room = element.tag() == "pose" ? most : most + 3;
  std::vector<double> numbers = element.numbers(element.text(), least, room, element.tag());
  if (numbers.size() > most) {
    element.warn(fmt::format("<{}> has {} numbers, of which it takes the first {}", element.tag(),
                             numbers.size(), most));
    numbers.resize(most);
  }
  return numbers;
}

}  // namespace

double numberIn(RobotElement element, double fallback) {
  const std::vector<double> numbers = numbersIn(element, 1, 1);
  return numbers.empty() ? fallback : numbers[0];
}

Vec2 pairIn(RobotElement element, const Vec2& fallback) {
  const std::vector<double> numbers = numbersIn(element, 2, 2);
  return numbers.empty() ? fallback : Vec2(numbers[0], numbers[1]);
}

Vec3 vectorIn(RobotElement element, const Vec3& fallback) {
  const std::vector<double> numbers = numbersIn(element, 3, 3);
  return numbers.empty() ? fallback : Vec3(numbers[0], numbers[1], numbers[2]);
}

std::optional<Rgba> colorIn(RobotElement element) {
  const std::vector<double> numbers = numbersIn(element, 3, 4);
  return numbers.empty() ? std::nullopt : std::optional(linearColorOf(numbers));
}

bool isTrue(std::string_view text, bool fallback) {
  return text.empty() ? fallback : text == "1" || toLower(text) == "true";
}

RigidPose poseIn(RobotElement pose) {
  const bool isQuaternion = pose.attribute("rotation_format") == "quat_xyzw";
  const std::size_t count = isQuaternion ? 7 : 6;
  const std::vector<double> numbers = numbersIn(pose, count, count);
  if (numbers.empty()) return {};
  const Vec3 position(numbers[0], numbers[1], numbers[2]);
  const Vec3 turn(numbers[3], numbers[4], numbers[5]);
  if (!isQuaternion) {
    return {position,
            rotationFromRpy(isTrue(pose.attribute("degrees")) ? turn * radians(1) : turn)};
  }
  const Quat rotation(numbers[6], turn);
  if (!std::isnormal(glm::dot(rotation, rotation)))
    pose.fail("the pose's quaternion is no rotation");
  return {position, glm::normalize(rotation)};
}

std::string_view baseOf(RobotElement pose) {
  // It was called `frame` before version 1.7.
  return pose.attribute(pose.node.attribute("relative_to") ? "relative_to" : "frame");
}

int minorVersionOf(RobotElement element) {
  constexpr double latest = 99;
  const std::string_view version = element.file->root().attribute("version");
  const double minor = parseDouble(version.substr(version.find('.') + 1)).value_or(latest);
  return static_cast<int>(minor >= 0 && minor < latest ? minor : latest);
}

}  // namespace coppice::detail::sdf
