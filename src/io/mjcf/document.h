#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string_view>
#include <vector>

#include "io/robot/robot_file.h"

namespace coppice::detail::mjcf {

/// A model's file with all that it includes, seen as one tree.
class Document {
 public:
  explicit Document(std::unique_ptr<RobotFile> file);

  RobotElement root() const { return files_.front()->root(); }
  /// With the contents of included files in the place of each `<include>`.
  std::vector<RobotElement> children(RobotElement parent) const;
  /// The root's children of one kind. A model may have any number of each.
  std::vector<RobotElement> sections(std::string_view tag) const;

  /// Seeks `name` in `subfolder` of the model's folder, and then of the folder of the included file
  /// that names it.
  FoundFile find(RobotElement element, std::string_view subfolder, std::string_view name) const;

 private:
  void include(RobotElement element, std::set<std::filesystem::path>& seen);

  std::vector<std::unique_ptr<RobotFile>> files_;
  std::map<pugi::xml_node, RobotElement> included_;
  std::vector<RobotElement> sections_;
};

}  // namespace coppice::detail::mjcf
