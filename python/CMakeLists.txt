if(NOT TARGET coppice_procscene OR NOT TARGET coppice_render)
  message(FATAL_ERROR "COPPICE_WITH_PYTHON needs COPPICE_WITH_IO, _PROC and _RENDER")
endif()

# The system's Python has the system's NumPy and Dask, which one earlier on the PATH may lack.
if(NOT DEFINED Python3_EXECUTABLE AND NOT DEFINED ENV{VIRTUAL_ENV} AND EXISTS /usr/bin/python3)
  set(Python3_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python to build the package for")
endif()
find_package(Python3 3.11 REQUIRED GLOBAL COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(version ${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR})
set(COPPICE_PYTHON_VERSION ${version} PARENT_SCOPE)
cmake_path(GET Python3_SITEARCH FILENAME packages)
set(usual "lib/python${version}/${packages}")
if(SKBUILD)
  set(COPPICE_INSTALL_PYTHONDIR .)
endif()
set(COPPICE_INSTALL_PYTHONDIR "${usual}" CACHE STRING "Where in the prefix the Python package goes")
set(installed "${COPPICE_INSTALL_PYTHONDIR}/coppice")
set(built "${PROJECT_BINARY_DIR}/${usual}/coppice")

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp native/*.h)
Python3_add_library(coppice_python MODULE WITH_SOABI ${sources})
coppice_set_compiler_options(coppice_python)
coppice_optimize_lightly(coppice_python)
coppice_give_modules(coppice_python)
coppice_install(coppice_python "${installed}")
target_link_libraries(coppice_python PRIVATE coppice::procscene coppice::render pybind11::headers)
set_target_properties(coppice_python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY "${built}" CXX_VISIBILITY_PRESET hidden)
coppice_path_between(graphs "${installed}" "${COPPICE_INSTALL_EXAMPLESDIR}/graphs")
target_compile_definitions(coppice_python PRIVATE
  COPPICE_VERSION="${PROJECT_VERSION}" COPPICE_GRAPHS_FROM_PACKAGE="${graphs}")

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/coppice"
     coppice/*.py coppice/*.pyi coppice/py.typed)
foreach(file IN LISTS files)
  configure_file(coppice/${file} "${built}/${file}" COPYONLY)
endforeach()
if(COPPICE_INSTALL)
  install(DIRECTORY coppice/ DESTINATION "${installed}" COMPONENT runtime PATTERN __pycache__ EXCLUDE)
endif()
