// A flight of 50 km through the endless world, in real time and with no window. A frame is a
// `Culler`'s: it collects pages, updates, culls and groups the draws.

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "coppice/core/parallel.h"
#include "coppice/geometry/geometry.h"
#include "coppice/scene/background_work.h"
#include "coppice/scene/culler.h"

#include "common/measure.h"
#include "endless_world/world.h"

namespace {

using namespace coppice;

constexpr std::size_t budget = 512'000'000;
constexpr double length = 50'000;
constexpr int frames = 3000;  // At 60 a second, that is a kilometre a second.
constexpr double waypointGap = 500;
constexpr Size picture{1920, 1080};

/// At each waypoint, 50 m above the highest tree or ground nearby, so that the finest tiles load.
std::vector<double> altitudesOver(const proc::Procedure& tile) {
  std::vector<double> altitudes;
  for (int waypoint = 0; waypoint <= length / waypointGap + 1; ++waypoint) {
    const Vec3f center(world::route(waypoint * waypointGap));
    const proc::Result made = tile.run({{"center", center}, {"size", 256.0F}});
    altitudes.push_back(bounds(made.get<Geometry>("geometry")).max.y + 50);
  }
  return altitudes;
}

View viewAt(int frame, const std::vector<double>& altitudes) {
  const double distance = length * frame / frames;
  const auto waypoint = static_cast<std::size_t>(distance / waypointGap);
  const double altitude = glm::mix(altitudes[waypoint], altitudes[waypoint + 1],
                                   distance / waypointGap - static_cast<double>(waypoint));
  const Vec3 here = world::route(distance);
  return world::viewAlong(here + Vec3(0, altitude, 0), world::route(distance + 1) - here);
}

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

bench::Figures fly(int /*repeats*/) {
  setThreadCount(2);
  const std::vector<double> altitudes = altitudesOver(proc::Engine().load(WORLD_TILE));
  Scene scene;
  setPageBudget(scene, budget);
  world::build(scene, proc::Engine::shared().load(WORLD_TILE));
  Culler culler;
  culler.cull(scene, viewAt(0, altitudes), picture);
  finishBackgroundWork(scene);  // As behind a loading screen. Nothing waits from here on.
  culler.cull(scene, viewAt(0, altitudes), picture);

  bench::Figures figures;
  std::vector<double> times;
  std::vector<double> drawn;
  std::vector<double> pending;
  std::size_t peakBytes = 0;
  auto due = std::chrono::steady_clock::now();
  for (int frame = 1; frame <= frames; ++frame) {
    std::this_thread::sleep_until(due += std::chrono::microseconds(16'667));
    const View view = viewAt(frame, altitudes);
    FrameStats stats;
    times.push_back(bench::millisecondsOf([&] { stats = culler.cull(scene, view, picture); }));
    drawn.push_back(static_cast<double>(stats.drawn));
    const PageStats pages = pageStats(scene);
    pending.push_back(static_cast<double>(pages.pending));
    peakBytes = std::max(peakBytes, pages.bytes);
    if (pages.failed + pages.starved > 0) throw std::runtime_error(scene.warnings()[0].message());
    double& resident = figures["resident_mb_" + std::to_string((frame - 1) / 600 * 10 + 10) + "km"];
    resident = std::max(resident, bench::residentBytes() / 1e6);
  }
  if (peakBytes > budget) throw std::runtime_error("the pages have passed their budget");
  if (figures["resident_mb_50km"] > 1.15 * figures["resident_mb_30km"]) {
    throw std::runtime_error("resident memory is still growing after 30 km");
  }
  figures.insert({{"value", quantile(times, 0.5)},
                  {"p99_ms", quantile(times, 0.99)},
                  {"worst_ms", quantile(times, 1)},
                  {"count", quantile(drawn, 0.5)},
                  {"median_pending_pages", quantile(pending, 0.5)},
                  {"most_pending_pages", quantile(pending, 1)},
                  {"peak_page_mb", static_cast<double>(peakBytes) / 1e6}});
  return figures;
}

}  // namespace

int main(int argc, char** argv) { return bench::runProgram(argc, argv, {{"flight", fly}}); }
