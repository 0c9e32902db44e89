#pragma once

#include "bindings.h"

namespace coppice::python {

/// Python's `RayHits`, whose arrays have the shape of the rays.
struct ShapedHits {
  RayHits hits;
  ArrayShape shape;
};

/// Python's `LidarScan`.
struct ShapedScan : ShapedHits {
  Mat4 pose{1};
  Array<Vec3f> localPoints{};
};

/// Like `viewOf`, but an empty shape gives one element.
template <class Element>
NumpyArray shapedView(const Array<Element>& elements, ArrayShape shape) {
  if (widthOf<Element> > 1) shape.push_back(widthOf<Element>);
  return {dtypeOf<typename NumberOf<Element>::Type>(), shape,
          ArrayMemory{elements.data(), elements.size() * sizeof(Element), elements}};
}

/// An array of numbers whose last axis has the length 3. Errors call it `name`.
NumpyArray vectorArrayOf(py::handle source, const std::string& name);

[[noreturn]] void throwWithoutSensors();

}  // namespace coppice::python
