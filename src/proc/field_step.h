#pragma once

#include <cstddef>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "coppice/proc/field.h"

namespace coppice::proc {

/// One kernel of a field, with the channels that it reads. It never changes once it is made.
struct FieldStep {
  using Attribute = std::pair<std::string, FieldType>;

  // A step has exactly one of these three.
  Kernel kernel{};
  std::function<Kernel(const FieldDomain&)> bind{};
  std::optional<Attribute> attribute{};

  std::vector<Channel> inputs{};
  std::size_t outputs = 0;
  std::size_t depth = 0;  ///< The longest chain of steps behind it.
  FieldStep* nextToDelete = nullptr;
};

}  // namespace coppice::proc

namespace coppice::detail {

/// The unit of a channel's alignment and padding.
struct alignas(64) ChannelLine {
  static constexpr std::size_t length = 16;

  void fill(std::uint32_t bits) {
    for (std::size_t at = 0; at < sizeof(bytes); at += sizeof(bits)) {
      std::memcpy(bytes + at, &bits, sizeof(bits));
    }
  }

  std::byte bytes[length * sizeof(std::uint32_t)];
};

}  // namespace coppice::detail
