#include "io/encoded_image.h"

#include "coppice/codecs/image_file.h"

#include "core/text.h"
#include "io/data_bytes.h"

namespace coppice::detail {
namespace {

bool startsAsJpeg(std::span<const std::uint8_t> file) {
  return asText(file).starts_with("\xFF\xD8");
}

}  // namespace

ImageData EncodedImage::decodeFor(Image& image, std::vector<std::uint8_t> file,
                                  std::string_view name) {
  ImageData pixels = decodeImage(file, name);
  auto* keeper = dynamic_cast<EncodedImage*>(&image);
  if (keeper != nullptr && (startsAsJpeg(file) || asText(file).starts_with("\x89PNG"))) {
    keeper->file_ = std::move(file);
    keeper->decoded_ = pixels;
  }
  return pixels;
}

std::span<const std::uint8_t> EncodedImage::file() const {
  if (decoded_ != data()) return {};
  return file_;
}

std::shared_ptr<Object> EncodedImage::duplicate(CloneMap& /*map*/) const {
  auto copy = make<EncodedImage>();
  copy->file_ = file_;
  copy->decoded_ = decoded_;
  copy->setData(data());
  return copy;
}

ImageFile toImageFile(const Image& image, bool isData) {
  const auto* encoded = dynamic_cast<const EncodedImage*>(&image);
  const auto kept = encoded != nullptr ? encoded->file() : std::span<const std::uint8_t>();
  if (kept.empty()) {
    return {encodePng(isData ? asDataBytes(image.data()) : image.data()), ".png", "image/png"};
  }
  if (startsAsJpeg(kept)) return {{kept.begin(), kept.end()}, ".jpg", "image/jpeg"};
  return {{kept.begin(), kept.end()}, ".png", "image/png"};
}

}  // namespace coppice::detail
