#include "io/mjcf/description.h"

#include <fmt/core.h>

#include "core/text/suggest.h"

namespace coppice::detail::mjcf {

Description::Description(std::unique_ptr<RobotFile> file)
    : document(std::move(file)), compiler(document), defaults(document) {
  for (const RobotElement section : document.sections("asset")) {
    for (const RobotElement asset : document.children(section)) {
      if (asset.tag() == "model") {
        submodels_.emplace_back(asset, nullptr);
        continue;
      }
      std::string name(asset.attribute("name"));
      if (name.empty()) name = pathAsText(pathFromText(asset.attribute("file")).stem());
      if (!name.empty() && !assets_.emplace(Key(asset.tag(), name), asset).second) {
        asset.fail(fmt::format("there is already a {} called {}", asset.tag(), quote(name)));
      }
    }
  }
}

RobotElement Description::findAsset(std::string_view tag, std::string_view name) const {
  const auto found = assets_.find(Key(tag, name));
  return found == assets_.end() ? RobotElement() : found->second;
}

std::string Description::describeMissing(std::string_view tag, std::string_view name) const {
  std::vector<std::string> known;
  if (document.root().source().keepsWarnings()) {
    for (const auto& [key, asset] : assets_) {
      if (key.first == tag) known.push_back(key.second);
    }
  }
  return fmt::format("there is no {} {}{}", tag, quote(name), didYouMean(name, known));
}

RobotElement Description::requiredAsset(const Attributes& user, const char* tag) const {
  const std::string_view name = user.text(tag);
  if (name.empty()) user.element().fail(fmt::format("<{}> names no {}", user.element().tag(), tag));
  const RobotElement asset = findAsset(tag, name);
  if (!asset) user.holderOf({tag}).fail(describeMissing(tag, name));
  return asset;
}

std::optional<std::filesystem::path> Description::fileOfAsset(const Attributes& asset,
                                                              const char* attribute) const {
  std::string name(asset.text(attribute));
  if (compiler.stripsPaths) name = pathAsText(pathFromText(name).filename());
  const RobotElement element = asset.element();
  const bool isTexture = element.tag() == "texture";
  return element.accept(
      document.find(element, isTexture ? compiler.textureFolder : compiler.meshFolder, name));
}

void Description::indexSubtrees() {
  std::vector<Subtree> open;
  for (const RobotElement world : document.sections("worldbody"))
    open.push_back({world, &defaults.main()});
  while (!open.empty()) {
    const Subtree parent = open.back();
    open.pop_back();
    const DefaultClass& active = defaults.ofChildren(parent.element, *parent.active);
    for (const RobotElement child : document.children(parent.element)) {
      subtrees_.emplace(Key(child.tag(), child.attribute("name")), Subtree{child, &active});
      open.push_back({child, &active});
    }
  }
}

Description::Subtree Description::subtree(std::string_view tag, std::string_view name,
                                          RobotElement user) {
  if (subtrees_.empty()) indexSubtrees();
  const auto found = subtrees_.find(Key(tag, name));
  if (found == subtrees_.end())
    user.fail(fmt::format("there is no {} {} to attach", tag, quote(name)));
  return found->second;
}

Description& Description::submodel(std::string_view name, RobotElement user) {
  for (auto& [asset, model] : submodels_) {
    // Without a name of its own, an asset goes by the one inside its file.
    const std::string_view given = asset.attribute("name");
    if (!given.empty() && given != name) continue;
    if (!model) {
      const FoundFile found = document.find(asset, {}, asset.requiredAttribute("file"));
      if (!found.file) asset.fail("the attached model " + found.message);
      model = std::make_unique<Description>(
          std::make_unique<RobotFile>(*asset.accept(found), asset.source()));
    }
    if (!given.empty() || model->document.root().attribute("model") == name) return *model;
  }
  user.fail(fmt::format("there is no model {} among the assets", quote(name)));
}

}  // namespace coppice::detail::mjcf
