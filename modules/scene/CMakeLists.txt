coppice_add_module(Scene LINKS coppice::modeling coppice::procgeo fmt::fmt)
