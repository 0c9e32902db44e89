# scripts/check_package.sh also builds these programs with their own CMake files.

coppice_add_program(robot_viewer
  SOURCES 1.0/robot_viewer/robot_viewer.cpp LINKS coppice::io coppice::viewer)
coppice_add_program(gems SOURCES 1.0/game/gems.cpp LINKS coppice::procscene coppice::viewer)
set_target_properties(gems PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
configure_file(1.0/game/level.xml . COPYONLY)

coppice_add_tests(compat coppice::procscene coppice::render x_display
  FILES files_test.cpp programs_test.cpp)
target_compile_definitions(compat_tests PRIVATE
  ROBOT_VIEWER="$<TARGET_FILE:robot_viewer>" GEMS="$<TARGET_FILE:gems>")
add_dependencies(compat_tests coppice_modules gems robot_viewer)
foreach(program gems robot_viewer)
  target_compile_options(${program} PRIVATE -O0)
endforeach()

add_test(NAME Release1.IsUnchanged COMMAND sha256sum --check --quiet SHA256SUMS
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/1.0")
