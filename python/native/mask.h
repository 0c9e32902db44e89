#pragma once

#include "bindings.h"

namespace coppice::python {

/// True where the subject, or something below it, is seen. Throws if fixed ids leave that open.
py::array maskOf(const Picture& picture, const Placement& subject);

}  // namespace coppice::python
