#pragma once

#include <string>
#include <string_view>

#include "coppice/geometry/image_data.h"

/// A file gets a word that says what it holds, wherever a reader would assume something else. It is
/// a comment to other programs, which changes no sample.
namespace coppice::detail {

inline constexpr const char* contentKey = "coppiceContent";
/// Before the word, in a format that has comments but no keys.
inline constexpr std::string_view contentComment = "coppiceContent=";

/// For a file of integers that is `assumed` to be of a kind. Empty if it needs none.
std::string markOfIntegers(const ImageData& image, ImageKind assumed = ImageKind::Unspecified);
/// The same for a file of floats, given the image before it becomes floats.
std::string markOfFloats(const ImageData& image, ImageKind assumed = ImageKind::Unspecified);

/// An unknown word changes nothing.
ImageData asMarked(const ImageData& image, std::string_view mark);

}  // namespace coppice::detail
