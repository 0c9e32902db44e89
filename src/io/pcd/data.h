#pragma once

#include "io/pcd/header.h"

/// A reader for each encoding. Positions are relative to `origin`. They warn only if that is zero,
/// as it is the first time.
namespace coppice::detail::pcd {

Cloud readText(Source& source, FileBytes& content, const Header& header, const Vec3& origin);
Cloud readBinary(Source& source, const Header& header, const Vec3& origin);
Cloud readCompressed(Source& source, const Header& header, const Vec3& origin);

/// Fails if the data has fewer points than the header states, and warns if it has more.
void checkPointCount(Source& source, const Header& header, std::size_t present, const Vec3& origin);

}  // namespace coppice::detail::pcd
