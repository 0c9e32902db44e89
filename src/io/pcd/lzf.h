#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "io/loading/source.h"

namespace coppice::detail::pcd {

/// Unpacks Marc Lehmann's LZF a piece at a time, holding neither all its input nor all its output.
/// A token is a run of up to 32 bytes, or a copy of up to 264 from the last 8 KiB.
class LzfStream {
 public:
  /// The longest copy takes three bytes.
  static constexpr std::size_t bestRatio = 88;

  /// The source must have these bytes. Nothing else may read it meanwhile.
  LzfStream(Source& source, std::size_t offset, std::size_t length)
      : source_(source), offset_(offset), end_(offset + length) {}

  /// The next bytes, which last until the next call. Fails if the data is damaged, or ends.
  std::span<const std::uint8_t> next(std::size_t count);
  /// Fails if there is more.
  void expectEnd() const;

 private:
  void refill();
  /// Unpacks tokens until there are `wanted` bytes in `output_`, or `input_` runs low.
  void unpack(std::size_t wanted);
  [[noreturn]] void failAsDamaged() const;

  Source& source_;
  std::size_t offset_;  ///< Of `input_` in the file.
  std::size_t end_;
  std::span<const std::uint8_t> input_;
  std::vector<std::uint8_t> output_;
  std::size_t filled_ = 0;
  std::size_t given_ = 0;
};

}  // namespace coppice::detail::pcd
