#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace coppice::detail {

/// If this is a model in a well-known format that we do not read, says which, and what to export it
/// as. The extension, in lower case, counts only where the content cannot tell.
std::optional<std::string> describeUnreadFormat(std::span<const std::uint8_t> bytes,
                                                std::string_view extension);

}  // namespace coppice::detail
