coppice_add_module(Core LINKS fmt::fmt)
