#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "coppice/scene/texture.h"

#include "io/common/bytes.h"
#include "io/common/encoded_image.h"
#include "io/common/passthrough.h"
#include "io/gltf/schema/codes.h"
#include "io/saving/file_set.h"
#include "io/saving/stand_ins.h"

namespace coppice::detail::gltf {

/// A JSON array, which is turned into text as it grows.
class JsonTable {
 public:
  /// These return the element's index.
  std::size_t add(const Value& element);
  std::size_t addOnce(const Value& element);

  std::size_t size() const { return size_; }
  /// Appends `,"name":[...]`, unless the array is empty.
  void appendTo(std::string& json, std::string_view name) const;

 private:
  std::string text_;
  std::size_t size_ = 0;
  std::unordered_map<std::string, std::size_t> indexOfText_;
};

/// Names for what has none, which other programs would list as blanks.
class UniqueNames {
 public:
  /// `stem`, then `stem.1`, `stem.2` and so on.
  std::string next(const std::string& stem);

 private:
  std::unordered_map<std::string, std::size_t> uses_;
};

/// What an accessor is for. glTF lets none serve two of these.
enum class AccessorUse { Positions, Attribute, Indices, Times, Keys, CubicKeys, Other };

/// Builds a glTF asset: its JSON arrays, its buffer and its images. Equal data are stored once.
class AssetBuilder {
 public:
  /// Adds to one of the `fingerprintedArrays`, or to `variants`, and returns the index.
  std::size_t add(std::string_view array, const Value& element);
  std::size_t addOnce(std::string_view array, const Value& element);
  std::size_t size(std::string_view array) const;

  /// `T` is a float or one of glm's vectors or matrices of them.
  template <std::ranges::contiguous_range Range>
  std::size_t floats(const Range& values, AccessorUse use) {
    return accessor(rawBytes(values), ComponentType::Float,
                    sizeof(std::ranges::range_value_t<Range>) / 4, use);
  }
  std::size_t indices(std::span<const std::uint32_t> values);
  std::size_t accessor(std::span<const std::uint8_t> bytes, ComponentType type,
                       std::size_t components, AccessorUse use);

  /// A buffer view of these bytes. With no `layout`, it may be an accessor's.
  std::size_t view(std::span<const std::uint8_t> bytes, std::size_t layout = 0);
  /// The image must have pixels, and outlive the asset. `use` is the kind that its slot needs.
  /// Without a name, it gets `stem`.
  std::size_t image(const Image& image, ImageKind use = ImageKind::Colors,
                    const std::string& stem = "image");

  void useExtension(std::string_view name) { extensionsUsed_.emplace(name); }
  void requireExtension(std::string_view name);
  /// Of the plain arrays, as they are now.
  std::string fingerprint() const;

  /// `extension` is the JSON of Coppice's own.
  FileSet finish(const std::string& extension, bool binary, Destination& destination) &&;

  StandIns standIns;  ///< Here, since their images must last until `finish`.
  Provenance provenance;
  std::size_t mainScene = 0;

 private:
  struct PlainArray {
    JsonTable table;
    StableHash hash;
  };

  struct View {
    std::size_t offset;
    std::size_t length;
    int target;
    std::size_t accessor = 0;
    std::size_t layout = 0;  // Stands for the accessor's type and use. 0 if there is none.
  };

  /// With a layout of 0, any view of these bytes will do.
  View* findView(std::span<const std::uint8_t> bytes, std::size_t hash, std::size_t layout);
  View& addView(std::span<const std::uint8_t> bytes, std::size_t hash, int target);
  /// The start of the JSON, up to its arrays.
  std::string head() const;
  JsonTable placeImages(bool binary, Destination& destination, FileSet& files);

  std::map<std::string_view, PlainArray> arrays_;
  ByteBuffer buffer_;
  std::vector<View> views_;
  std::multimap<std::size_t, std::size_t> viewsByHash_;
  std::vector<const Image*> images_;
  std::vector<ImageKind> imageUses_;
  std::vector<std::string> imageNames_;
  UniqueNames names_;
  std::map<ImageFileKey, std::size_t> indexOfImage_;
  std::set<std::string> extensionsUsed_;
  std::set<std::string> extensionsRequired_;
};

/// The values in 16 bits each, or nothing if one is too large for an index of that size.
std::vector<std::uint16_t> asShortIndices(std::span<const std::uint32_t> values);

/// glTF's `name` and `extras`.
Value::Map nameAndExtras(const Object& object);

/// Puts back the extras that the objects inside `json` had in the file that `object` came from.
void restoreInnerExtras(const Object& object, Value& json);

}  // namespace coppice::detail::gltf
