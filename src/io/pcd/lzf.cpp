#include "io/pcd/lzf.h"

#include <algorithm>
#include <cstring>

namespace coppice::detail::pcd {
namespace {

constexpr std::size_t lzfHistory = 8192;
constexpr std::size_t longestRun = 32;
/// The longest copy, and what its last step writes past its end.
constexpr std::size_t spareOutput = 264 + 8;

/// The source may overlap the target, and then repeats.
void copyEarlier(std::uint8_t* to, std::size_t distance, std::size_t length) {
  const std::uint8_t* from = to - distance;
  if (distance >= 8) {
    for (std::size_t at = 0; at < length; at += 8) std::memcpy(to + at, from + at, 8);
  } else {
    for (std::size_t at = 0; at < length; ++at) to[at] = from[at];
  }
}

}  // namespace

std::span<const std::uint8_t> LzfStream::next(std::size_t count) {
  if (const std::size_t dropped = given_ - std::min(given_, lzfHistory); dropped > 0) {
    std::memmove(output_.data(), &output_[dropped], filled_ - dropped);
    filled_ -= dropped;
    given_ -= dropped;
  }
  const std::size_t wanted = given_ + count;
  output_.resize(std::max(output_.size(), wanted + spareOutput));
  while (filled_ < wanted) {
    if (offset_ == end_) failAsDamaged();
    if (input_.size() <= longestRun) refill();
    unpack(wanted);
  }
  given_ = wanted;
  return std::span(output_).subspan(wanted - count, count);
}

void LzfStream::expectEnd() const {
  if (offset_ != end_ || filled_ != given_) failAsDamaged();
}

void LzfStream::refill() {
  source_.setProgress(0.9 * static_cast<double>(offset_) / static_cast<double>(end_));
  input_ = source_.content().piece(offset_, std::min(end_ - offset_, std::size_t{1} << 20));
}

void LzfStream::unpack(std::size_t wanted) {
  const std::uint8_t* in = input_.data();
  const std::uint8_t* const inEnd = in + input_.size();
  // Only the last piece may end within a token.
  const std::uint8_t* const stop = offset_ + input_.size() == end_ ? inEnd : inEnd - longestRun;
  std::uint8_t* const out = output_.data();
  std::size_t filled = filled_;
  while (filled < wanted && in < stop) {
    const std::size_t control = *in++;
    const auto left = static_cast<std::size_t>(inEnd - in);
    if (control < longestRun) {
      if (left >= longestRun) {
        std::memcpy(out + filled, in, longestRun);
      } else if (left > control) {
        std::memcpy(out + filled, in, left);
      } else {
        failAsDamaged();
      }
      in += control + 1;
      filled += control + 1;
      continue;
    }
    std::size_t length = 2 + (control >> 5);
    if (left < (length == 9 ? 2U : 1U)) failAsDamaged();
    if (length == 9) length += *in++;
    const std::size_t distance = 1 + ((control & 31) << 8 | *in++);
    if (distance > filled) failAsDamaged();
    copyEarlier(out + filled, distance, length);
    filled += length;
  }
  filled_ = filled;
  offset_ += static_cast<std::size_t>(in - input_.data());
  input_ = {in, inEnd};
}

void LzfStream::failAsDamaged() const {
  source_.fail("data", "is damaged: the compressed bytes do not unpack to the stated size");
}

}  // namespace coppice::detail::pcd
