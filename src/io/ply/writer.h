#pragma once

#include "io/saving/file_set.h"

namespace coppice::detail::ply {

/// Binary PLY, of one mesh.
FileSet write(Destination& destination);

}  // namespace coppice::detail::ply
