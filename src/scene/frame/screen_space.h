#pragma once

#include <cstdint>
#include <optional>

#include "coppice/scene/view.h"

#include "scene/table/placement_table.h"

/// Where things whose size is in pixels fall in a picture.
namespace coppice::detail {

/// The innermost `ViewportOverlay` above a row, or null.
const ViewportOverlay* hudAbove(const RowStore& store, std::uint32_t row);

/// From a HUD's space to pixels from the picture's bottom left corner.
Mat4 pixelsFromHud(const ViewportOverlay& hud, Size size);

/// What a label of `LabelSpace::Screen` covers, in a view's pixel coordinates with z at 0. Empty if
/// it is behind the camera.
Box pixelsCoveredBy(const Label& label, const Vec3& position, const View& view, Size size);

}  // namespace coppice::detail
