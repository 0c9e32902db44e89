#pragma once

#include "bindings.h"

namespace coppice::python {

/// Python's `ObjectLabel`.
struct SharedObject {
  std::shared_ptr<const Labels> labels;
  const ObjectLabel* label;  ///< One of theirs.
};

/// Python's `Labels`.
struct SharedLabels {
  std::shared_ptr<const Labels> labels;
  Size size;
  py::object objects{};  ///< Made when first asked for.
};

}  // namespace coppice::python
