#pragma once

#include "picture_arrays.h"

namespace coppice::python {

using IdArray = py::array_t<std::uint32_t, py::array::c_style>;

/// True where the subject, or something below it, is seen. Throws if fixed ids leave that open.
py::array maskOf(const IdArray& ids, const PathsById& paths, const Placement& subject);

}  // namespace coppice::python
