coppice_add_module(Mesh LINKS coppice::modeling coppice::procgeo fmt::fmt)
