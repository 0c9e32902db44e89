#pragma once

#include "io/ply/header.h"
#include "io/points/cloud.h"

/// Most large scans are little-endian records of one size. Those are read in parallel, and a window
/// at a time.
namespace coppice::detail::ply {

/// Whether the file is such a cloud, and exactly as long as its header states.
bool isPackedCloud(const Header& header, std::size_t fileBytes);

Cloud readPackedCloud(Source& source, const Header& header, const Vec3& origin);

}  // namespace coppice::detail::ply
