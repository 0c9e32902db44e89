# Where targets are installed. Each finds the others by a relative path, so a prefix can be moved.

if(SKBUILD)
  # A wheel keeps everything inside the Python package.
  set(CMAKE_INSTALL_BINDIR coppice/bin)
  set(CMAKE_INSTALL_LIBDIR coppice/lib)
  set(CMAKE_INSTALL_DATAROOTDIR coppice/share)
elseif(NOT DEFINED CMAKE_INSTALL_LIBDIR AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_INSTALL_LIBDIR lib)
endif()
include(GNUInstallDirs)

# Modules lie below the engine's own library, which on Windows is beside the programs.
if(WIN32)
  set(COPPICE_SHARED_LIBDIR "${CMAKE_INSTALL_BINDIR}")
else()
  set(COPPICE_SHARED_LIBDIR "${CMAKE_INSTALL_LIBDIR}")
endif()
set(COPPICE_INSTALL_EXAMPLESDIR "${CMAKE_INSTALL_DATADIR}/coppice/examples")

# coppice_path_between(<variable> <from> <to>), for two folders of an installation.
function(coppice_path_between variable from to)
  cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  cmake_path(RELATIVE_PATH to BASE_DIRECTORY "${from}")
  set(${variable} "${to}" PARENT_SCOPE)
endfunction()

coppice_path_between(COPPICE_GRAPHS_FROM_PROGRAM
  "${CMAKE_INSTALL_BINDIR}" "${COPPICE_INSTALL_EXAMPLESDIR}/graphs")

function(coppice_find_libraries_from target folder)
  coppice_path_between(libraries "${folder}" "${COPPICE_SHARED_LIBDIR}")
  set_property(TARGET ${target} APPEND PROPERTY
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${libraries}")
endfunction()

# coppice_install(<target> <folder>), for a program, or a library that is loaded at run time.
function(coppice_install target folder)
  if(COPPICE_INSTALL)
    coppice_find_libraries_from(${target} "${folder}")
    install(TARGETS ${target} DESTINATION "${folder}" COMPONENT runtime)
  endif()
endfunction()

# coppice_export(<target> AS <name> IN <component>)
#
# Offers a library to other projects as coppice::<name>, in a component of find_package(Coppice).
function(coppice_export target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "AS;IN" "")
  if(NOT COPPICE_INSTALL)
    return()
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${arg_AS})
  set_property(GLOBAL APPEND PROPERTY COPPICE_COMPONENTS ${arg_IN})
  set_property(GLOBAL APPEND PROPERTY COPPICE_TARGETS_OF_${arg_IN} ${target})
  coppice_find_libraries_from(${target} "${COPPICE_SHARED_LIBDIR}")
  install(TARGETS ${target} EXPORT coppice_${arg_IN}
    RUNTIME COMPONENT runtime
    LIBRARY COMPONENT runtime NAMELINK_COMPONENT development
    ARCHIVE COMPONENT development
    INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
endfunction()
