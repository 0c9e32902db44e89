file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*.h)
add_library(coppice_editor_parts STATIC ${sources})
coppice_set_options(coppice_editor_parts)
coppice_optimize_lightly(coppice_editor_parts)
target_include_directories(coppice_editor_parts PUBLIC .)
target_link_libraries(coppice_editor_parts PUBLIC coppice::qt coppice::procscene)
target_compile_definitions(coppice_editor_parts
  PUBLIC QT_NO_KEYWORDS PRIVATE COPPICE_VERSION="${PROJECT_VERSION}")
add_dependencies(coppice_editor_parts coppice_modules)

# The manual's pictures of the examples, for the first screen.
file(GLOB pictures CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/images/*.jpg")
coppice_embed(coppice_editor_parts examplePicture ${pictures})

coppice_add_program(coppice_editor SOURCES main.cpp LINKS coppice_editor_parts)
coppice_optimize_lightly(coppice_editor)
set_target_properties(coppice_editor PROPERTIES OUTPUT_NAME coppice-editor)

# The examples lie where they would beside an installed copy.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/coppice")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/examples" "${PROJECT_BINARY_DIR}/share/coppice/examples"
     SYMBOLIC RESULT ignored)
