#pragma once

#include <filesystem>
#include <optional>

#include "io/robot/robot_file.h"

namespace coppice::detail::sdf {

/// What is kept of a material in one of OGRE's scripts, which Gazebo Classic uses.
struct ScriptMaterial {
  Rgba color{1};
  bool glows = false;
  std::optional<std::filesystem::path> texture{};
  Vec2 textureSize{1};
};

/// From the files that a `<script>` names, or else Gazebo's own colour of that name. Gives nothing,
/// after a warning, if there is neither.
std::optional<ScriptMaterial> readScriptMaterial(RobotElement script);

}  // namespace coppice::detail::sdf
