coppice_add_module(Geometry LINKS coppice::modeling coppice::procgeo fmt::fmt)
