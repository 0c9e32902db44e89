# Lets a module be built outside the tree, with find_package(Coppice) and Coppice_DIR set to the
# build folder.

set(exported coppice_core coppice_geometry coppice_proc coppice_procgeo)
foreach(target IN LISTS exported)
  string(REPLACE "coppice_" "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
endforeach()
export(TARGETS ${exported} NAMESPACE coppice:: FILE "${PROJECT_BINARY_DIR}/CoppiceParts.cmake")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/CoppiceConfig.cmake" @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(glm)
include("${CMAKE_CURRENT_LIST_DIR}/CoppiceParts.cmake")
]])
