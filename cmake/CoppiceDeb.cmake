# One Debian package of all that is built: see scripts/package.sh.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME coppice)
set(CPACK_PACKAGE_CONTACT "The Coppice project")
set(CPACK_PACKAGE_DESCRIPTION
  "C++20 libraries and headers, the coppice command, the graph editor and the Python package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# What dpkg-shlibdeps cannot see: the packages that users build against, and those opened at run time.
set(depends libfmt-dev libglm-dev libhwy-dev)
set(recommends ffmpeg)
if(TARGET coppice_render AND COPPICE_WITH_OPENGL)
  # For GPUs, GLSL and windows. Other pictures need none of them.
  list(APPEND recommends libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libopengl0)
endif()
if(TARGET coppice_qt)
  list(APPEND depends qt6-qpa-plugins)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "qt6-base-dev, libqt6opengl6-dev")
endif()
if(TARGET coppice_python)
  list(APPEND depends python${COPPICE_PYTHON_VERSION} python3-numpy)
  list(APPEND recommends python3-distributed python3-tqdm)
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

include(CPack)
