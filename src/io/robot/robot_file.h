#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/ros/packages.h"
#include "io/xml/xml_file.h"

namespace coppice::detail {

class RobotFile;

/// An XML element that knows its file, since a robot may be made of several. It may be null.
struct RobotElement {
  RobotFile* file = nullptr;
  pugi::xml_node node{};

  explicit operator bool() const { return !node.empty(); }
  std::string_view tag() const { return node.name(); }
  /// Trimmed, and empty if it is missing.
  std::string_view attribute(const char* name) const { return xmlAttribute(node, name); }
  std::string requiredAttribute(const char* name) const;
  /// The text between the tags, trimmed.
  std::string_view text() const;

  RobotElement child(const char* name) const { return {file, node.child(name)}; }
  /// The elements directly in it.
  std::vector<RobotElement> children() const;

  Source& source() const;
  std::filesystem::path folder() const;
  [[noreturn]] void fail(std::string cause) const;
  /// Says it once, however often the element is used.
  void warn(std::string cause) const;
  /// Counts memory against the load's limit.
  void reserve(std::uint64_t count, std::uint64_t bytesEach) const;

  /// The finite numbers in some text of the element, from `least` to `most` of them. `what` starts
  /// the message.
  std::vector<double> numbers(std::string_view text, std::size_t least, std::size_t most,
                              std::string_view what) const;
  /// The file that a search gave, after a warning of anything that the search had to say.
  std::optional<std::filesystem::path> accept(FoundFile found) const;
};

/// One XML file of a robot, with any xacro in it expanded.
class RobotFile {
 public:
  /// See `XmlFile`.
  RobotFile(Source& source, std::string_view rootName, const char* signOfWholeData = "");
  /// Reads a file that `whole` includes, whatever its root is called.
  RobotFile(const std::filesystem::path& path, Source& whole)
      : RobotFile(path, whole, whole.readFile(path)) {}
  RobotFile(const std::filesystem::path& path, Source& whole, std::vector<std::uint8_t> bytes);

  const XmlFile& xml() const { return xml_; }
  Packages& packages() { return packages_; }
  RobotElement root() { return {this, xml_.root()}; }

 private:
  friend struct RobotElement;

  std::vector<std::uint8_t> bytes_;
  std::optional<Source> part_;
  XmlFile xml_;
  Packages packages_;
  std::set<std::pair<pugi::xml_node, std::string>> warned_;
};

/// Tools add elements of their own, so only a name that is nearly one of `known` is a fault.
void warnOfMisspeltChildren(RobotElement parent, const std::vector<std::string>& known);

/// Runs a reader so that each error names the model's file, also one in a file that it includes.
Model readWithIncludes(Source& source, const std::function<Model()>& read);

}  // namespace coppice::detail
