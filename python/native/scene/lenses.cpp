#include "scene/lenses.h"

namespace coppice::python {
namespace {

/// A list, or one row or column of them as OpenCV gives it. None has no numbers.
std::vector<double> flatNumbers(py::handle source, const std::string& name) {
  if (source.is_none()) return {};
  const NumpyArray array(source);
  if (std::ranges::count(array.shape(), array.size()) == 0) {
    throw UsageError(name + " must be one row or column of numbers, but has the shape " +
                     array.shapeText());
  }
  const Array<double> numbers =
      rowsOf<double>(array.attr("reshape")(array.size(), 1), name.c_str());
  return {numbers.begin(), numbers.end()};
}

Vec3 flatVector(py::handle source, const std::string& name) {
  const std::vector<double> numbers = flatNumbers(source, name);
  if (numbers.size() != 3) {
    throw UsageError(name + " must have 3 numbers, not " + std::to_string(numbers.size()));
  }
  return {numbers[0], numbers[1], numbers[2]};
}

std::optional<Mat3> squareOfThree(py::handle source) {
  Mat3 rows(1);
  if (!readNumbers(source, {3, 3}, &rows[0].x)) return std::nullopt;
  return glm::transpose(rows);
}

Intrinsics withTerms(const Intrinsics& pinhole, py::handle distortion, const std::string& model) {
  return withDistortion(pinhole, flatNumbers(distortion, "distortion"),
                        static_cast<LensModel>(indexOfName(lensModelNames, model)));
}

std::string_view modelName(const Intrinsics& k) {
  return lensModelNames[static_cast<std::size_t>(k.model)];
}

/// Those of a rectilinear lens are in stored pickles, and in the keys of sweeps.
py::tuple argumentsOf(const Intrinsics& k) {
  if (k.rectilinear()) return py::make_tuple(k.fx, k.fy, k.cx, k.cy, k.size);
  return py::make_tuple(k.fx, k.fy, k.cx, k.cy, k.size, distortionTerms(k), modelName(k));
}

/// A new array of `shape`, and its elements to be written.
template <class Element>
std::pair<NumpyArray, std::span<Element>> emptyArray(const ArrayShape& shape) {
  const NumpyArray array(numpy().attr("empty")(shape));
  auto* first = static_cast<Element*>(const_cast<void*>(array.data()));
  return {array, {first, static_cast<std::size_t>(array.size() / widthOf<Element>)}};
}

}  // namespace

Mat4 poseOfOpenCv(py::handle pose, py::handle rvec, py::handle tvec) {
  if (pose.is_none() == rvec.is_none()) throw UsageError("give either a pose, or rvec and tvec");
  if (tvec.is_none()) {
    Mat4 rows(1);
    if (pose.is_none() || !readNumbers(pose, {4, 4}, &rows[0].x)) {
      throw UsageError("give a 4x4 camera-to-world pose, or a rotation and tvec");
    }
    return poseFromOpenCv(glm::transpose(rows));
  }
  const py::handle rotation = pose.is_none() ? rvec : pose;
  const Vec3 translation = flatVector(tvec, "tvec");
  if (const auto matrix = squareOfThree(rotation)) return poseFromOpenCv(*matrix, translation);
  return poseFromOpenCv(flatVector(rotation, "rvec"), translation);
}

py::tuple raysOfView(const View& view, Size size) {
  static_cast<void>(view.lens.intrinsicsAt(size));  // Throws for an impossible size.
  const auto origins = emptyArray<Vec3>({size.height, size.width, 3});
  const auto directions = emptyArray<Vec3>({size.height, size.width, 3});
  {
    const WorkWithoutGil released;
    raysThrough(view, size, origins.second, directions.second);
  }
  return py::make_tuple(origins.first, directions.first);
}

NumpyArray pixelsOfPoints(const View& view, const py::object& points, Size size) {
  const NumpyArray given(points);
  ArrayShape shape = given.shape();
  if (shape.empty() || shape.back() != 3) {
    throw UsageError("points must have the shape (..., 3), and not " + given.shapeText());
  }
  shape.back() = 2;
  const NumpyArray rows =
      checkedRows(given.attr("reshape")(given.size() / 3, 3), dtypeOf<double>(), 3, "points");
  const auto pixels = emptyArray<Vec2>(shape);
  const std::span world(static_cast<const Vec3*>(rows.data()), pixels.second.size());
  {
    const WorkWithoutGil released;
    coppice::pixelsOf(view, world, size, pixels.second);
  }
  return pixels.first;
}

void bindIntrinsics(py::module_& module) {
  py::class_<Intrinsics>(module, "Intrinsics", "A calibrated lens as OpenCV gives it, in pixels.")
      .def(py::init([](double fx, double fy, double cx, double cy, Size size,
                       const py::object& distortion, const std::string& model) {
             return withTerms({fx, fy, cx, cy, size}, distortion, model);
           }),
           "fx"_a, "fy"_a, "cx"_a, "cy"_a, "size"_a, "distortion"_a = py::none(),
           "model"_a = "pinhole", "The model is 'pinhole', 'fisheye' or 'panorama'.")
      .def_static(
          "from_matrix",
          [](const py::object& matrix, Size size, const py::object& distortion,
             const std::string& model) {
            const std::optional<Mat3> camera = squareOfThree(matrix);
            if (!camera) {
              throw UsageError("a camera matrix must be 3x3 numbers, but has the shape " +
                               NumpyArray(matrix).shapeText());
            }
            return withTerms(intrinsicsFromMatrix(*camera, size), distortion, model);
          },
          "matrix"_a, "size"_a, "distortion"_a = py::none(), "model"_a = "pinhole")
      .def_static("panorama", &panoramaIntrinsics, "size"_a, "Equirectangular, and all around.")
      .def_readonly("fx", &Intrinsics::fx)
      .def_readonly("fy", &Intrinsics::fy)
      .def_readonly("cx", &Intrinsics::cx)
      .def_readonly("cy", &Intrinsics::cy)
      .def_readonly("size", &Intrinsics::size)
      .def_property_readonly("model", &modelName)
      .def_property_readonly(
          "distortion",
          [](const Intrinsics& k) {
            return frozenArray({std::ssize(distortionTerms(k))}, k.distortion.data());
          },
          "OpenCV's terms. It is empty for a pinhole with no distortion, and for a panorama.")
      .def_property_readonly("matrix",
                             [](const Intrinsics& k) {
                               const double rows[] = {k.fx, 0, k.cx, 0, k.fy, k.cy, 0, 0, 1};
                               return frozenArray({3, 3}, rows);
                             })
      .def(
          "__eq__", [](const Intrinsics& k, const Intrinsics& other) { return k == other; },
          py::is_operator())
      .def("__reduce__",
           [](const Intrinsics& k) {
             return py::make_tuple(py::type::of<Intrinsics>(), argumentsOf(k));
           })
      .def("__repr__",
           [](const Intrinsics& k) { return py::str("Intrinsics{}").format(argumentsOf(k)); });
}

}  // namespace coppice::python
