# The examples see the public headers only. Those that make a picture also run as tests.
function(coppice_add_picture_example name)
  coppice_add_program(${name} SOURCES ${ARGN} LINKS coppice::render)
  if(COPPICE_BUILD_TESTS)
    add_test(NAME Examples.${name} COMMAND ${name} "${CMAKE_CURRENT_BINARY_DIR}/${name}.png")
  endif()
endfunction()

if(TARGET coppice_render AND COPPICE_WITH_OPENGL)  # One exhibit has GLSL.
  coppice_add_picture_example(gallery gallery/exhibits.cpp gallery/main.cpp)
endif()
if(TARGET coppice_render)
  coppice_add_picture_example(custom_node custom_node.cpp)
endif()

if(TARGET coppice_viewer)
  coppice_add_program(orbiting_ships SOURCES orbiting_ships.cpp LINKS coppice::viewer)
  if(TARGET coppice_io)
    coppice_add_program(spinning_model SOURCES spinning_model.cpp LINKS coppice::viewer coppice::io)
  endif()
endif()

if(TARGET coppice_viewer AND TARGET coppice_procscene AND BUILD_SHARED_LIBS)
  coppice_add_program(endless_world
    SOURCES endless_world/main.cpp LINKS coppice::viewer coppice::procscene)
  target_compile_definitions(endless_world PRIVATE
    WORLD_TILE="${CMAKE_CURRENT_SOURCE_DIR}/graphs/world_tile.xml")
  add_dependencies(endless_world coppice_modules)
  if(COPPICE_BUILD_TESTS AND NOT COPPICE_SANITIZE)
    add_test(NAME Examples.endless_world
      COMMAND endless_world "${CMAKE_CURRENT_BINARY_DIR}/endless_world.png")
  endif()
endif()

if(TARGET coppice_qt)
  coppice_add_program(live_scan SOURCES live_scan.cpp LINKS coppice::qt)
endif()

if(TARGET coppice_procgeo AND BUILD_SHARED_LIBS)
  add_executable(read_arrays read_arrays.c)
  target_link_libraries(read_arrays PRIVATE coppice::procgeo)
  set_target_properties(read_arrays PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${COPPICE_WARNINGS_AS_ERRORS})
  target_compile_options(read_arrays PRIVATE $<$<NOT:$<C_COMPILER_ID:MSVC>>:-Wall -Wextra -Wpedantic>)
  add_dependencies(read_arrays coppice_modules)
endif()
