# coppice_bundle(<program> [FILES <file or folder>...] [SOFTWARE_GL])
#
# Has `cmake --install` make one folder that runs on a Linux system with none of the program's
# libraries: the program, its FILES beside it, lib/ and licenses/. SOFTWARE_GL adds Mesa's software
# renderer and the launcher <program>-software, for GLSL on a system with no graphics driver.
function(coppice_bundle program)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SOFTWARE_GL" "" "FILES")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "coppice_bundle does not know the arguments ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    message(FATAL_ERROR "coppice_bundle works on Linux only")
  endif()

  # The older kind of search path also serves the libraries' own libraries.
  target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
  set_property(TARGET ${program} PROPERTY INSTALL_RPATH "$ORIGIN/lib")
  install(TARGETS ${program} DESTINATION .)

  foreach(file IN LISTS arg_FILES)
    cmake_path(ABSOLUTE_PATH file)
    string(REGEX REPLACE "/+$" "" file "${file}")
    if(IS_DIRECTORY "${file}")
      install(DIRECTORY "${file}" DESTINATION .)
    else()
      install(FILES "${file}" DESTINATION .)
    endif()
    # The program finds them in the build folder too.
    cmake_path(GET file FILENAME name)
    set(beside "$<TARGET_FILE_DIR:${program}>/${name}")
    add_custom_command(TARGET ${program} POST_BUILD VERBATIM COMMAND
      sh -c [[test -e "$1" || ln -sfn "$0" "$1"]] "${file}" "${beside}")
  endforeach()

  get_property(licenses GLOBAL PROPERTY COPPICE_LICENSE_FOLDER)
  install(DIRECTORY "${licenses}/" DESTINATION licenses)
  install(CODE "
    set(PROGRAM [[$<TARGET_FILE:${program}>]])
    set(MODULES [[$<TARGET_PROPERTY:${program},COPPICE_LINKED_MODULES>]])
    set(SOFTWARE_GL ${arg_SOFTWARE_GL})
    set(SYSTEM_FOLDERS [[${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}]])
    include([[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CoppiceFillBundle.cmake]])")
endfunction()
