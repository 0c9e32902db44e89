#pragma once

#include "io/saving/file_set.h"

namespace coppice::detail::stl {

/// Binary STL.
FileSet write(Destination& destination);

}  // namespace coppice::detail::stl
