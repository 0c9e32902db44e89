coppice_add_module(Points LINKS coppice::modeling coppice::procgeo fmt::fmt)
