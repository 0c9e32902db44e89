#pragma once

#include <cstdint>
#include <span>

namespace coppice::detail {

/// Throws unless an OpenEXR file is safe to give to that library's C++ reader, which believes
/// whatever the headers claim.
void checkExr(std::span<const std::uint8_t> bytes);

}  // namespace coppice::detail
