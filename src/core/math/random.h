#pragma once

#include <cstdint>

/// Random numbers that are the same everywhere. Saved graphs rest on them, so they cannot change.
namespace coppice::detail {

/// A one-to-one mixing of bits, with the constants of Wellons's lowbias32.
constexpr std::uint32_t mixBits(std::uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x7FEB352DU;
  bits = (bits ^ bits >> 15) * 0x846CA68BU;
  return bits ^ bits >> 16;
}

/// The same for 64 bits, with the constants of SplitMix64.
constexpr std::uint64_t mixWord(std::uint64_t word) {
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
  word = (word ^ word >> 27) * 0x94D049BB133111EBU;
  return word ^ word >> 31;
}

/// Random bits for the element `id`. The result can be the seed of another call.
constexpr std::uint32_t randomBits(std::uint32_t seed, std::uint32_t id) {
  // The seed enters twice, so that one seed's numbers are not another's in a different order.
  const std::uint32_t key = mixBits(seed + 0x9E3779B9U);
  return mixBits(mixBits(id ^ key) + key);
}

/// `stream` tells apart several numbers of one element.
constexpr std::uint32_t randomBits(std::uint32_t seed, std::uint32_t id, std::uint32_t stream) {
  return randomBits(randomBits(seed, stream), id);
}

/// In [0, 1).
constexpr float unitFloat(std::uint32_t bits) {
  return static_cast<float>(static_cast<std::int32_t>(bits >> 8)) * 0x1p-24F;
}

/// In [0, 1).
constexpr float randomFloat(std::uint32_t seed, std::uint32_t id, std::uint32_t stream = 0) {
  return unitFloat(randomBits(seed, id, stream));
}

/// SplitMix64: Steele, Lea and Flood, "Fast splittable pseudorandom number generators", 2014. Draw
/// one number a statement, since the order in which arguments are evaluated is not defined.
class Random {
 public:
  /// Each `id` has a sequence of its own.
  constexpr explicit Random(std::uint32_t seed, std::uint32_t id = 0)
      : state_(mixWord(std::uint64_t{seed} << 32 | id)) {}

  constexpr std::uint32_t bits() {
    state_ += 0x9E3779B97F4A7C15U;
    return static_cast<std::uint32_t>(mixWord(state_) >> 32);
  }

  /// In [0, 1).
  constexpr float uniform() { return unitFloat(bits()); }

  constexpr float uniform(float low, float high) { return low + (high - low) * uniform(); }

  /// In [0, count), or 0 if `count` is.
  constexpr std::uint32_t below(std::uint32_t count) {
    return static_cast<std::uint32_t>(std::uint64_t{bits()} * count >> 32);
  }

 private:
  std::uint64_t state_;
};

}  // namespace coppice::detail
