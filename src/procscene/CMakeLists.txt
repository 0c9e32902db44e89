coppice_add_part(procscene USES procgeo io)
