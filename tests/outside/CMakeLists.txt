# What others build against the public interfaces: a module, a C program and a C# program.

set(examples "${PROJECT_SOURCE_DIR}/examples")
set(studio "${CMAKE_CURRENT_BINARY_DIR}/studio")

function(coppice_expect_output name pattern)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "${pattern}" FIXTURES_REQUIRED "${fixture}" ENVIRONMENT "${environment}")
endfunction()

add_test(NAME OutsideModule.Builds
  COMMAND "${CMAKE_CTEST_COMMAND}" --build-and-test "${examples}/module" "${studio}"
          --build-generator "${CMAKE_GENERATOR}" --build-noclean
          --build-options "-DCMAKE_PREFIX_PATH=${PROJECT_BINARY_DIR}"
                          "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}")
set_tests_properties(OutsideModule.Builds PROPERTIES FIXTURES_SETUP studio)
set(fixture studio)
# Tile i is 1.5 i high, rounded down to a multiple of 3.
coppice_expect_output(OutsideModule.RunsWithItsOwnType "^ground = 0 0 3 3 6 6 9 9\ntop = 9\n$"
  coppice_cli run "${examples}/module/steps.xml" --module-path "${studio}" --set step=3)
# A prism of n sides has 2n points and 6n corners. Inset adds a point and a face for each corner, and
# Poke turns each of the n + 2 panels into a point and a triangle for each of its corners.
coppice_expect_output(OutsideModule.RunsItsMeshOperator "47 vertices, 60 faces"
  coppice_cli run "${examples}/module/spikes.xml" --module-path "${studio}" --set sides=5)
coppice_expect_output(OutsideModule.IsListed "Studio::Terrace.*skyline: Skyline"
  coppice_cli nodes terrace --module-path "${studio}")

set(fixture "")
if(TARGET read_arrays)
  coppice_expect_output(CProgram.ReadsTheIsland
    "[1-9][0-9]+ x \"[^\n]*\n +[1-9][0-9]* triangles[^\n]* in \"[^\"]+\".*[1-9][0-9]+ triangles in all"
    read_arrays "${examples}/graphs/island.xml" 2)
  add_test(NAME CProgram.LinksNoScene COMMAND ldd $<TARGET_FILE:read_arrays>)
  set_tests_properties(CProgram.LinksNoScene PROPERTIES
    PASS_REGULAR_EXPRESSION coppice_procgeo FAIL_REGULAR_EXPRESSION "coppice_scene|epoxy|Qt")
endif()

find_program(COPPICE_MCS mcs)
find_program(COPPICE_MONO mono)
if(COPPICE_MCS AND COPPICE_MONO)
  add_test(NAME CSharp.Builds
    COMMAND "${COPPICE_MCS}" -warn:4 -warnaserror -out:RunGraph.exe "${examples}/RunGraph.cs"
            "${PROJECT_SOURCE_DIR}/bindings/csharp/Coppice.cs")
  set_tests_properties(CSharp.Builds PROPERTIES FIXTURES_SETUP csharp)
  set(fixture csharp)
  set(environment "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:coppice_proc>")
  set(program "${COPPICE_MONO}" RunGraph.exe)
  set(graph "${CMAKE_CURRENT_SOURCE_DIR}/hypotenuse.xml")
  coppice_expect_output(CSharp.ListsNodes "Maths::Float::Add\\(input1, input2\\) -> output"
    ${program} --nodes Maths)
  coppice_expect_output(CSharp.RunsAGraph "^c = 13\n$" ${program} "${graph}" a=5 b=12)
  coppice_expect_output(CSharp.GetsErrors "input 'a': 'tall' is not a number"
    ${program} "${graph}" a=tall)
endif()
