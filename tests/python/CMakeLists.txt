file(GLOB tests CONFIGURE_DEPENDS test_*.py)
if(NOT COPPICE_MANUAL_FILES)  # A build without windows has none.
  list(FILTER tests EXCLUDE REGEX "test_manual\\.py$")
endif()
foreach(file IN LISTS tests)
  cmake_path(GET file STEM name)
  add_test(NAME Python.${name} COMMAND "$<TARGET_FILE:Python3::Interpreter>" -B -m pytest -q "${file}")
  set_property(TEST Python.${name} PROPERTY ENVIRONMENT_MODIFICATION
    "PYTHONPATH=set:${COPPICE_BUILT_PYTHONDIR}"
    "PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    "COPPICE_MANUAL_FILES=set:${COPPICE_MANUAL_FILES}")
endforeach()
