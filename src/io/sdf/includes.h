#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "io/robot/robot_file.h"

namespace coppice::detail::sdf {

/// Finds what `<include>` elements name. Each file is read once.
class Includes {
 public:
  /// One of them, or neither after a warning.
  struct Content {
    RobotElement element{};         ///< A `<model>`, a `<light>` or an `<actor>`.
    std::shared_ptr<Node> nodes{};  ///< Of a model in another format, such as URDF.
  };

  const Content& open(RobotElement include);

 private:
  Content read(const std::filesystem::path& path, RobotElement uri);
  RobotElement builtIn(std::string_view name, Source& whole);

  std::vector<std::unique_ptr<RobotFile>> files_;
  std::map<pugi::xml_node, Content> byElement_;
  std::map<std::filesystem::path, Content> byFile_;
};

/// A URI of Gazebo's online library as the `model://` of a copy on this machine. Others are kept.
std::string localUri(std::string_view uri);

/// The file that an element's text names, if it has any. It warns of one that is missing.
std::optional<std::filesystem::path> fileAt(RobotElement uri);

}  // namespace coppice::detail::sdf
