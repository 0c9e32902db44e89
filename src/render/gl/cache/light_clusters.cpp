// The view is cut into tiles, and those into slices that thicken with depth. Each such cluster
// lists the lights whose spheres may meet it (Olsson, Billeter and Assarsson, "Clustered Deferred
// and Forward Shading", 2012).

#include "render/gl/cache/light_clusters.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>

#include <fmt/core.h>

#include "coppice/core/error.h"

namespace coppice::detail::render::gl {
namespace {

constexpr std::size_t clusterHeaderWords = 8;
constexpr std::size_t wordsPerLight = sizeof(LightRecord) / sizeof(std::uint32_t);
static_assert(wordsPerLight == 20);

/// Takes a depth to a place from 0 to 1 among the slices.
struct DepthSlicing {
  double operator()(double depth) const {
    return std::log2(1 + std::max(depth - nearest, 0.0) * stretch) * scale;
  }

  float nearest = 0;
  float stretch = 0;
  float scale = 0;
};

/// By the lights' centres, since one long range would leave the rest in a single slice.
DepthSlicing slicingFor(std::span<const LightSphere> inCamera, bool perspective) {
  if (inCamera.empty()) return {};
  const auto [first, last] =
      std::ranges::minmax(inCamera, {}, [](const LightSphere& each) { return each.center.z; });
  const float nearest = perspective ? std::max(first.center.z, 0.0F) : first.center.z;
  const float span = last.center.z - nearest;
  if (!(span > 1e-20F)) return {};
  const float stretch = 1 / (perspective ? std::max(nearest, span / 64) : span);
  return {nearest, stretch, 1 / std::log2(1 + span * stretch)};
}

/// The least and greatest place that a sphere has along one axis of the picture, from 0 to 1.
Vec2 extentInPicture(const LightSphere& sphere, const Viewpoint& camera, int axis) {
  const Mat4& clip = camera.clipFromCamera;
  const double across = sphere.center[axis];
  const double depth = sphere.center.z;
  const double radius = sphere.radius;
  Vec2 extent = across + Vec2(-radius, radius);
  if (camera.perspective()) {
    if (depth <= radius) return {0, 1};
    const double square = depth * depth - radius * radius;  // The slopes of its two tangents.
    extent =
        (across * depth + Vec2(-radius, radius) * std::sqrt(across * across + square)) / square;
  }
  return (extent * clip[axis][axis] + (clip[3][axis] - clip[2][axis])) * 0.5 + 0.5;
}

/// The clusters that a light may reach, from the first to the last.
struct ClusterRange {
  ClusterRange(const Box& place, const glm::ivec3& grid)
      : first(cellOf(place.min, grid)), last(cellOf(place.max, grid)) {}

  static glm::ivec3 cellOf(const Vec3& place, const glm::ivec3& grid) {
    return glm::min(glm::ivec3(glm::clamp(place, 0.0, 1.0) * Vec3(grid)), grid - 1);
  }

  template <class Visit>
  void forEach(const glm::ivec3& grid, const Visit& visit) const {
    for (int z = first.z; z <= last.z; ++z) {
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) visit((z * grid.y + y) * grid.x + x);
      }
    }
  }

  glm::ivec3 first;
  glm::ivec3 last;
};

std::size_t cellsIn(const glm::ivec3& size) {
  return static_cast<std::size_t>(size.x) * size.y * size.z;
}

/// Of the starts and the lists.
std::size_t listWords(std::span<const Box> places, const glm::ivec3& grid) {
  std::size_t words = cellsIn(grid) + 1;
  for (const Box& place : places) {
    const ClusterRange range(place, grid);
    words += cellsIn(range.last - range.first + 1);
  }
  return words;
}

/// The finest grid whose lists have room, or else a single cluster.
glm::ivec3 gridFor(std::span<const Box> places, Size size, std::size_t room) {
  constexpr int tileSide = 16;
  constexpr int slices = 32;
  // Lights that each fill the view gain nothing from long lists, which take time to write.
  room = std::min(room, (std::size_t{1} << 18) + 64 * places.size());
  glm::ivec3 grid((size.width - 1) / tileSide + 1, (size.height - 1) / tileSide + 1, slices);
  while (cellsIn(grid) > 1 && (cellsIn(grid) > room || listWords(places, grid) > room)) {
    grid = glm::max(grid * 3 / 4, 1);
  }
  return grid;
}

/// A counting sort, into the words from `firstStart` on.
void writeLists(std::span<const Box> places, const glm::ivec3& grid, std::uint32_t firstNumber,
                std::uint32_t firstStart, std::vector<std::uint32_t>& words) {
  const std::span starts = std::span(words).subspan(firstStart, cellsIn(grid) + 1);
  starts[0] = firstStart + static_cast<std::uint32_t>(starts.size());
  for (const Box& place : places) {
    ClusterRange(place, grid).forEach(grid, [&](int cluster) { ++starts[cluster]; });
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  // Each start is now its list's end, and filling from the back brings it to its place.
  for (auto index = static_cast<std::uint32_t>(places.size()); index-- > 0;) {
    ClusterRange(places[index], grid).forEach(grid, [&](int cluster) {
      words[--starts[cluster]] = firstNumber + index;
    });
  }
}

}  // namespace

void clusterLights(const ViewLights& lights, const Viewpoint& camera, std::size_t maxTexels,
                   std::vector<std::uint32_t>& words) {
  const glm::mat3 cameraFromRelative(glm::transpose(Mat3(camera.worldFromCamera)));
  std::vector<LightSphere> spheres;  // In the camera's space, with z as the depth.
  for (const LightRecord& light : std::span(lights.records).subspan(lights.unranged)) {
    const LightSphere sphere = sphereOf(light);
    spheres.push_back({cameraFromRelative * sphere.center * Vec3f(1, 1, -1), sphere.radius});
  }
  const DepthSlicing slicing = slicingFor(spheres, camera.perspective());
  std::vector<Box> places;
  for (const LightSphere& sphere : spheres) {
    const Vec2 x = extentInPicture(sphere, camera, 0);
    const Vec2 y = extentInPicture(sphere, camera, 1);
    const double depth = sphere.center.z;
    places.push_back({{x[0], y[0], slicing(depth - sphere.radius)},
                      {x[1], y[1], slicing(depth + sphere.radius)}});
  }

  const std::size_t firstStart = clusterHeaderWords + wordsPerLight * lights.records.size();
  const std::size_t leastTexels = (firstStart + listWords(places, glm::ivec3(1)) + 3) / 4;
  if (leastTexels > maxTexels) {
    throw Error(
        fmt::format("the {} lights in view take {} texels, and the graphics device can hold {}",
                    lights.records.size(), leastTexels, maxTexels));
  }
  const glm::ivec3 grid = gridFor(places, camera.size, 4 * maxTexels - firstStart);
  const auto word = [](auto number) { return static_cast<std::uint32_t>(number); };
  const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
  words = {word(grid.x),        word(grid.y),          word(grid.z),
           word(firstStart),    bits(slicing.nearest), bits(slicing.stretch),
           bits(slicing.scale), word(lights.unranged)};
  words.resize((firstStart + listWords(places, grid) + 3) / 4 * 4);
  std::ranges::copy(std::as_bytes(std::span(lights.records)),
                    std::as_writable_bytes(std::span(words).subspan(clusterHeaderWords)).begin());
  writeLists(places, grid, word(lights.unranged), word(firstStart), words);
}

}  // namespace coppice::detail::render::gl
