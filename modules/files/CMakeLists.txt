if(TARGET coppice_io)
  coppice_add_module(Files LINKS coppice::io coppice::procgeo)
endif()
