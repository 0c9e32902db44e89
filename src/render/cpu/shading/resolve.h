#pragma once

#include <cstdint>
#include <vector>

#include "render/cpu/shading/screen_images.h"
#include "render/cpu/shading/tile_images.h"
#include "render/light/post_process.h"

/// From a tile's planes to a picture's rows.
namespace coppice::detail::render::cpu {

/// Puts the backdrop behind the colours, and encodes them as RGBA bytes. Without `colors`, it is
/// the backdrop alone. `panorama` is read only if the backdrop shows it.
void encodeColors(const TileColors* colors, const Backdrop& backdrop, const MipChain* panorama,
                  const ScreenInputs& screen, const Rect& area, Size size,
                  Plane<std::int32_t>& encoded);

/// The same for `Buffer::Scene`, whose light stays linear.
void storeScene(const TileColors* colors, const Backdrop& backdrop, const MipChain* panorama,
                const ScreenInputs& screen, const Rect& area, MipChain& scene);

/// Gives each pixel the depth and the id of a plane, and adds those ids to `seen`. Unless `first`,
/// pixels that already have an id keep it, and lose their primitive in the plane.
void resolveData(Tile& tile, int plane, bool first, TileData& data,
                 std::vector<std::uint32_t>& seen);

/// Turns the first plane's z into the viewpoint's own depth.
void convertToClipDepth(Tile& tile);
/// Or into the depth along the view axis, or `noSurface`.
void convertToViewDepth(Tile& tile);

/// Copies a plane of 4-byte values to the rows of an image, from the tile's corner at `corner`.
void copyRows(const void* plane, const Rect& area, void* corner, std::ptrdiff_t stride);

}  // namespace coppice::detail::render::cpu
