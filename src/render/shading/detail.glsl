// Layers of triplanar detail.

CpShadingPoint cpWithDetail(CpShadingPoint surface) { return surface; }
