coppice_add_module(Noise LINKS coppice::modeling)
