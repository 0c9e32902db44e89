#pragma once

#include "coppice/scene/calibration.h"

#include "bindings.h"

namespace coppice::python {

void bindIntrinsics(py::module_& module);

/// A view's pose, from the arguments of `View.from_opencv`.
Mat4 poseOfOpenCv(py::handle pose, py::handle rvec, py::handle tvec);

py::tuple raysOfView(const View& view, Size size);
NumpyArray pixelsOfPoints(const View& view, const py::object& points, Size size);

}  // namespace coppice::python
