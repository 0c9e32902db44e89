#pragma once

#include <string>
#include <vector>

#include "io/gltf/data/document.h"

namespace coppice::detail::gltf {

/// A name for each of the file's material variants. glTF lets them be empty or equal, and a program
/// could then not select them, so those get a number.
std::vector<std::string> readVariantNames(const Document& document);

}  // namespace coppice::detail::gltf
