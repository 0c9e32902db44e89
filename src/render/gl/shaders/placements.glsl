// A placement is four texels side by side, in lines of 8192.
ivec2 cpPlacementTexel(uint texel) { return ivec2(texel & 8191u, texel >> 13); }
