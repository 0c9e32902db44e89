find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)

coppice_add_part(render USES scene codecs)
coppice_make_reproducible(coppice_render)
target_link_libraries(coppice_render
  PRIVATE fmt::fmt hwy::hwy meshoptimizer::meshoptimizer PkgConfig::epoxy ${CMAKE_DL_LIBS})
target_compile_definitions(coppice_render PRIVATE EGL_NO_X11)

file(GLOB shaders CONFIGURE_DEPENDS shading/*.glsl gl/shaders/*.glsl)
coppice_embed(coppice_render embeddedShader ${shaders})

# Only colours and normals may round differently from one instruction set to another.
if(NOT MSVC)
  set_source_files_properties(cpu/shade_simd.cpp cpu/resolve_simd.cpp
    PROPERTIES COMPILE_OPTIONS -ffp-contract=fast SKIP_PRECOMPILE_HEADERS ON)
endif()
