#pragma once

#include <map>
#include <string>
#include <tuple>

#include "io/common/encoded_image.h"
#include "io/saving/file_set.h"
#include "io/saving/flat_scene.h"

namespace coppice::detail::obj {

/// Appends a line such as `v 1 2 3`, without its end.
template <class Vector>
void appendStatement(ByteBuffer& text, std::string_view keyword, const Vector& numbers) {
  appendText(text, keyword);
  for (int index = 0; index < Vector::length(); ++index) {
    text.push_back(' ');
    appendNumber(text, numbers[index]);
  }
}

/// A name as one word, which no reader takes for a comment or a continued line.
std::string asObjWord(std::string_view name);

/// The texture whose coordinates and transform the item's `vt` lines get, or null.
const Texture* leadingTexture(const DrawItem& item);

/// Writes the material library and its images into `files`.
class LibraryWriter {
 public:
  LibraryWriter(Destination& destination, FlatScene& scene, FileSet& files)
      : destination_(destination), scene_(scene), files_(files) {}

  /// The name of the material that is nearest to how the item looks.
  const std::string& nameFor(const PlacedItem& placed);

 private:
  ByteBuffer definitionOf(const PlacedItem& placed);
  void warnOfDroppedProperties(const DrawItem& item, const PbrFactors& factors);
  void appendMap(ByteBuffer& text, std::string_view keyword, const DrawItem& item,
                 TextureSlot slot);

  Destination& destination_;
  FlatScene& scene_;
  FileSet& files_;
  std::map<std::tuple<const Material*, const Object*, float>, const std::string*> known_;
  std::map<std::pair<const Material*, ByteBuffer>, std::string> names_;
  std::map<std::string, std::size_t> usesOfName_;
  std::map<ImageFileKey, std::string> imageFiles_;
};

}  // namespace coppice::detail::obj
