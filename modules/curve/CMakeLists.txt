coppice_add_module(Curve LINKS coppice::modeling coppice::procgeo)
