file(GLOB tests CONFIGURE_DEPENDS test_*.py)
if(NOT COPPICE_MANUAL_FILES)  # A build without windows has none.
  list(FILTER tests EXCLUDE REGEX "test_manual\\.py$")
endif()
if(NOT TARGET coppice_sensors)
  list(FILTER tests EXCLUDE REGEX "test_(rays|manual)\\.py$")
endif()
foreach(file IN LISTS tests)
  cmake_path(GET file STEM name)
  add_test(NAME Python.${name} COMMAND "$<TARGET_FILE:Python3::Interpreter>" -B -m pytest -q "${file}")
  # Only scripts/test_numpy2.sh asks for this configuration, once it has made that Python.
  add_test(NAME NumPy2.${name} CONFIGURATIONS NumPy2
    COMMAND "${PROJECT_SOURCE_DIR}/build/numpy2/bin/python" -B -m pytest -q "${file}")
  set_tests_properties(NumPy2.${name} PROPERTIES LABELS NumPy2 ENVIRONMENT COPPICE_NUMPY_MAJOR=2)
  set_property(TEST Python.${name} NumPy2.${name} PROPERTY ENVIRONMENT_MODIFICATION
    "PYTHONPATH=set:${COPPICE_BUILT_PYTHONDIR}"
    "PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    "COPPICE_MANUAL_FILES=set:${COPPICE_MANUAL_FILES}")
endforeach()
