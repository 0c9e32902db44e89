#pragma once

#include <cstdint>
#include <vector>

#include "render/view/view_lights.h"
#include "render/view/viewpoint.h"

namespace coppice::detail::render::gl {

/// Fills `words` with a view's lights as `light_lists.glsl` reads them, four words to a texel:
///
///     texel 0  the columns, rows and slices of clusters, and the word at which the starts begin
///     texel 1  three floats that take a depth to a slice, and the number of lights with no range
///     records  five texels for each light
///     starts   for each cluster the word at which its list begins, and then the last one's end
///     lists    the numbers of the ranged lights
///
/// It makes the clusters larger to stay within `maxTexels`, and throws if even one is too many.
void clusterLights(const ViewLights& lights, const Viewpoint& camera, std::size_t maxTexels,
                   std::vector<std::uint32_t>& words);

}  // namespace coppice::detail::render::gl
