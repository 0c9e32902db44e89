#pragma once

#include "io/saving/file_set.h"

namespace coppice::detail::obj {

/// OBJ, with a material library and images beside it if there are any materials.
FileSet write(Destination& destination);

}  // namespace coppice::detail::obj
