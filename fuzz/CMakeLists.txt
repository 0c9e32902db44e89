# One libFuzzer program for each *_fuzzer.cpp. Run them with scripts/fuzz.sh.

file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
add_custom_target(fuzzers)

foreach(guided coppice_codecs coppice_core coppice_io coppice_proc coppice_module_maths)
  # What -fsanitize=fuzzer-no-link stands for, in a form that suits the precompiled header.
  target_compile_options(${guided} PRIVATE
    $<$<CXX_COMPILER_ID:Clang>:-fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp>)
endforeach()

add_library(load_bytes STATIC load_bytes.cpp)
coppice_set_options(load_bytes)
target_link_libraries(load_bytes PUBLIC coppice::io)

foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  coppice_add_program(${name} SOURCES ${source}
    LINKS load_bytes coppice::module_core coppice::module_maths)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/modules")
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()
