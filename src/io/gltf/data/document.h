#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "coppice/scene/object.h"

#include "io/gltf/schema/codes.h"
#include "io/json/json.h"
#include "io/loading/source.h"

namespace coppice::detail::gltf {

/// One of the arrays, such as `accessors`, whose elements the file refers to by index.
class Collection {
 public:
  Collection(const Json& owner, std::string_view name);

  std::size_t size() const { return elements_.size(); }
  Json operator[](std::size_t index) const { return *elements_[index]; }

  /// The index that `reference` holds. Fails if there is no such element.
  std::size_t indexAt(const Json& reference) const;
  Json at(const Json& reference) const { return (*this)[indexAt(reference)]; }

  std::string_view name() const { return name_; }
  /// How many elements those two have not been asked for.
  std::size_t unreferencedCount() const;

 private:
  std::string_view name_;
  std::vector<Json::Iterator> elements_;
  mutable std::vector<bool> referenced_;
};

/// The JSON of a glTF file.
struct Document {
  Source& source;
  Json root;
  Collection accessors{root, "accessors"};
  Collection buffers{root, "buffers"};
  Collection bufferViews{root, "bufferViews"};
  Collection cameras{root, "cameras"};
  Collection images{root, "images"};
  Collection lights{root["extensions"]["KHR_lights_punctual"], "lights"};
  Collection materials{root, "materials"};
  Collection meshes{root, "meshes"};
  Collection nodes{root, "nodes"};
  Collection samplers{root, "samplers"};
  Collection scenes{root, "scenes"};
  Collection skins{root, "skins"};
  Collection textures{root, "textures"};
  Collection variants{root["extensions"][variantsExtension], "variants"};

  /// As `Source::findFile`, for a member that holds a URI. It works out the place only to warn.
  std::optional<std::filesystem::path> findFile(const Json& uri) const;

  /// To be called before allocating for `cause`. Fails there if the file unpacks to too much.
  void reserve(const Json& cause, std::uint64_t count, std::uint64_t bytesEach) const;
};

/// Fails unless the JSON is glTF 2.0 and needs only extensions that are supported.
Document readDocument(const JsonDocument& json, Source& source);

/// The scene that the caller asks for, or else the file. Nothing if it has none.
std::optional<std::size_t> chooseScene(const Document& document);

void copyNameAndExtras(const Json& from, Object& to);
/// Sets one of the `Passthrough::members`.
void keepMember(Object& object, const std::string& key, Value member);
/// Keeps the extras of the objects inside `from`, such as a material's `normalTexture`.
void keepInnerExtras(const Json& from, Object& to);

}  // namespace coppice::detail::gltf
