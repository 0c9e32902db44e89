coppice_add_module(Maths LINKS hwy::hwy)
