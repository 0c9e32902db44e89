#include "io/sdf/material_scripts.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "core/text/numbers.h"
#include "io/robot/surfaces.h"
#include "io/sdf/includes.h"

namespace coppice::detail::sdf {
namespace {

/// Those that have a texture in Gazebo get a colour like it.
std::optional<ScriptMaterial> gazeboColor(std::string_view name) {
  static const std::map<std::string_view, std::array<double, 3>> colors{
      {"Black", {0, 0, 0}},
      {"FlatBlack", {0.1, 0.1, 0.1}},
      {"DarkGrey", {0.175, 0.175, 0.175}},
      {"DarkGray", {0.175, 0.175, 0.175}},
      {"Grey", {0.7, 0.7, 0.7}},
      {"Gray", {0.7, 0.7, 0.7}},
      {"White", {1, 1, 1}},
      {"Red", {1, 0, 0}},
      {"RedBright", {0.87, 0.26, 0.07}},
      {"Green", {0, 1, 0}},
      {"Blue", {0, 0, 1}},
      {"SkyBlue", {0.13, 0.44, 0.7}},
      {"Yellow", {1, 1, 0}},
      {"DarkYellow", {0.7, 0.7, 0}},
      {"ZincYellow", {0.9725, 0.9529, 0.2078}},
      {"Purple", {1, 0, 1}},
      {"Turquoise", {0, 1, 1}},
      {"Orange", {1, 0.5088, 0.0468}},
      {"Indigo", {0.33, 0, 0.5}},
      {"Gold", {0.8, 0.649, 0.121}},
      {"Wood", {0.7, 0.5, 0.3}},
      {"WoodFloor", {0.6, 0.4, 0.2}},
      {"WoodPallet", {0.7, 0.6, 0.45}},
      {"Bricks", {0.6, 0.3, 0.2}},
      {"Grass", {0.3, 0.45, 0.15}},
      {"Road", {0.25, 0.25, 0.25}},
      {"PaintedWall", {0.85, 0.85, 0.8}},
      {"CeilingTiled", {0.85, 0.85, 0.85}}};
  const auto dropEnding = [&](std::string_view ending) {
    if (!name.ends_with(ending)) return false;
    name.remove_suffix(ending.size());
    return true;
  };
  constexpr std::string_view family = "Gazebo/";
  if (!name.starts_with(family)) return std::nullopt;
  name.remove_prefix(family.size());
  const bool isClear = dropEnding("Transparent");
  const bool glows = dropEnding("Glow");
  const auto found = colors.find(name);
  if (found == colors.end()) return std::nullopt;
  return ScriptMaterial{{Color(linearColorOf(found->second)), isClear ? 0.5F : 1.0F}, glows};
}

/// The file or the folder that a `<uri>` names. It need not be there.
std::optional<std::filesystem::path> placeOf(RobotElement uri) {
  const std::string text = localUri(uri.text());
  constexpr std::string_view scheme = "model://";
  if (uri.tag() != "uri" || text.empty()) return std::nullopt;
  if (!text.starts_with(scheme))
    return uri.folder() / pathFromText(text.starts_with("file://") ? text.substr(7) : text);
  const std::size_t end = std::min(text.find('/', scheme.size()), text.size());
  return pathFromText(
      uri.file->packages().folderText(text.substr(scheme.size(), end - scheme.size())) +
      text.substr(end));
}

/// The `.material` files that a `<uri>` names, which is usually a folder of them.
std::vector<std::filesystem::path> scriptFilesAt(RobotElement uri) {
  std::vector<std::filesystem::path> files;
  const auto place = placeOf(uri);
  if (!place) return files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(*place, error);
       !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    files.push_back(entry->path());
  }
  files.push_back(*place);
  std::erase_if(files, [&](const auto& file) {
    return lowerCaseExtension(file) != ".material" || !uri.source().access().probe(file).file;
  });
  std::ranges::sort(files);
  return files;
}

std::optional<std::filesystem::path> findScriptTexture(std::string_view name, RobotElement script) {
  for (const RobotElement uri : script.children()) {
    const auto folder = placeOf(uri);
    if (!folder) continue;
    for (const char* way : {".", "../textures"}) {
      if (auto found =
              uri.source().access().probe((*folder / way / pathFromText(name)).lexically_normal());
          found.file)
        return found.file;
    }
  }
  script.warn(fmt::format("the texture {} is in none of the script's folders", quote(name)));
  return std::nullopt;
}

/// Takes the first colour, texture and scale after `material NAME`.
std::optional<ScriptMaterial> parseScript(std::string_view text, std::string_view name,
                                          RobotElement script) {
  std::map<std::string_view, std::vector<std::string_view>> settings;
  bool isInside = false;
  for (const std::string_view line : splitTrimmed(text, "\r\n{}")) {
    const std::vector<std::string_view> words =
        splitTrimmed(line.substr(0, line.find("//")), " \t\"");
    if (words.size() < 2) continue;
    if (words[0] == "material" && std::exchange(isInside, isInside || words[1] == name)) break;
    if (isInside) settings.emplace(words[0], std::vector(words.begin() + 1, words.end()));
  }
  if (!isInside) return std::nullopt;
  const auto numbers = [&](std::string_view key) {
    std::vector<double> values;
    for (const std::string_view word : settings[key]) {
      if (const auto value = parseDouble(word); value && std::isfinite(*value))
        values.push_back(*value);
    }
    return values;
  };
  ScriptMaterial material;
  if (!settings["texture"].empty())
    material.texture = findScriptTexture(settings["texture"][0], script);
  material.color = linearColorOf(
      numbers(settings["diffuse"].empty() && !material.texture ? "ambient" : "diffuse"));
  if (const auto scale = numbers("scale"); scale.size() == 2 && scale[0] * scale[1] != 0) {
    material.textureSize = {scale[0], scale[1]};
  }
  return material;
}

}  // namespace

std::optional<ScriptMaterial> readScriptMaterial(RobotElement script) {
  const std::string_view name = script.child("name").text();
  if (name.empty() || name == "__default__") return std::nullopt;
  for (const RobotElement uri : script.children()) {
    for (const std::filesystem::path& file : scriptFilesAt(uri)) {
      const std::vector<std::uint8_t> bytes = script.source().readFile(file);
      script.reserve(bytes.size(), 1);
      std::string storage;
      if (auto material = parseScript(decodeText(bytes, storage), name, script)) return material;
    }
  }
  if (auto material = gazeboColor(name)) return material;
  script.warn(fmt::format("the material {} is in none of the scripts", quote(name)));
  return std::nullopt;
}

}  // namespace coppice::detail::sdf
