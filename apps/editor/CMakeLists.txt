file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*.h)
add_library(coppice_editor_lib STATIC ${sources})
coppice_set_options(coppice_editor_lib)
coppice_optimize_lightly(coppice_editor_lib)
target_include_directories(coppice_editor_lib PUBLIC .)
target_link_libraries(coppice_editor_lib PUBLIC coppice::qt coppice::procscene)
target_compile_definitions(coppice_editor_lib
  PUBLIC QT_NO_KEYWORDS
  PRIVATE COPPICE_VERSION="${PROJECT_VERSION}"
          COPPICE_GRAPHS_FROM_PROGRAM="${COPPICE_GRAPHS_FROM_PROGRAM}")

# The manual's pictures of the examples, for the first screen.
file(GLOB pictures CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/graphs/*.xml")
list(TRANSFORM pictures REPLACE "examples/graphs/([^/]*)[.]xml$" "docs/images/\\1.jpg")
coppice_embed(coppice_editor_lib examplePicture ${pictures})

coppice_add_program(coppice_editor SOURCES main.cpp LINKS coppice_editor_lib)
coppice_optimize_lightly(coppice_editor)
set_target_properties(coppice_editor PROPERTIES OUTPUT_NAME coppice-editor)
coppice_give_modules(coppice_editor)
coppice_install(coppice_editor "${CMAKE_INSTALL_BINDIR}")
if(COPPICE_INSTALL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  install(FILES coppice-editor.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications"
    COMPONENT runtime)
endif()
