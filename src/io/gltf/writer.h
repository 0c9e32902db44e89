#pragma once

#include "io/saving/file_set.h"

/// Writes glTF 2.0. A file holds the scene twice over, with one copy of the bulk data: as plain
/// glTF for other programs (`write/`), and exactly, in Coppice's extension (`extension/`).
namespace coppice::detail::gltf {

FileSet writeText(Destination& destination);
FileSet writeBinary(Destination& destination);

}  // namespace coppice::detail::gltf
