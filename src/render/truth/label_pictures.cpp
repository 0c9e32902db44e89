#include "render/truth/label_pictures.h"

#include <algorithm>
#include <numeric>

#include "coppice/core/parallel.h"
#include "coppice/scene/joint.h"

namespace coppice::detail::render {
namespace {

struct SurfaceRun {
  std::uint32_t number;
  PixelRun run;
};

using Bands = std::vector<std::vector<SurfaceRun>>;
constexpr std::size_t bandHeight = 32;

Bands runsOf(const Surfaces& surfaces) {
  const int width = surfaces.size.width;
  const int height = surfaces.size.height;
  Bands bands((height - 1) / bandHeight + 1);
  parallelFor(height, bandHeight, [&](std::size_t top, std::size_t bottom) {
    for (std::size_t y = top; y < bottom; ++y) {
      const std::uint32_t* row = surfaces.numbers.data() + y * width;
      for (int left = 0, right = 0; left < width; left = right) {
        const std::uint32_t number = row[left];
        while (right < width && row[right] == number) ++right;
        bands[top / bandHeight].push_back({number, {static_cast<int>(y), left, right}});
      }
    }
  });
  return bands;
}

bool isRobotLink(const Node& node) {
  return kindOf(node) == Kind::Group && dynamic_cast<const RobotLink*>(&node) != nullptr;
}

/// Lists the links that show, and gives the number of each surface's.
std::vector<std::uint32_t> numberLinks(const Surfaces& surfaces, const Bands& bands,
                                       const PlacementTable& table, std::vector<Path>& paths) {
  std::vector<std::uint8_t> shows(surfaces.rows.size() + 1);
  for (const std::vector<SurfaceRun>& band : bands) {
    for (const SurfaceRun& each : band) shows[each.number] = 1;
  }
  Owners links(table, isRobotLink);
  std::vector<std::uint32_t> numbers(shows.size(), none);
  for (std::size_t number = 1; number < shows.size(); ++number) {
    if (shows[number] != 0) numbers[number] = links.of(surfaces.rows[number - 1]);
  }
  std::vector<std::uint32_t> ranks(links.size());
  std::iota(ranks.begin(), ranks.end(), 0);
  for (auto& [link, path] : inGraphOrder(links, ranks)) {
    paths.push_back(std::move(path));
    ranks[link] = static_cast<std::uint32_t>(paths.size());
  }
  for (std::uint32_t& number : numbers) number = number != none ? ranks[number] : 0;
  return numbers;
}

}  // namespace

void LabelPainter::paint(const Surfaces& surfaces, std::span<const std::uint32_t> instances,
                         const PlacementTable& table, Labels& labels) {
  const Bands bands = runsOf(surfaces);
  const std::vector<std::uint32_t> links = numberLinks(surfaces, bands, table, labels.linkPaths);
  const auto instanceOf = [&](std::uint32_t number) {
    return number != 0 ? instances[number - 1] : 0;
  };

  const std::size_t pixels = surfaces.numbers.size();
  const std::array pictures{classes_.acquire(labels.classes, pixels),
                            instances_.acquire(labels.instances, pixels),
                            links_.acquire(labels.links, pixels)};
  parallelFor(bands.size(), 1, [&](std::size_t band, std::size_t /*end*/) {
    for (const auto& [number, run] : bands[band]) {
      const std::uint32_t instance = instanceOf(number);
      const std::array values{instance != 0 ? labels.objects[instance - 1].classId : 0, instance,
                              links[number]};
      const std::size_t first = static_cast<std::size_t>(run.y) * surfaces.size.width + run.left;
      for (std::size_t index = 0; index < pictures.size(); ++index) {
        std::fill_n(&pictures[index][first], run.right - run.left, values[index]);
      }
    }
  });
  for (const std::vector<SurfaceRun>& band : bands) {
    for (const auto& [number, run] : band) {
      const std::uint32_t instance = instanceOf(number);
      if (instance != 0) appendRun(labels.objects[instance - 1].visible, run);
    }
  }
}

}  // namespace coppice::detail::render
