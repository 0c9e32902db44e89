#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace coppice::detail {

/// Where a robot's joints, links or keyframes stand in their list.
class NameIndex {
 public:
  static constexpr std::size_t notFound = std::numeric_limits<std::size_t>::max();

  /// `kind` is for messages, such as `joint`.
  explicit NameIndex(std::string kind) : kind_(std::move(kind)) {}

  void add(const std::string& name, std::size_t index);
  /// A name that was added twice is not found.
  std::size_t find(std::string_view name) const;
  /// Throws an error that helps to find the right name.
  std::size_t at(std::string_view name) const;

 private:
  std::string advice(std::string_view name) const;

  std::string kind_;
  std::map<std::string, std::size_t, std::less<>> indices_;
};

}  // namespace coppice::detail
