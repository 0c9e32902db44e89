# What is installed beside the targets: the CMake package, headers, examples, the manual and the
# licences. The build folder gets a package too, and so can serve as a prefix.

include(CMakePackageConfigHelpers)

set(Coppice_EXAMPLES_DIR "${PROJECT_SOURCE_DIR}/examples" CACHE INTERNAL "For an including project")

# coppice_bundle passes these on: Coppice's own licence, and those of what is compiled into it.
set(licenses "${PROJECT_BINARY_DIR}/share/coppice/licenses")
set_property(GLOBAL PROPERTY COPPICE_LICENSE_FOLDER "${licenses}")
configure_file(LICENSE "${licenses}/coppice.txt" COPYONLY)
foreach(package fonts-dejavu-core libcli11-dev libfast-float-dev libglm-dev libhwy-dev
                nlohmann-json3-dev pybind11-dev)
  if(EXISTS /usr/share/doc/${package}/copyright)
    configure_file(/usr/share/doc/${package}/copyright "${licenses}/${package}.txt" COPYONLY)
  endif()
endforeach()

# The programs find the examples in the build folder as they would in a prefix.
cmake_path(GET COPPICE_GRAPHS_FROM_PROGRAM PARENT_PATH examples)
cmake_path(ABSOLUTE_PATH examples BASE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" NORMALIZE)
cmake_path(GET examples PARENT_PATH data)
cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${data}" inside)
if(inside)
  file(MAKE_DIRECTORY "${data}")
  file(CREATE_LINK "${Coppice_EXAMPLES_DIR}" "${examples}" SYMBOLIC RESULT ignored)
endif()

if(NOT COPPICE_INSTALL)
  return()
endif()

set(built "${PROJECT_BINARY_DIR}/lib/cmake/Coppice")
set(installed "${CMAKE_INSTALL_LIBDIR}/cmake/Coppice")
get_property(components GLOBAL PROPERTY COPPICE_COMPONENTS)
get_property(standard_modules GLOBAL PROPERTY COPPICE_STANDARD_MODULES)
list(REMOVE_DUPLICATES components)

# `needs` tells the package which targets each component's users must link.
set(needs "")
foreach(component IN LISTS components)
  get_property(targets GLOBAL PROPERTY COPPICE_TARGETS_OF_${component})
  set(linked "")
  foreach(target IN LISTS targets)
    get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
    string(REPLACE "coppice_" "coppice::" libraries "${libraries}")
    string(REGEX MATCHALL "[A-Za-z0-9_]+::[A-Za-z0-9_]+|glfw|embree" found "${libraries}")
    list(APPEND linked ${found})
  endforeach()
  list(REMOVE_DUPLICATES linked)
  string(APPEND needs "set(_coppice_needs_${component} \"${linked}\")\n")

  set(names NAMESPACE coppice::)
  export(EXPORT coppice_${component} ${names} FILE "${built}/coppice_${component}.cmake")
  install(EXPORT coppice_${component} ${names} DESTINATION "${installed}" COMPONENT development)
  if(IS_DIRECTORY "${PROJECT_SOURCE_DIR}/include/coppice/${component}")
    install(DIRECTORY include/coppice/${component}
      DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/coppice" COMPONENT development)
  endif()
endforeach()
if(TARGET coppice_procscene AND TARGET coppice_render)
  install(FILES include/coppice/coppice.h
    DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/coppice" COMPONENT development)
endif()

list(REMOVE_ITEM components modeling)
set(config cmake/package/CoppiceConfig.cmake.in)
set(data_from_package ../../../share/coppice)
configure_file(${config} "${built}/CoppiceConfig.cmake" @ONLY)
coppice_path_between(data_from_package "${installed}" "${CMAKE_INSTALL_DATADIR}/coppice")
configure_file(${config} "${PROJECT_BINARY_DIR}/to_install/CoppiceConfig.cmake" @ONLY)
write_basic_package_version_file("${built}/CoppiceConfigVersion.cmake"
  COMPATIBILITY AnyNewerVersion)
file(GLOB helpers cmake/package/*.cmake)
foreach(helper IN LISTS helpers)
  configure_file("${helper}" "${built}" COPYONLY)
endforeach()
install(FILES "${PROJECT_BINARY_DIR}/to_install/CoppiceConfig.cmake"
              "${built}/CoppiceConfigVersion.cmake" ${helpers}
  DESTINATION "${installed}" COMPONENT development)

set(data "${CMAKE_INSTALL_DATADIR}/coppice")
install(DIRECTORY examples "${licenses}" DESTINATION "${data}" COMPONENT runtime
  PATTERN __pycache__ EXCLUDE)
install(FILES share/graph.xsd bindings/csharp/Coppice.cs DESTINATION "${data}" COMPONENT development)
set(manual "${CMAKE_INSTALL_DATAROOTDIR}/doc/coppice")
install(FILES README.md CHANGELOG.md LICENSE DESTINATION "${manual}" COMPONENT manual)
install(FILES LICENSE RENAME copyright DESTINATION "${manual}" COMPONENT manual)
install(DIRECTORY docs DESTINATION "${manual}" COMPONENT manual REGEX "Doxyfile|\\.dox$" EXCLUDE)

# What the manual links to.
install(DIRECTORY bindings examples DESTINATION "${manual}" COMPONENT manual)
install(DIRECTORY tests/compat/1.0 DESTINATION "${manual}/tests/compat" COMPONENT manual
  REGEX "/(files|SHA256SUMS|__pycache__)$" EXCLUDE)
install(FILES tests/compat/README.md DESTINATION "${manual}/tests/compat" COMPONENT manual)
install(FILES scripts/packages/build.txt scripts/packages/opengl.txt
  DESTINATION "${manual}/scripts/packages" COMPONENT manual)

if(PROJECT_IS_TOP_LEVEL)
  include(CoppiceDeb)
endif()
