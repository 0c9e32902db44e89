#include "io/gltf/data/document.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "io/gltf/schema/fingerprint.h"
#include "io/gltf/schema/material_keys.h"

namespace coppice::detail::gltf {
namespace {

/// Besides those that the table of material properties names.
constexpr auto supportedExtensions = std::to_array<std::string_view>({
    coppiceExtension,
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    variantsExtension,
    "KHR_mesh_quantization",
    "KHR_texture_basisu",
    "KHR_texture_transform",
});

bool isSupportedExtension(const Json& name) {
  return std::ranges::count(supportedExtensions, name.string()) > 0 ||
         isPropertyExtension(name.string());
}

void checkVersion(const Json& root) {
  const Json version = root["asset"]["version"];
  if (!version) {
    // Early files have no version, and keep their objects by name.
    if (root["meshes"].is(JsonType::Object) && root["accessors"].is(JsonType::Object)) {
      root.fail("is glTF 1.0, but only glTF 2.0 can be read");
    }
    root.fail("is JSON, but not glTF: it has no asset.version");
  }
  const std::string text = version.is(JsonType::String) ? std::string(version.string())
                                                        : fmt::format("{:.1f}", version.number());
  if (text != "2" && !text.starts_with("2.")) {
    version.fail(fmt::format("the file is glTF {}, but only glTF 2.0 can be read", quote(text)));
  }
  if (const Json least = root["asset"]["minVersion"]; least.string("2.0") != "2.0") {
    least.fail(fmt::format("the file needs glTF {}, but only glTF 2.0 can be read",
                           quote(least.string())));
  }
}

void checkExtensions(const Json& root, Source& source) {
  for (const Json name : root["extensionsRequired"].elements()) {
    if (isSupportedExtension(name)) continue;
    name.fail(fmt::format("the file needs the extension {}, which is not supported",
                          quote(name.string())));
  }
  for (const Json name : root["extensionsUsed"].elements()) {
    if (isSupportedExtension(name)) continue;
    source.protectOriginal();
    name.warn(
        fmt::format("the extension {} is not supported, and is ignored", quote(name.string())));
  }
}

/// The object, with nothing in it but what leads to extras. Null if nothing does.
Value innerExtrasOf(const Json& object, bool withOwn) {
  Value found;
  for (const Json member : object.members()) {
    Value inner;
    if (member.key() == "extras") {
      if (withOwn) inner = member.toValue();
    } else if (member.is(JsonType::Object)) {
      inner = innerExtrasOf(member, true);
    }
    if (!inner.isNull()) found.set(std::string(member.key()), std::move(inner));
  }
  return found;
}

}  // namespace

Collection::Collection(const Json& owner, std::string_view name) : name_(name) {
  const Json array = owner[name];
  elements_.reserve(array.elementCount());
  const Json::Range range = array.elements();
  for (auto element = range.begin(); element != range.end(); ++element) {
    elements_.push_back(element);
  }
  referenced_.resize(size());
}

std::size_t Collection::indexAt(const Json& reference) const {
  const std::uint64_t index = reference.count();
  if (index >= size()) {
    reference.fail(fmt::format("refers to {}[{}], but the file has {}", name_, index,
                               size() == 0 ? "none" : fmt::format("only {}", size())));
  }
  referenced_[index] = true;
  return index;
}

std::size_t Collection::unreferencedCount() const {
  return static_cast<std::size_t>(std::count(referenced_.begin(), referenced_.end(), false));
}

std::optional<std::filesystem::path> Document::findFile(const Json& uri) const {
  FoundFile found = source.finder().find(uri.string());
  if (!found.message.empty()) uri.warn(found.message);
  if (!found.file) source.protectOriginal();
  return std::move(found.file);
}

void Document::reserve(const Json& cause, std::uint64_t count, std::uint64_t bytesEach) const {
  if (const auto refusal = source.reserve(count, bytesEach)) cause.fail(*refusal);
}

Document readDocument(const JsonDocument& json, Source& source) {
  const Json root(json);
  checkVersion(root);
  checkExtensions(root, source);
  return {source, root};
}

std::optional<std::size_t> chooseScene(const Document& document) {
  if (const auto asked = document.source.options().scene) {
    if (*asked < document.scenes.size()) return asked;
    document.root["scenes"].fail(
        fmt::format("scene {} was asked for, but the file has {}", *asked, document.scenes.size()));
  }
  if (document.scenes.size() == 0) return std::nullopt;
  const Json preferred = document.root["scene"];
  return preferred ? document.scenes.indexAt(preferred) : 0;
}

void copyNameAndExtras(const Json& from, Object& to) {
  if (const Json name = from["name"]) to.setName(std::string(name.string()));
  if (const Json extras = from["extras"]) to.setUserData(extras.toValue());
}

void keepMember(Object& object, const std::string& key, Value member) {
  editPassthrough(object).members.set(key, std::move(member));
}

void keepInnerExtras(const Json& from, Object& to) {
  Value extras = innerExtrasOf(from, false);
  if (!extras.isNull()) keepMember(to, "innerExtras", std::move(extras));
}

}  // namespace coppice::detail::gltf
