#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "coppice/scene/texture.h"

namespace coppice::detail {

/// An image that remembers the PNG or JPEG file that it came from, so that saving it again neither
/// enlarges it nor takes time.
class EncodedImage : public Image {
 public:
  /// As `decodeImage`. If `image` is of this class it keeps the file, which counts once it is given
  /// the pixels. Any one thread may call this.
  static ImageData decodeFor(Image& image, std::vector<std::uint8_t> file,
                             std::string_view name = {});

  /// Empty if it is of another format, or if the pixels have changed since.
  std::span<const std::uint8_t> file() const;

 private:
  std::shared_ptr<Object> duplicate(CloneMap& map) const override;

  Array<std::uint8_t> file_;
  ImageData decoded_;
};

/// A PNG or a JPEG file.
struct ImageFile {
  std::vector<std::uint8_t> bytes{};
  std::string_view extension{};
  std::string_view mimeType{};
};

/// The image must have pixels. Floats are encoded as sRGB unless they are data.
ImageFile toImageFile(const Image& image, bool isData);

}  // namespace coppice::detail
