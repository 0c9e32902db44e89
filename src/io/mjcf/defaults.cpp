#include "io/mjcf/defaults.h"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "core/text/suggest.h"

namespace coppice::detail::mjcf {

Defaults::Defaults(const Document& document) {
  constexpr auto drawn = std::to_array<std::string_view>(
      {"camera", "geom", "joint", "light", "material", "mesh", "site", "texture"});
  DefaultClass& top = classes_["main"];
  for (const RobotElement section : document.sections("default")) {
    std::vector<std::pair<RobotElement, DefaultClass*>> open{{section, &top}};
    while (!open.empty()) {
      const auto [element, own] = open.back();
      open.pop_back();
      // A class is complete before those within it inherit, wherever they stand.
      const std::vector<RobotElement> children = document.children(element);
      for (const RobotElement child : children) {
        if (std::ranges::count(drawn, child.tag()) == 0) continue;
        const Attributes*& layer = (*own)[child.tag()];
        layer = &layers_.emplace_back(child, layer);
      }
      for (const RobotElement child : children | std::views::reverse) {
        if (child.tag() != "default") continue;
        const auto [inner, isNew] = classes_.emplace(child.requiredAttribute("class"), *own);
        if (!isNew)
          child.fail(fmt::format("there are two default classes called {}", quote(inner->first)));
        open.emplace_back(child, &inner->second);
      }
    }
    // Older versions of MuJoCo let the top class have any name.
    if (const auto name = section.attribute("class"); !name.empty()) classes_.emplace(name, top);
  }
}

const DefaultClass* Defaults::named(RobotElement element, const char* attribute) const {
  const std::string_view name = element.attribute(attribute);
  if (name.empty()) return nullptr;
  if (const auto found = classes_.find(name); found != classes_.end()) return &found->second;
  std::vector<std::string> known;
  known.reserve(classes_.size());
  for (const auto& entry : classes_) known.push_back(entry.first);
  element.fail(fmt::format("there is no default class {}{}", quote(name), didYouMean(name, known)));
}

const DefaultClass& Defaults::ofChildren(RobotElement element, const DefaultClass& active) const {
  const DefaultClass* stated = named(element, "childclass");
  if (!stated && element.tag() == "frame") stated = named(element, "class");
  return *(stated ? stated : &active);
}

Attributes Defaults::attributesOf(RobotElement element, const DefaultClass& active) const {
  const DefaultClass* stated = named(element, "class");
  const DefaultClass& own = stated ? *stated : active;
  const auto inherited = own.find(element.tag());
  return Attributes(element, inherited == own.end() ? nullptr : inherited->second);
}

}  // namespace coppice::detail::mjcf
