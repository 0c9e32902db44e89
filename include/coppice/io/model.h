#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "coppice/core/error.h"
#include "coppice/core/math.h"
#include "coppice/core/progress.h"
#include "coppice/core/reading.h"
#include "coppice/scene/group.h"

namespace coppice {

struct LoadOptions {
  /// Y or Z: turns the model so that this axis is up. Without it, the file's axes are kept.
  /// STL, PLY and PCD have no up axis, and are never turned.
  std::optional<Axis> upAxis{};
  /// Which of the file's scenes to read. Without it, the one that the file prefers.
  std::optional<std::size_t> scene{};
  /// Lets another thread watch the load, and cancel it. It must outlive the load.
  Progress* progress{};
  /// Called on the loading thread before any file is opened: the model, and all that it refers to.
  /// What it throws ends the load, and reaches the caller as it is. The model's pages keep a copy,
  /// and call it again on their own threads whenever they load.
  std::function<void(const std::filesystem::path&)> beforeReading{};
  /// The folders of a robot's `package://` names. Others are sought in the ROS environment, and in
  /// the folders above the file.
  std::map<std::string, std::filesystem::path> packages{};
  /// By default a model reads only in its own places, and below the folders given to
  /// `allowReading`. This is given each file that it names, with links followed, and that verdict,
  /// and has the last word. What it denies counts as missing. Pages keep a copy.
  std::function<bool(const std::filesystem::path& file, bool byDefault)> mayRead{};
  /// Is told of each file that is read, and each place where one is sought in vain: all that could
  /// change the result. Pages keep a copy.
  std::function<void(const Dependency&)> onDependency{};
  /// The material variant to show: see `selectVariant`. The model keeps the others too.
  std::string variant{};
  /// The values of a xacro file's `$(arg NAME)`.
  std::map<std::string, std::string> arguments{};
};

/// What a file holds.
struct Model {
  std::shared_ptr<Group> root{};
  /// What was wrong with the file, or was left out, without stopping the load.
  std::vector<Warning> warnings{};
  /// The axis that is up in `root`.
  Axis upAxis = Axis::Y;

  /// The notice that the file had, or empty. A save to glTF writes it again.
  std::string copyright() const;
};

}  // namespace coppice
