find_package(assimp REQUIRED)
find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)

coppice_add_bench_library(bench_loading fbx_writer.cpp loading.cpp)
target_link_libraries(bench_loading PUBLIC bench_common PRIVATE fmt::fmt ZLIB::ZLIB)
target_compile_definitions(bench_loading PRIVATE BENCH_FILES="${CMAKE_CURRENT_BINARY_DIR}/samples")

coppice_add_program(bench_coppice_load SOURCES coppice_main.cpp LINKS bench_loading coppice::io)
coppice_add_program(bench_assimp_load SOURCES assimp_main.cpp LINKS bench_loading assimp::assimp)
