#pragma once

#include <cstdint>
#include <span>

#include "io/loading/source.h"
#include "io/saving/file_set.h"

/// The Point Cloud Library's format.
namespace coppice::detail::pcd {

bool recognizes(std::span<const std::uint8_t> bytes);

Model read(Source& source);

/// Binary PCD 0.7.
FileSet write(Destination& destination);

}  // namespace coppice::detail::pcd
