#include "io/mjcf/document.h"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "core/files/real_path.h"

namespace coppice::detail::mjcf {

Document::Document(std::unique_ptr<RobotFile> file) {
  files_.push_back(std::move(file));
  const std::filesystem::path& own = root().source().file();
  std::set<std::filesystem::path> seen{realPathIfKnown(own).value_or(own)};
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
  for (std::size_t next = 0; next < files_.size(); ++next) {
    RobotFile* holder = files_[next].get();
    holder->root().node.find_node([&](pugi::xml_node node) {
      if (isElement(node, "include")) include({holder, node}, seen);
      return false;
    });
  }
  sections_ = children(root());
}

/// As MuJoCo does, it takes each file once, which also rules out a circle.
void Document::include(RobotElement element, std::set<std::filesystem::path>& seen) {
  const FoundFile found = find(element, {}, element.requiredAttribute("file"));
  if (!found.file) element.fail("the included file " + found.message);
  element.accept(found);
  if (!seen.insert(realPathIfKnown(*found.file).value_or(*found.file)).second) {
    element.fail(fmt::format("{} is included twice", quote(element.attribute("file"))));
  }
  files_.push_back(std::make_unique<RobotFile>(*found.file, root().source()));
  included_[element.node] = files_.back()->root();
}

std::vector<RobotElement> Document::children(RobotElement parent) const {
  std::vector<RobotElement> found;
  std::vector<RobotElement> open{{parent.file, parent.node.first_child()}};
  while (!open.empty()) {
    const RobotElement element = open.back();
    if (!element) {
      open.pop_back();
      continue;
    }
    open.back().node = element.node.next_sibling();
    if (element.node.type() != pugi::node_element) continue;
    if (element.tag() == "include") {
      const RobotElement inner = included_.at(element.node);
      open.push_back({inner.file, inner.node.first_child()});
    } else {
      found.push_back(element);
    }
  }
  return found;
}

std::vector<RobotElement> Document::sections(std::string_view tag) const {
  std::vector<RobotElement> found;
  std::ranges::copy_if(sections_, std::back_inserter(found),
                       [&](RobotElement section) { return section.tag() == tag; });
  return found;
}

FoundFile Document::find(RobotElement element, std::string_view subfolder,
                         std::string_view name) const {
  if (name.find("://") != std::string_view::npos) return element.file->packages().find(name);
  const std::filesystem::path relative = pathFromText(subfolder) / pathFromText(name);
  for (const std::filesystem::path& path : {root().folder() / relative, element.folder() / relative,
                                            element.folder() / pathFromText(name)}) {
    if (FoundFile found = element.source().access().probe(path); found.file) return found;
  }
  return root().file->packages().find(pathAsText(relative));
}

}  // namespace coppice::detail::mjcf
