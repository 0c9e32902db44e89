#include <algorithm>

#include "render/picture_arrays.h"
#include "sensors/ray_hits.h"

namespace coppice::python {
namespace {

/// The shape that the two broadcast to.
NumpyArray broadcastRays(const NumpyArray& origins, const NumpyArray& directions) {
  if (origins.ndim() == 1 || origins.shape() == directions.shape()) return directions;
  try {
    return NumpyArray(py::list(numpy().attr("broadcast_arrays")(origins, directions))[0]);
  } catch (const py::error_already_set& error) {
    if (!error.matches(PyExc_ValueError)) throw;
    throw UsageError("origins have the shape " + origins.shapeText() + " and directions " +
                     directions.shapeText() + ": give as many of each, or a single one");
  }
}

/// Keeps an array for `castRays` to read. Contiguous floats of either size are not copied.
class HeldVectors {
 public:
  HeldVectors(const NumpyArray& array, const NumpyArray& like)
      : isFloat_(array.kind() == 'f' && array.itemsize() == sizeof(float)),
        array_((array.size() == 3 || array.size() == like.size()
                    ? array
                    : NumpyArray(numpy().attr("broadcast_to")(array, like.attr("shape"))))
                   .contiguous(isFloat_ ? dtypeOf<float>() : dtypeOf<double>())),
        count_(array_.size() / 3),
        first_(array_.data()) {}

  RayVectors vectors() const {
    if (isFloat_) return std::span(static_cast<const Vec3f*>(first_), count_);
    return std::span(static_cast<const Vec3*>(first_), count_);
  }

 private:
  bool isFloat_;
  NumpyArray array_;
  std::size_t count_;
  const void* first_;
};

ShapedHits castShapedRays([[maybe_unused]] Scene& scene, const py::object& origins,
                          const py::object& directions, double minDistance, double maxDistance,
                          Layers layers, bool ignoreAlpha, bool paths) {
  const NumpyArray from = vectorArrayOf(origins, "origins");
  const NumpyArray along = vectorArrayOf(directions, "directions");
  const NumpyArray like = broadcastRays(from, along);
  const HeldVectors heldOrigins(from, like);
  const HeldVectors heldDirections(along, like);
  [[maybe_unused]] const RayOptions options{layers, minDistance, maxDistance, ignoreAlpha, paths};
  ArrayShape shape = like.shape();
  shape.pop_back();
#ifdef COPPICE_WITH_SENSORS
  const WorkWithoutGil released;
  finishBackgroundWork(scene);
  return {castRays(scene, heldOrigins.vectors(), heldDirections.vectors(), options), shape};
#else
  throwWithoutSensors();
#endif
}

const PathsById& pathsOfHits(const ShapedHits& self) {
  const auto isHit = [](std::uint32_t id) { return id != 0; };
  if (self.hits.paths.empty() && std::ranges::any_of(self.hits.ids, isHit)) {
    throw UsageError("the rays were cast with paths=False");
  }
  return self.hits.paths;
}

}  // namespace

NumpyArray vectorArrayOf(py::handle source, const std::string& name) {
  const NumpyArray array(source);
  if (std::string_view("iuf").find(array.kind()) == std::string_view::npos) {
    throw UsageError(name + " must hold numbers, and not " + std::string(py::str(array.dtype())));
  }
  if (array.ndim() == 0 || array.shape().back() != 3) {
    throw UsageError(name + " must have the shape (3,) or (..., 3), and not " + array.shapeText());
  }
  return array;
}

void throwWithoutSensors() {
  throw Error(
      "this Coppice was built without its sensors library: install Embree, and build it again "
      "with COPPICE_WITH_SENSORS=ON");
}

void bindRays(py::module_& module) {
  py::class_<ShapedHits> type(module, "RayHits", "Read-only arrays, in the shape of the rays.");
  const auto add = [&](const char* name, auto member, const char* summary) {
    type.def_property_readonly(
        name,
        [member](const ShapedHits& self) { return shapedView(self.hits.*member, self.shape); },
        summary);
  };
  add("distance", &RayHits::distance, "float64: from the origin, or infinite for a miss.");
  add("points", &RayHits::points, "float64 (..., 3): in the world, or NaN.");
  add("normals", &RayHits::normals, "float32 (..., 3): of the face's front, in the world, or 0.");
  add("ids", &RayHits::ids, "uint32: a key of `paths`, as in a picture, or 0.");
  add("triangles", &RayHits::triangles, "int32: the triangle in the shape's mesh, or -1.");
  type.def_property_readonly("paths", pathsOfHits, py::return_value_policy::copy,
                             "For each id: its placement, or the node that has it.")
      .def(
          "mask",
          [](const ShapedHits& self, const Placement& subject) {
            return maskOf(shapedView(self.hits.ids, self.shape), pathsOfHits(self), subject);
          },
          "subject"_a, "True where the subject, or something below it, is hit.");

  py::reinterpret_borrow<py::class_<Scene>>(py::type::of<Scene>())
      .def("cast_rays", castShapedRays, "origins"_a, "directions"_a, py::kw_only(),
           "min_distance"_a = 0.0, "max_distance"_a = RayOptions().maxDistance,
           "layers"_a = allLayers, "ignore_alpha"_a = false, "paths"_a = true,
           "The nearest hit along each ray. Both arrays have the shape (..., 3), and broadcast.");
}

}  // namespace coppice::python
