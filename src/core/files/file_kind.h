#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace coppice::detail {

/// If these bytes are one of the things that people get in place of the file that they wanted, says
/// which and what to do, as in "is a zip archive: unpack it first". It looks at the start only.
std::optional<std::string_view> describeWrongFile(std::span<const std::uint8_t> bytes);

/// Whether it is one of those, because it is an archive or is compressed.
bool isPackedFile(std::span<const std::uint8_t> bytes);

}  // namespace coppice::detail
