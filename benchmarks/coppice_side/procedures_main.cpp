#include <algorithm>
#include <numeric>
#include <vector>

#include "coppice/core/parallel.h"
#include "coppice/geometry/geometry.h"
#include "coppice/proc/engine.h"

#include "common/measure.h"

namespace bench {
namespace {

using coppice::Geometry;

struct Trial {
  std::string graph{};
  std::string changing = "amount";  ///< The input that differs in each run.
  bool keepsCache = false;
  coppice::proc::Inputs inputs{};
};

struct Outcome {
  double milliseconds = 0;  ///< The median.
  Geometry geometry{};
};

// As in Blender, the time includes freeing the previous result. The first run is left out.
Outcome runTrial(Trial trial, int repeats) {
  coppice::setThreadCount(2);
  coppice::proc::Engine engine;
  const auto procedure = engine.load(std::filesystem::path(GRAPHS) / (trial.graph + ".xml"));
  coppice::proc::Result result;
  std::vector<double> times;
  for (int run = 0; run <= repeats; ++run) {
    trial.inputs[trial.changing] = 1 + run / 1024.0;
    const double time = millisecondsOf([&] {
      result = {};
      if (!trial.keepsCache) engine.clearCache();
      result = procedure.run(trial.inputs);
    });
    if (run > 0) times.push_back(time);
  }
  std::ranges::sort(times);
  return {times[times.size() / 2], result.get<Geometry>("geometry")};
}

Figures meshFigures(const std::string& graph, int repeats, double unitsInMillisecond = 1) {
  const auto [milliseconds, geometry] = runTrial({graph}, repeats);
  return {{"value", milliseconds * unitsInMillisecond},
          {"count", geometry.surface.positions.size()},
          {"faces_check", geometry.surface.faceCount()}};
}

Figures forestFigures(const Trial& trial, int repeats) {
  const auto [milliseconds, geometry] = runTrial(trial, repeats);
  return {{"value", milliseconds},
          {"count", geometry.instances.transforms.size()},
          {"faces_check", geometry.surface.faceCount()}};
}

Figures fieldChainFigures(int repeats) {
  std::vector<coppice::Vec3f> line(1'000'000);
  for (std::size_t at = 0; at < line.size(); ++at) line[at] = {static_cast<float>(at) / 1e6F, 0, 0};
  const Geometry points{.points = {.positions = std::move(line)}};
  const auto [milliseconds, geometry] =
      runTrial({.graph = "field-chain", .inputs = {{"points", points}}}, repeats);
  const auto& values = *geometry.points.attributes.find<float>("value");
  return {{"value", milliseconds},
          {"count", values.size()},
          {"sum_check", std::accumulate(values.begin(), values.end(), 0.0)}};
}

Workloads procedureWorkloads() {
  return {{"terrain", [](int repeats) { return meshFigures("terrain", repeats); }},
          {"forest", [](int repeats) { return forestFigures({"forest"}, repeats); }},
          {"forest-tweak",
           [](int repeats) { return forestFigures({"forest", "scale", true}, repeats); }},
          {"field-chain", fieldChainFigures},
          {"realize", [](int repeats) { return meshFigures("realize", repeats); }},
          {"tiny", [](int repeats) { return meshFigures("tiny", repeats, 1000); }}};
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  return bench::runProgram(argc, argv, bench::procedureWorkloads());
}
