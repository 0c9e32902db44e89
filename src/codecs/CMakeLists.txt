find_package(fmt REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET GLOBAL libwebp)
pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
# On Debian 12, its CMake files complain of Imath's Python module being absent.
pkg_check_modules(OpenEXR REQUIRED IMPORTED_TARGET GLOBAL OpenEXR>=3.1)

coppice_add_library(codecs USES geometry FOLDERS . ktx)
target_link_libraries(coppice_codecs
  PRIVATE fmt::fmt JPEG::JPEG PNG::PNG PkgConfig::OpenEXR PkgConfig::stb PkgConfig::libwebp
          PkgConfig::libdeflate PkgConfig::libzstd)
