#pragma once

#include "picture_arrays.h"

namespace coppice::python {

/// The ids of a picture, or of a stack.
std::span<const std::uint32_t> idsIn(const NumpyArray& ids);

/// True where the subject, or something below it, is seen, at any level that follows it. Throws if
/// fixed ids leave that open.
NumpyArray maskOf(const NumpyArray& ids, const PathsById& paths, const Placement& subject);

}  // namespace coppice::python
