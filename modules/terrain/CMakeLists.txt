coppice_add_module(Terrain LINKS coppice::modeling coppice::procgeo)
