# coppice_link_modules(<program> [<Name>...])
#
# Links modules into a program, where every engine finds them. Without names, it links all the
# standard ones. Calls add up. Any other name is that of a COPPICE_MODULE which the program
# already holds.
function(coppice_link_modules program)
  get_property(standard GLOBAL PROPERTY COPPICE_STANDARD_MODULES)
  if(NOT TARGET coppice::module_core)
    message(FATAL_ERROR "coppice_link_modules needs find_package(Coppice COMPONENTS modules)")
  endif()
  get_target_property(type ${program} TYPE)
  if(NOT type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
    message(FATAL_ERROR "coppice_link_modules takes a program or a shared library. The linker "
                        "would drop the modules from ${program}.")
  endif()

  get_property(earlier TARGET ${program} PROPERTY COPPICE_LINKED_MODULES)
  set(names ${earlier} Core Maths ${ARGN})
  if(NOT ARGN)
    list(APPEND names ${standard})
  endif()
  foreach(name IN LISTS ARGN)
    string(TOLOWER ${name} lower)
    if(NOT TARGET coppice::module_${lower})
      continue()
    elseif(NOT name IN_LIST standard)
      list(JOIN standard ", " known)
      message(FATAL_ERROR "The module ${name} is spelt as one of ${known}")
    elseif(NOT name MATCHES "^(Core|Maths|Noise)$")
      list(APPEND names Geometry)  # The others work on its data types.
    endif()
  endforeach()
  list(REMOVE_DUPLICATES names)
  set_property(TARGET ${program} PROPERTY COPPICE_LINKED_MODULES ${names})

  set(declarations "")
  set(calls "")
  foreach(name IN LISTS names)
    string(APPEND declarations "COPPICE_LINKED_MODULE(${name});\n")
    string(APPEND calls "  coppice::detail::linkModule(coppiceModule${name}());\n")
    if(name IN_LIST standard)
      string(TOLOWER ${name} lower)
      # target_link_libraries would force one of its two forms on the caller.
      set_property(TARGET ${program} APPEND PROPERTY LINK_LIBRARIES coppice::module_${lower})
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
