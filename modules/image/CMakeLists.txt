coppice_add_module(Image LINKS coppice::modeling coppice::procgeo $<TARGET_NAME_IF_EXISTS:coppice_codecs>)
if(TARGET coppice_codecs)
  target_compile_definitions(coppice_module_image PRIVATE COPPICE_WITH_CODECS)
endif()
