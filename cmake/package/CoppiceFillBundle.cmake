# What coppice_bundle runs at installation. It copies the libraries that PROGRAM needs, with their
# licences.

cmake_policy(VERSION 3.21...3.25)

set(bundle "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
# Every system has these, and its graphics driver may need newer ones than we have.
set(system "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+))\\.so")

# Debian's notices leave out the texts of the common licences.
function(add_common_licenses notice)
  file(READ "${notice}" text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" named "${text}")
  foreach(license IN LISTS named)
    if(EXISTS "${license}")
      file(COPY "${license}" DESTINATION "${bundle}/licenses/common" FOLLOW_SYMLINK_CHAIN)
    endif()
  endforeach()
endfunction()

function(add_license library)
  cmake_path(GET library FILENAME name)
  if(name MATCHES "^libcoppice_")
    return()
  endif()
  # A package may list the file under /lib or /usr/lib.
  file(REAL_PATH "${library}" real)
  string(REGEX REPLACE "^/usr" "" short "${real}")
  execute_process(COMMAND dpkg-query --search "${real}" "${short}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:, ]+" package "${owner}")
  if(package AND EXISTS "/usr/share/doc/${package}/copyright")
    file(COPY_FILE "/usr/share/doc/${package}/copyright" "${bundle}/licenses/${package}.txt")
  else()
    message(WARNING "The licence of ${library} is not known. Add it to ${bundle}/licenses.")
  endif()
endfunction()

function(add_library_file library folder)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH "${library}" real)
  file(MAKE_DIRECTORY "${folder}")
  file(COPY_FILE "${real}" "${folder}/${name}")
  if(name MATCHES "^libcoppice_")
    # One from a build folder would look for the others there.
    file(RPATH_SET FILE "${folder}/${name}" NEW_RPATH "$ORIGIN")
  endif()
  add_license("${library}")
endfunction()

# find_libraries(<variable> EXECUTABLES|LIBRARIES <file>...)
function(find_libraries variable)
  file(GET_RUNTIME_DEPENDENCIES ${ARGN} RESOLVED_DEPENDENCIES_VAR found
       CONFLICTING_DEPENDENCIES_PREFIX twice PRE_EXCLUDE_REGEXES "${system}")
  foreach(name IN LISTS twice_FILENAMES)
    list(GET twice_${name} 0 first)
    list(APPEND found "${first}")
  endforeach()
  set(${variable} "${found}" PARENT_SCOPE)
endfunction()

message(STATUS "Bundling the libraries of ${PROGRAM}")
find_libraries(libraries EXECUTABLES "${PROGRAM}")
if(libraries MATCHES "libcoppice_proc\\." AND NOT MODULES)
  message(WARNING "The bundle has no modules, so its graphs will not load: call coppice_link_modules")
endif()
foreach(library IN LISTS libraries)
  add_library_file("${library}" "${bundle}/lib")
endforeach()

if(SOFTWARE_GL)
  set(drivers "")
  foreach(name libEGL.so.1 libOpenGL.so.0 libEGL_mesa.so.0 dri/swrast_dri.so)
    find_file(driver ${name} PATHS ${SYSTEM_FOLDERS} NO_CACHE REQUIRED)
    list(APPEND drivers "${driver}")
    unset(driver)
  endforeach()
  find_libraries(of_drivers LIBRARIES ${drivers})
  foreach(library IN LISTS drivers of_drivers)
    cmake_path(GET library FILENAME name)
    if(NOT EXISTS "${bundle}/lib/${name}")
      add_library_file("${library}" "${bundle}/lib/mesa")
    endif()
  endforeach()
  file(WRITE "${bundle}/lib/mesa/vendor.json"
       [[{"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_mesa.so.0"}}]])

  cmake_path(GET PROGRAM FILENAME name)
  file(CONFIGURE OUTPUT "${bundle}/${name}-software" @ONLY CONTENT [[
#!/bin/sh
# Runs @name@ with the software renderer in lib/mesa, which draws GLSL with no driver.
here=$(dirname "$(readlink -f "$0")")
export LD_LIBRARY_PATH="$here/lib/mesa:$here/lib" LIBGL_DRIVERS_PATH="$here/lib/mesa"
export __EGL_VENDOR_LIBRARY_FILENAMES="$here/lib/mesa/vendor.json" LIBGL_ALWAYS_SOFTWARE=1
exec "$here/@name@" "$@"
]])
  file(CHMOD "${bundle}/${name}-software" PERMISSIONS
       OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endif()

file(GLOB notices "${bundle}/licenses/*.txt")
foreach(notice IN LISTS notices)
  add_common_licenses("${notice}")
endforeach()
