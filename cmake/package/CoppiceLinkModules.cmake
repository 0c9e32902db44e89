# coppice_link_modules(<program> [<Name>...])
#
# Links modules into a program, where every engine finds them. Without names, it links all the
# standard ones. Any other name is that of a COPPICE_MODULE which the program already holds.
function(coppice_link_modules program)
  get_property(standard GLOBAL PROPERTY COPPICE_STANDARD_MODULES)
  if(NOT TARGET coppice::module_core)
    message(FATAL_ERROR "coppice_link_modules needs find_package(Coppice COMPONENTS modules)")
  endif()
  set(names Core Maths ${ARGN})
  if(NOT ARGN)
    set(names ${standard})
  endif()
  # The other standard modules work on its data types.
  foreach(name IN LISTS ARGN)
    if(name IN_LIST standard AND NOT name MATCHES "^(Core|Maths|Noise)$")
      list(APPEND names Geometry)
    endif()
  endforeach()
  list(REMOVE_DUPLICATES names)

  set(declarations "")
  set(calls "")
  foreach(name IN LISTS names)
    string(APPEND declarations "COPPICE_LINKED_MODULE(${name});\n")
    string(APPEND calls "  coppice::detail::linkModule(coppiceModule${name}());\n")
    if(name IN_LIST standard)
      string(TOLOWER ${name} lower)
      target_link_libraries(${program} PRIVATE coppice::module_${lower})
    endif()
  endforeach()

  set(source "${CMAKE_CURRENT_BINARY_DIR}/${program}_modules.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [=[
// Written by coppice_link_modules.
#include <coppice/proc/module.h>

namespace coppice::detail {
void linkModule(const proc::ModuleEntry& entry);
}

@declarations@
[[maybe_unused]] static const bool coppiceModulesAreLinked = [] {
@calls@  return true;
}();
]=])
  target_sources(${program} PRIVATE "${source}")
endfunction()
