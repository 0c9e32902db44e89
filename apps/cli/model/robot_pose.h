#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "coppice/core/value.h"
#include "coppice/io/model.h"
#include "coppice/scene/joint.h"

#include "command.h"

namespace coppice::cli {

/// The options that pose a robot, and choose what it shows.
class RobotPose {
 public:
  std::vector<Option> options();

  /// Adds a warning for a value beyond a limit. `file` is for messages.
  void apply(Model& model, const std::string& file) const;

 private:
  std::optional<std::string> keyframe_;
  std::vector<std::pair<std::string, std::vector<double>>> joints_;
  std::vector<int> shown_;
};

/// Such as `revolute, at 0, from -1.5 to 1.5`.
std::string describeJoint(const Joint& joint);

/// Adds `links`, `joints` and `keyframes` to the report of a robot.
void addRobotTo(Value& report, const Model& model);

}  // namespace coppice::cli
