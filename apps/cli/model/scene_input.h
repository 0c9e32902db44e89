#pragma once

#include <optional>
#include <string>

#include "coppice/io/load.h"
#include "coppice/scene/point_property.h"

#include "command.h"
#include "graphs/graph_options.h"
#include "model/robot_pose.h"

namespace coppice::cli {

/// The scene that a command works on, and the options that all such commands share.
class SceneInput {
 public:
  /// They refer to this object.
  OptionGroup options();

  const std::string& file() const { return file_; }
  const LoadOptions& loadOptions() const { return loadOptions_; }

  /// The same options, for another file.
  SceneInput withFile(const std::string& file) const {
    SceneInput other = *this;
    other.file_ = file;
    return other;
  }

  /// Shows the progress, and prints the warnings. See `LoadOptions::onDependency`.
  Model load(std::function<void(const Dependency&)> onDependency = {}) const;

  /// The same, with a graph run at another `Core::time`.
  SceneInput atTime(double time) const {
    SceneInput other = *this;
    other.time_ = time;
    return other;
  }

 private:
  void colorPoints(Model& model) const;

  GraphOptions graph_;
  double time_ = 0;
  std::string colorBy_;
  std::optional<ValueRange> colorRange_;
  std::string file_;
  LoadOptions loadOptions_;
  RobotPose robot_;
};

}  // namespace coppice::cli
