find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)

coppice_add_library(render USES scene codecs
  FOLDERS base texture shading view light screen device
          cpu/geometry cpu/raster cpu/shading cpu
          gl/api gl/context gl/cache gl/draw gl/pass gl truth .)
coppice_make_reproducible(coppice_render)
target_link_libraries(coppice_render PRIVATE fmt::fmt hwy::hwy meshoptimizer::meshoptimizer)

if(COPPICE_WITH_OPENGL)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)
  target_link_libraries(coppice_render PRIVATE PkgConfig::epoxy ${CMAKE_DL_LIBS})
  target_compile_definitions(coppice_render PRIVATE EGL_NO_X11)
  file(GLOB shaders CONFIGURE_DEPENDS shading/*.glsl gl/shaders/*.glsl)
  coppice_embed(coppice_render embeddedShader ${shaders})
  set(left_out without_opengl.cpp)
else()
  file(GLOB_RECURSE left_out CONFIGURE_DEPENDS gl/*.cpp)
endif()
set_source_files_properties(${left_out} PROPERTIES HEADER_FILE_ONLY ON)

# Each instruction set takes minutes to instrument. Races are the same on all of them, and SSE4's
# code is AVX2's with fewer lanes.
if(COPPICE_SANITIZE STREQUAL "thread")
  target_compile_definitions(coppice_render PRIVATE HWY_COMPILE_ONLY_STATIC)
elseif(COPPICE_SANITIZE)
  target_compile_definitions(coppice_render PRIVATE COPPICE_EXTRA_DISABLED_TARGETS=HWY_SSE4)
endif()

if(NOT MSVC)
  # The kernels are layers of small inline functions, and far too slow to test unoptimised.
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_simd.cpp)
  set_source_files_properties(${kernels}
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Debug>:-O1> SKIP_PRECOMPILE_HEADERS ON)
  if(COPPICE_SANITIZE MATCHES "address.*undefined")
    # Checks of each pointer double the time to compile inlined code. AddressSanitizer still sees
    # each access.
    set_property(SOURCE ${kernels} APPEND PROPERTY
      COMPILE_OPTIONS -fno-sanitize=null,object-size,pointer-overflow,vptr,alignment)
  endif()
  # Only colours and normals may round differently from one instruction set to another.
  set_property(SOURCE cpu/shading/shade_simd.cpp cpu/shading/resolve_simd.cpp
                    cpu/shading/filters_simd.cpp
    APPEND PROPERTY COMPILE_OPTIONS -ffp-contract=fast)
endif()
