# What shortens a build from cold, without changing what is built.

include(CheckLinkerFlag)

find_program(COPPICE_CCACHE ccache)
if(COPPICE_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
      CCACHE_SLOPPINESS=pch_defines,time_macros "${COPPICE_CCACHE}")
endif()

# g++ spends a fifth of its time on collecting garbage, unless it may keep some.
cmake_host_system_information(RESULT megabytes QUERY TOTAL_PHYSICAL_MEMORY)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
math(EXPR megabytes_a_job "${megabytes} / (${cores} + 2)")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND megabytes_a_job GREATER 3500)
  add_compile_options(--param=ggc-min-heapsize=2000000)
endif()

if(COPPICE_SANITIZE)
  check_linker_flag(CXX -fuse-ld=lld COPPICE_HAS_LLD)
  add_link_options($<$<BOOL:${COPPICE_HAS_LLD}>:-fuse-ld=lld>)
endif()

# coppice_precompile(<target> source|test)
#
# Gives a target one of the headers in cmake/precompiled. Only the sanitizer builds use them: they
# pay with clang, and the other builds still find a missing #include.
function(coppice_precompile target header)
  if(NOT COPPICE_SANITIZE OR NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    return()
  endif()
  # All users of a precompiled header must agree on these.
  set(options -fPIC -pthread -ffp-contract=off "SHELL:-Xclang -fno-pch-timestamp")
  set(maker precompiled_${header})
  if(NOT TARGET ${maker})
    file(CONFIGURE OUTPUT ${maker}.cpp CONTENT "")
    add_library(${maker} OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/${maker}.cpp")
    coppice_set_compiler_options(${maker})
    target_compile_options(${maker} PRIVATE ${options} -DGTEST_HAS_PTHREAD=1)
    target_precompile_headers(${maker} PRIVATE "${PROJECT_SOURCE_DIR}/cmake/precompiled/${header}.h")
  endif()
  target_compile_options(${target} PRIVATE ${options})
  set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM ${maker})
  add_dependencies(${target} ${maker})
endfunction()
