# Compiles and runs the code in the README and docs/.

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(blocks "${CMAKE_CURRENT_BINARY_DIR}/blocks")
set(extract "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/extract.py" "${blocks}")
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  extract.py "${PROJECT_SOURCE_DIR}/README.md" ${pages})
execute_process(COMMAND ${extract} COMMAND_ERROR_IS_FATAL ANY)
add_test(NAME Manual.EveryBlockHasATest COMMAND ${extract} --check)

foreach(program readme_1.cpp frame_1.cpp installing_1.cpp)
  cmake_path(GET program STEM name)
  coppice_add_program(manual_${name}
    SOURCES "${blocks}/${program}" LINKS coppice::procscene coppice::viewer)
  target_compile_options(manual_${name} PRIVATE -O0)
  list(APPEND programs manual_${name})
endforeach()

# The files that the manual speaks of.
set(files "${CMAKE_CURRENT_BINARY_DIR}/files")
set(COPPICE_MANUAL_FILES "${files}" PARENT_SCOPE)
coppice_add_program(make_manual_files SOURCES make_files.cpp LINKS coppice::io)
target_compile_options(make_manual_files PRIVATE -O0)
target_include_directories(make_manual_files PRIVATE "${PROJECT_SOURCE_DIR}/examples")
file(GLOB graphs CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/graphs/*.xml")
set(copied ${graphs} "${PROJECT_SOURCE_DIR}/tests/compat/1.0/robot_viewer/arm.urdf")
add_custom_command(OUTPUT "${files}/ship.glb" DEPENDS make_manual_files ${copied} VERBATIM
  COMMAND make_manual_files "${files}"
  COMMAND "${CMAKE_COMMAND}" -E copy ${copied} "${files}")

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
find_package(glfw3 3.3 REQUIRED)
set(modules "${blocks}/modules_1.cpp" "${blocks}/modules_2.cpp")
coppice_add_tests(manual coppice::procscene coppice::viewer x_display glfw
  FILES ${tests} ${modules} "${files}/ship.glb")
set_source_files_properties(${modules} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(manual_tests PRIVATE coppice::datasets)
target_include_directories(manual_tests PRIVATE "${blocks}")
target_compile_definitions(manual_tests PRIVATE MANUAL_FILES="${files}")
add_dependencies(manual_tests coppice_modules ${programs})
if(TARGET coppice_sensors)
  target_link_libraries(manual_tests PRIVATE coppice::sensors)
  target_compile_definitions(manual_tests PRIVATE COPPICE_WITH_SENSORS)
endif()
if(TARGET coppice_qt)
  target_link_libraries(manual_tests PRIVATE coppice::qt)
  target_compile_definitions(manual_tests PRIVATE COPPICE_WITH_QT QT_NO_KEYWORDS)
endif()
