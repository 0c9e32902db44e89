#include <algorithm>

#include "sensors/ray_hits.h"

namespace coppice::python {
namespace {

/// A list of directions gives a list of hits.
ArrayShape shapeOfScan(const BeamPattern& pattern) {
  if (!pattern.directions.empty() && pattern.rows == 1 && !pattern.keepsRowAxis)
    return {pattern.columns};
  return {pattern.rows, pattern.columns};
}

void takeDirections(BeamPattern& pattern, const py::object& directions) {
  const NumpyArray array = vectorArrayOf(directions, "directions");
  if (array.ndim() > 3 || array.size() == 0) {
    throw UsageError(
        "a lidar's directions must have the shape (n, 3) or (rows, columns, 3), and "
        "not " +
        array.shapeText());
  }
  pattern.directions = rowsOf<Vec3>(array.attr("reshape")(-1, 3), "directions");
  pattern.rows = array.ndim() == 3 ? static_cast<int>(array.shape(0)) : 1;
  pattern.keepsRowAxis = array.ndim() == 3 && pattern.rows == 1;
  pattern.columns = static_cast<int>(pattern.directions.size() / pattern.rows);
}

/// The keywords that describe beams. Those that would have no effect are refused.
BeamPattern patternOf(std::optional<int> rows, std::optional<int> columns,
                      const std::optional<Vec2>& vertical, const std::optional<Vec2>& horizontal,
                      const std::optional<std::vector<double>>& elevations,
                      const py::object& directions) {
  if (!directions.is_none() && (rows || columns || vertical || horizontal || elevations)) {
    throw UsageError("a lidar takes either directions, or rows, columns and angles");
  }
  if (elevations && (vertical || (rows && *rows != std::ssize(*elevations)))) {
    throw UsageError("a lidar takes either elevations, or rows and a vertical range");
  }
  if (elevations && elevations->empty()) throw UsageError("a lidar needs at least one elevation");
  const BeamPattern usual;
  BeamPattern pattern{rows.value_or(usual.rows), columns.value_or(usual.columns),
                      vertical.value_or(usual.verticalRange),
                      horizontal.value_or(usual.horizontalRange),
                      elevations.value_or(usual.elevations)};
  if (!directions.is_none()) takeDirections(pattern, directions);
  return pattern;
}

ShapedScan scanShaped(const std::shared_ptr<Lidar>& lidar, const std::optional<Path>& chosen,
                      [[maybe_unused]] std::optional<std::uint64_t> seed,
                      [[maybe_unused]] bool paths) {
  const Path path = chosen ? *chosen : Path(*lidar);
  if (path.node() != lidar) throw UsageError("the path does not lead to this lidar");
#ifdef COPPICE_WITH_SENSORS
  const WorkWithoutGil released;
  if (Scene* scene = lidar->scene()) finishBackgroundWork(*scene);
  LidarScan result = scan(path, {seed, paths});
  return {{std::move(static_cast<RayHits&>(result)), shapeOfScan(lidar->pattern())},
          result.worldFromLidar,
          result.localPoints};
#else
  throwWithoutSensors();
#endif
}

/// Defines a function of the parameters `First`, a pattern's keywords, and `Last`.
template <class... First>
struct PatternFunction {
  template <class... Last>
  static auto of(auto body) {
    return [body](First... first, std::optional<int> rows, std::optional<int> columns,
                  const std::optional<Vec2>& vertical, const std::optional<Vec2>& horizontal,
                  const std::optional<std::vector<double>>& elevations,
                  const py::object& directions, Last... last) {
      return body(first..., patternOf(rows, columns, vertical, horizontal, elevations, directions),
                  last...);
    };
  }
};

std::shared_ptr<Lidar> makeLidar(const Vec3& translation, const Quat& rotation,
                                 const BeamPattern& pattern, double minRange, double maxRange,
                                 Layers seenLayers, double rangeSigma, double dropout,
                                 std::uint32_t seed, const std::string& name) {
  auto lidar = make<Lidar>(pattern);
  lidar->setTrs({translation, rotation});
  lidar->setMinRange(minRange);
  lidar->setMaxRange(maxRange);
  lidar->setSeenLayers(seenLayers);
  lidar->setRangeSigma(rangeSigma);
  lidar->setDropout(dropout);
  lidar->setSeed(seed);
  lidar->setName(name);
  return lidar;
}

}  // namespace

void bindLidar(py::module_& module) {
  py::class_<ShapedScan, ShapedHits>(module, "LidarScan", "One element for each beam.")
      .def_property_readonly(
          "ranges",
          [](const ShapedScan& self) { return shapedView(self.hits.distance, self.shape); },
          "The same as `distance`: as measured, or infinite without a return.")
      .def_property_readonly(
          "local_points",
          [](const ShapedScan& self) { return shapedView(self.localPoints, self.shape); },
          "float32 (..., 3): in the lidar's own axes, or NaN.")
      .def_readonly("pose", &ShapedScan::pose, "From the lidar's axes to the world.");

  const py::none none;
  const auto withPattern = [&](const auto& define) {
    define("rows"_a = none, "columns"_a = none, "vertical_range"_a = none,
           "horizontal_range"_a = none, "elevations"_a = none, "directions"_a = none);
  };
  SharedClass<Lidar> type = classOf<Lidar>();
  withPattern([&](const auto&... pattern) {
    const Lidar usual;
    type.def(py::init(PatternFunction<const Vec3&, const Quat&>::of<
                      double, double, Layers, double, double, std::uint32_t, const std::string&>(
                 makeLidar)),
             "translation"_a = Vec3(0), py::kw_only(), "rotation"_a = Quat(1, 0, 0, 0), pattern...,
             "min_range"_a = usual.minRange(), "max_range"_a = usual.maxRange(),
             "seen_layers"_a = allLayers, "range_sigma"_a = 0.0, "dropout"_a = 0.0, "seed"_a = 0,
             "name"_a = "");
    type.def("set_pattern", PatternFunction<Lidar&>::of<>(std::mem_fn(&Lidar::setPattern)),
             py::kw_only(), pattern...,
             "Replaces all the beams. The keywords are the constructor's.");
  });
  type.def_property_readonly(
          "directions",
          [](const Lidar& self) { return shapedView(self.beams(), shapeOfScan(self.pattern())); },
          "The unit direction of each beam, in the lidar's own axes.")
      .def("scan", scanShaped, "path"_a = none, py::kw_only(), "seed"_a = none, "paths"_a = true,
           "Casts all the beams. A lidar that is placed more than once needs its `path`.");
}

}  // namespace coppice::python
