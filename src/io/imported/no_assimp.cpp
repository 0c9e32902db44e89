#include "io/imported/assimp.h"

#ifndef COPPICE_WITH_ASSIMP

namespace coppice::detail::imported {

Import readWithAssimp(Source& source, std::string_view /*flatFile*/, const char* /*extension*/) {
  source.fail({},
              "this build of Coppice cannot read COLLADA or FBX: install assimp and build it with "
              "-DCOPPICE_WITH_ASSIMP=ON, or convert the file to glTF");
}

}  // namespace coppice::detail::imported

#endif
