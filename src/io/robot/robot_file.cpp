#include "io/robot/robot_file.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text/numbers.h"
#include "core/text/suggest.h"
#include "io/loading/error_context.h"
#include "io/xacro/xacro.h"

namespace coppice::detail {

std::string RobotElement::requiredAttribute(const char* name) const {
  const std::string_view value = attribute(name);
  if (value.empty()) fail(fmt::format("<{}> has no {}", tag(), name));
  return std::string(value);
}

std::string_view RobotElement::text() const { return trim(node.child_value()); }

std::vector<RobotElement> RobotElement::children() const {
  std::vector<RobotElement> elements;
  for (const pugi::xml_node inner : node.children()) {
    if (inner.type() == pugi::node_element) elements.push_back({file, inner});
  }
  return elements;
}

Source& RobotElement::source() const { return file->xml().source(); }

std::filesystem::path RobotElement::folder() const { return source().file().parent_path(); }

void RobotElement::fail(std::string cause) const { file->xml().fail(node, std::move(cause)); }

void RobotElement::warn(std::string cause) const {
  if (source().keepsWarnings() && !file->warned_.emplace(node, cause).second) return;
  file->xml().warn(node, std::move(cause));
}

void RobotElement::reserve(std::uint64_t count, std::uint64_t bytesEach) const {
  if (const auto failure = source().reserve(count, bytesEach)) fail(*failure);
}

std::vector<double> RobotElement::numbers(std::string_view text, std::size_t least,
                                          std::size_t most, std::string_view what) const {
  std::vector<double> found = file->xml().numbers(node, text);
  const bool areFinite =
      std::ranges::all_of(found, [](double each) { return std::isfinite(each); });
  if (areFinite && found.size() >= least && found.size() <= most) return found;
  // This fails, and says why.
  return file->xml().finiteNumbers(
      node, text, std::clamp(found.size(), least, most),
      what == tag() ? fmt::format("<{}>", what) : fmt::format("the {} of <{}>", what, tag()));
}

std::optional<std::filesystem::path> RobotElement::accept(FoundFile found) const {
  if (!found.message.empty()) warn(std::move(found.message));
  return std::move(found.file);
}

RobotFile::RobotFile(Source& source, std::string_view rootName, const char* signOfWholeData)
    : xml_(source, rootName, signOfWholeData), packages_(source) {
  xacro::expand(xml_, packages_);
}

RobotFile::RobotFile(const std::filesystem::path& path, Source& whole,
                     std::vector<std::uint8_t> bytes)
    : bytes_(std::move(bytes)),
      part_(std::in_place, bytes_, path, whole),
      xml_(*part_, firstXmlElement(bytes_), ""),
      packages_(*part_) {
  xacro::expand(xml_, packages_);
}

void warnOfMisspeltChildren(RobotElement parent, const std::vector<std::string>& known) {
  for (const RobotElement child : parent.children()) {
    if (std::ranges::count(known, child.tag()) > 0) continue;
    if (const std::string hint = didYouMean(child.tag(), known); !hint.empty()) {
      child.warn(fmt::format("<{}> is not known, and is ignored{}", child.tag(), hint));
    }
  }
}

Model readWithIncludes(Source& source, const std::function<Model()>& read) {
  try {
    return withErrorSource(source, read);
  } catch (const Error& error) {
    source.throwIfStopped();
    if (error.location().file == source.file().string()) throw;
    throw Error(error.location(),
                fmt::format("{} (included from '{}')", error.cause(), source.file().string()));
  }
}

}  // namespace coppice::detail
