#include "coppice/render/points.h"

#include <limits>

#include "coppice/core/parallel.h"

#include "core/memory/filled_vector.h"
#include "render/truth/pixel_rays.h"

namespace coppice {

Array<Vec3> worldPoints(const Picture& picture) {
  if (!picture.depth.isFloat() || picture.depth.channels() != 1) {
    throw UsageError("the picture was made without the output 'depth', so it has no points");
  }
  const Size size = picture.depth.size();
  const detail::render::PixelRays rays(picture.view.lens, size);
  const std::span<const float> depths = picture.depth.floats();
  std::vector<Vec3> points = detail::filledVector<Vec3>(depths.size());
  parallelFor(size.height, 8, [&](std::size_t top, std::size_t bottom) {
    std::size_t index = top * size.width;
    for (auto y = static_cast<int>(top); y < static_cast<int>(bottom); ++y) {
      for (int x = 0; x < size.width; ++x, ++index) {
        points[index] = depths[index] != 0 ? transformPoint(picture.view.worldFromCamera,
                                                            rays.pointAt(x, y, depths[index]))
                                           : Vec3(std::numeric_limits<double>::quiet_NaN());
      }
    }
  });
  return points;
}

}  // namespace coppice
