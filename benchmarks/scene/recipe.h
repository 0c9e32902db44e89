#pragma once

#include <array>
#include <cstdint>
#include <vector>

/// What the scene workloads are made of, in terms that belong to neither side.
namespace bench {

struct Point {
  double x = 0;
  double y = 0;
  double z = 0;
};

/// A number in [0, 1): the lowbias32 hash of `8 i + k`.
constexpr double uniform(std::uint32_t i, std::uint32_t k) {
  std::uint32_t bits = 8 * i + k;
  bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
  return (bits ^ (bits >> 16)) / 4294967296.0;
}

/// A whole number below `count`.
constexpr std::uint32_t choose(std::uint32_t count, std::uint32_t i, std::uint32_t k) {
  return static_cast<std::uint32_t>(count * uniform(i, k));
}

/// Cell `k` of ten by ten, around the origin.
constexpr Point grid(std::uint32_t k, double spacing) {
  const std::uint32_t row = k / 10;
  return {spacing * (k % 10 - 4.5), spacing * (row - 4.5), 0};
}

/// A place for shape `i` on a square around the origin.
constexpr Point scatter(std::uint32_t i, double side) {
  return {side * (uniform(i, 2) - 0.5), side * (uniform(i, 3) - 0.5), 0};
}

/// One of 256 rotations about `turnAxis`. 0 is no rotation.
using Turn = std::uint8_t;
inline constexpr int turnCount = 256;
inline constexpr Point turnAxis{1.0 / 3, 2.0 / 3, 2.0 / 3};
double angleOf(int turn);

constexpr Turn turnOf(std::uint32_t shape) { return choose(turnCount, shape, 1); }

/// The shared leaves: leaf `key` has mesh `key % meshCount` and material `key / meshCount`.
inline constexpr int meshCount = 16;
inline constexpr int materialCount = 8;
inline constexpr int leafCount = meshCount * materialCount;

struct Triangles {
  std::vector<std::array<float, 3>> positions;
  std::vector<std::array<std::uint32_t, 3>> corners;
};

Triangles leafMesh(int mesh);
std::array<float, 3> leafColor(int material);

/// Gives shape `i` its transform and its leaf.
template <class Engine>
Engine::Node makeShape(Engine& engine, std::uint32_t i, const Point& position) {
  auto node = engine.makeTransform(position, turnOf(i));
  node->addChild(engine.leaf(choose(leafCount, i, 0)));
  return node;
}

inline constexpr int pictureWidth = 1280;
inline constexpr int pictureHeight = 720;

/// With Z up.
struct Camera {
  static constexpr double verticalDegrees = 45;
  static constexpr double nearClip = 1;

  Point eye;
  Point direction;
  double farClip = 0;
};

/// The camera's circle. It looks outwards, or at the centre if the radius is negative.
struct Orbit {
  double radius = 500;
  double farClip = 3700;

  Camera at(int frame) const;
};

struct FrameCounts {
  std::uint64_t visible = 0;
  std::uint64_t drawCalls = 0;
};

/// From `origin`, along a unit `direction`, for `length`.
struct PickRay {
  static constexpr double length = 5000;

  Point origin;
  Point direction;
};

}  // namespace bench
