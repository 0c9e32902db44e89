#include "model/robot_pose.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <fmt/ranges.h>

#include "coppice/scene/bounds.h"
#include "coppice/scene/robot.h"

#include "common/output.h"
#include "common/values.h"

namespace coppice::cli {
namespace {

enum RobotPart { Visuals, Collisions, Sites, Frames };
constexpr std::array<std::string_view, 4> robotPartNames{"visuals", "collisions", "sites",
                                                         "frames"};

void showParts(Robot& robot, const Node& root, const std::vector<int>& parts) {
  const auto wants = [&](RobotPart part) { return std::ranges::count(parts, part) > 0; };
  robot.showCollisions(wants(Collisions));
  robot.showSites(wants(Sites));
  const Box bounds = framedBounds(root);
  constexpr double shareOfRobot = 0.1;
  if (wants(Frames))
    robot.showJointFrames(shareOfRobot * (bounds.empty() ? 1 : glm::length(bounds.size())));
  robot.showVisuals(wants(Visuals));
}

std::string kindName(JointKind kind) {
  return std::string(jointKindNames.at(static_cast<std::size_t>(kind)));
}

Value jointValue(const Joint& joint) {
  const JointData& data = joint.data();
  Value entry = Value::Map{{"type", kindName(data.kind)}, {"value", joint.value()}};
  if (joint.valueCount() > 1) {
    const std::vector<double> values = joint.values();
    entry.set("values", Value::List(values.begin(), values.end()));
  }
  if (std::isfinite(data.lower)) entry.set("lower", data.lower);
  if (std::isfinite(data.upper)) entry.set("upper", data.upper);
  if (data.mimic) entry.set("mimics", data.mimic->joint);
  return entry;
}

}  // namespace

std::vector<Option> RobotPose::options() {
  return {{"--keyframe", "NAME", "Put a robot in one of its file's poses",
           [this](Arg text) { keyframe_ = text; }},
          {"--joint...", "NAME=VALUE",
           "Set a robot's joint, in radians or metres; commas part a free or ball joint's values",
           [this](Arg text) {
             const auto [name, value] = parseAssignment(text, "NAME=VALUE");
             joints_.emplace_back(name, std::ranges::count(value, ',') < 2
                                            ? std::vector{parseNumber(value)}
                                            : parseNumbers(value, 3, 7, "X,Y,Z,W,X,Y,Z"));
           }},
          {"--show", "PART,...", "Of a robot: visuals (the default), collisions, sites, frames",
           [this](Arg text) {
             for (const auto part : std::views::split(text, ',')) {
               shown_.push_back(parseChoice(std::string(part.begin(), part.end()), robotPartNames));
             }
           }}};
}

void RobotPose::apply(Model& model, const std::string& file) const {
  if (!keyframe_ && joints_.empty() && shown_.empty()) return;
  Robot robot(model.root);
  try {
    if (keyframe_) robot.setKeyframe(*keyframe_);
    for (const auto& [name, values] : joints_) {
      if (values.size() == 1) {
        robot.setJoint(name, values[0]);
      } else {
        robot.setJoint(name, values);
      }
    }
  } catch (const UsageError& error) {
    throw Error({file}, error.cause());
  }
  if (!shown_.empty()) {
    if (robot.links().empty()) throw Error({file}, "is no robot, so --show does not apply");
    showParts(robot, *model.root, shown_);
  }
  for (const auto& [name, values] : joints_) {
    if (const Joint& joint = *robot.joint(name); !joint.withinLimits()) {
      model.warnings.push_back(
          {{file},
           fmt::format("joint '{}' is set to {:g}, beyond its limits of {:g} "
                       "and {:g}",
                       name, joint.value(), joint.data().lower, joint.data().upper)});
    }
  }
}

std::string describeJoint(const Joint& joint) {
  const JointData& data = joint.data();
  std::string text = kindName(data.kind);
  if (joint.valueCount() > 0) text += fmt::format(", at {:g}", fmt::join(joint.values(), " "));
  if (std::isfinite(data.lower) || std::isfinite(data.upper)) {
    text += fmt::format(", from {:g} to {:g}", data.lower, data.upper);
  }
  if (data.mimic) text += fmt::format(", mimics {}", data.mimic->joint);
  return text;
}

void addRobotTo(Value& report, const Model& model) {
  const Robot robot(model.root);
  if (robot.links().empty()) return;
  const std::vector<Mat4> poses = robot.linkPoses();
  Value::Map links;
  for (std::size_t index = 0; index < poses.size(); ++index) {
    links.emplace(robot.links()[index]->name(), toValue(Vec3(poses[index][3])));
  }
  Value::Map joints;
  for (const auto& joint : robot.joints()) joints.emplace(joint->name(), jointValue(*joint));
  report.set("links", std::move(links));
  report.set("joints", std::move(joints));
  if (const std::vector<std::string> names = robot.keyframes(); !names.empty()) {
    report.set("keyframes", Value::List(names.begin(), names.end()));
  }
}

}  // namespace coppice::cli
