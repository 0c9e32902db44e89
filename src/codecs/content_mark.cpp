#include "codecs/content_mark.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "codecs/samples.h"

namespace coppice::detail {
namespace {

/// In the order of `ImageKind`.
constexpr std::array<std::string_view, 3> kindMarks{"unspecified", "color", "data"};
/// Of an unspecified image, which took the curve in case it was colour. A use as data undoes that.
constexpr std::string_view linearizedMark = "linearized";

/// Whether the image as data is nearer to its floats with the curve undone than to those floats.
bool takesCurve(const ImageData& image) {
  if (image.kind() != ImageKind::Unspecified) return false;
  if (image.alternative() == nullptr) return !image.isFloat();
  const ImageData linear = withFloatSamples(image);
  const ImageData undone = encodedAsData(linear);
  const ImageData data = withFloatSamples(image.as(ImageKind::Data));
  double gain = 0;
  for (std::size_t at = 0; at < data.floats().size(); ++at) {
    const float wanted = data.floats()[at];
    gain += std::abs(linear.floats()[at] - wanted) - std::abs(undone.floats()[at] - wanted);
  }
  return gain > 0;
}

}  // namespace

std::string markOfIntegers(const ImageData& image, ImageKind assumed) {
  const bool isColorByDefault =
      image.kind() == ImageKind::Colors && assumed == ImageKind::Unspecified;
  if (image.kind() == assumed || isColorByDefault) return {};
  return std::string(kindMarks.at(static_cast<std::size_t>(image.kind())));
}

std::string markOfFloats(const ImageData& image, ImageKind assumed) {
  return takesCurve(image) ? std::string(linearizedMark) : markOfIntegers(image, assumed);
}

ImageData asMarked(const ImageData& image, std::string_view mark) {
  if (mark == linearizedMark && image.isFloat()) {
    return image.as(ImageKind::Unspecified).withAlternative(encodedAsData(image));
  }
  const auto kind = std::ranges::find(kindMarks, mark) - kindMarks.begin();
  return kind < std::ssize(kindMarks) ? image.as(static_cast<ImageKind>(kind)) : image;
}

}  // namespace coppice::detail
