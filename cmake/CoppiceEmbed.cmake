# coppice_embed(<target> <function> <file>...)
#
# Compiles files into a target. It defines, in the namespace coppice::detail,
#
#   std::string_view <function>(std::string_view fileName);
#
# which gives the bytes of the file of that name (without its folder), or an empty view.
function(coppice_embed target function)
  set(script "${PROJECT_SOURCE_DIR}/cmake/WriteEmbedded.cmake")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=${function}" "-DFILES=${ARGN}" "-DOUTPUT=${output}"
            -P "${script}"
    DEPENDS ${ARGN} "${script}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Embedding the files of ${function}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
  set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(NOT MSVC)
    set_source_files_properties("${output}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  endif()
endfunction()
