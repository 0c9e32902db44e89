#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "io/imported/curve.h"

namespace coppice::detail::fbx {

enum KeyFlag : std::uint32_t {
  ConstantKey = 0x2,
  CubicKey = 0x8,
  TakesNextValue = 0x100,  ///< Of a constant key.
  TcbSlopes = 0x200,
  StatedSlopes = 0x400,
  FlatBesideEqualKey = 0x1000,
  IgnoresSpacing = 0x2000,
  NeverOvershoots = 0x4000,
  WeightedLeaving = 0x100'0000,
  WeightedArriving = 0x200'0000,
};

/// How a curve leaves a key and arrives at the next.
struct KeyShape {
  std::uint32_t flags = 0;
  /// The two slopes, or the biases of automatic ones, and then their packed weights. A TCB key has
  /// its tension, continuity and bias.
  std::array<float, 3> data{};
};

/// Gives the keys, whose times are in seconds, the interpolation and the handles of their shapes.
/// Those of straight segments have handles too.
void applyKeyShapes(std::span<const KeyShape> shapes, imported::Curve& curve);

}  // namespace coppice::detail::fbx
