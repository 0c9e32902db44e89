#include "io/sdf/includes.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/files/real_path.h"
#include "core/text/numbers.h"
#include "io/sdf/values.h"

namespace coppice::detail::sdf {
namespace {

/// Nearly every world includes these two, which come with Gazebo.
constexpr std::string_view builtInModels = R"(<sdf version="1.7">
  <light name="sun" type="directional">
    <cast_shadows>true</cast_shadows><diffuse>0.8 0.8 0.8</diffuse><direction>-0.5 0.1 -0.9</direction>
  </light>
  <model name="ground_plane"><link name="link"><visual name="visual">
    <geometry><plane><size>100 100</size></plane></geometry>
    <material><diffuse>0.7 0.7 0.7</diffuse></material>
  </visual></link></model>
</sdf>)";

/// The newest description that a `model.config` lists.
std::string newestFileIn(RobotElement config) {
  RobotElement newest;
  std::vector<double> highest;
  for (const RobotElement entry : config.children()) {
    if (entry.tag() != "sdf") continue;
    std::vector<double> version;
    for (const std::string_view part : splitTrimmed(entry.attribute("version"), ".")) {
      version.push_back(parseDouble(part).value_or(0));
    }
    if (newest && !(version > highest)) continue;
    newest = entry;
    highest = version;
  }
  return std::string(newest ? newest.text() : "model.sdf");
}

FoundFile findDescription(const std::string& name, RobotElement uri) {
  Packages& packages = uri.file->packages();
  const std::string extension = lowerCaseExtension(pathFromText(name));
  if (extension == ".sdf" || extension == ".urdf" || extension == ".xacro")
    return packages.findExactly(name, uri.folder());
  const auto exactly = [&](const char* file) {
    return packages.findExactly(name + file, uri.folder());
  };
  const FoundFile config = exactly("/model.config");
  if (!config.file) return config.isRefused ? config : exactly("/model.sdf");
  std::string file = "model.sdf";
  try {
    file = newestFileIn(RobotFile(*config.file, uri.source()).root());
  } catch (const Error& error) {
    uri.source().throwIfStopped();
    uri.warn(fmt::format("model.sdf is tried, since {}", error.what()));
  }
  return FileFinder(config.file->parent_path(), uri.source().access()).find(file);
}

/// A plain path may also start in one of Gazebo's libraries.
FoundFile findIncluded(RobotElement uri) {
  std::string name = localUri(uri.text());
  while (name.ends_with('/')) name.pop_back();
  if (name.starts_with("file://")) name.erase(0, 7);
  FoundFile found = findDescription(name, uri);
  if (found.file || found.isRefused || name.find("://") != std::string::npos) return found;
  return findDescription("model://" + name, uri);
}

}  // namespace

std::string localUri(std::string_view uri) {
  constexpr std::string_view models = "/models/";
  const std::size_t start = uri.find(models);
  if (!uri.starts_with("http") || start == std::string_view::npos) return std::string(uri);
  const std::string_view rest = uri.substr(start + models.size());
  const std::size_t files = rest.find("/files/");
  return fmt::format("model://{}{}", rest.substr(0, rest.find('/')),
                     files == std::string_view::npos ? "" : rest.substr(files + 6));
}

std::optional<std::filesystem::path> fileAt(RobotElement uri) {
  if (uri.text().empty()) return std::nullopt;
  return uri.accept(uri.file->packages().find(localUri(uri.text())));
}

const Includes::Content& Includes::open(RobotElement include) {
  const auto [entry, isNew] = byElement_.try_emplace(include.node);
  Content& content = entry->second;
  if (!isNew) return content;
  const RobotElement uri = include.child("uri");
  if (uri.text().empty()) include.fail("<include> has no <uri>");

  if (const RobotElement changes = include.child("experimental:params")) {
    changes.warn("<experimental:params> is not applied, so the model is as its own file has it");
  }
  const FoundFile found = findIncluded(uri);
  if (const auto file = found.file ? uri.accept(found) : std::nullopt) {
    const auto [known, isUnread] = byFile_.try_emplace(realPathIfKnown(*file).value_or(*file));
    if (isUnread) known->second = read(*file, uri);
    return content = known->second;
  }
  content.element = builtIn(toLower(localUri(uri.text())), uri.source());
  if (content.element) return content;
  uri.warn(found.isRefused
               ? found.message
               : fmt::format("the model {} is left out: it is not in GZ_SIM_RESOURCE_PATH, "
                             "GAZEBO_MODEL_PATH or the folders above this file, and no "
                             "folder was given for it (--package NAME=FOLDER)",
                             quote(uri.text())));
  return content;
}

Includes::Content Includes::read(const std::filesystem::path& path, RobotElement uri) {
  if (lowerCaseExtension(path) == ".urdf") return {.nodes = uri.source().loadPart(path).root};
  const RobotElement root =
      files_.emplace_back(std::make_unique<RobotFile>(path, uri.source()))->root();
  for (const char* tag : {"model", "light", "actor"}) {
    if (const RobotElement element = root.child(tag)) return {element};
  }
  uri.fail(fmt::format("'{}' holds no <model>", path.string()));
}

RobotElement Includes::builtIn(std::string_view name, Source& whole) {
  const bool isSun = name == "model://sun";
  if (!isSun && name != "model://ground_plane" && name != "model://ground plane") return {};
  files_.push_back(std::make_unique<RobotFile>(
      whole.file(), whole, std::vector<std::uint8_t>(builtInModels.begin(), builtInModels.end())));
  return files_.back()->root().child(isSun ? "light" : "model");
}

}  // namespace coppice::detail::sdf
