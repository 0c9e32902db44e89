#include "render/view/viewpoint.h"

#include <algorithm>
#include <cmath>

#include "scene/frame/draw_list.h"

namespace coppice::detail::render {

Vec3 Viewpoint::cornerAt(int corner, double depth) const {
  const Mat4& clip = clipFromCamera;
  const Vec2 side((corner & 1) != 0 ? 1 : -1, (corner & 2) != 0 ? 1 : -1);
  const double w = perspective() ? depth : 1;
  return {(side * w + Vec2(clip[2]) * depth - Vec2(clip[3])) / Vec2(clip[0].x, clip[1].y), -depth};
}

std::array<Vec4, 4> Viewpoint::sides() const {
  const Mat4 rows = glm::transpose(clipFromRelative());
  return {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
}

Mat4 withReversedDepth(Mat4 clipFromCamera, double nearClip, double farClip) {
  double& scale = clipFromCamera[2][2];
  double& offset = clipFromCamera[3][2];
  if (clipFromCamera[3][3] == 0) {
    scale = nearClip / (farClip - nearClip);
    offset = nearClip * (1 + scale);
  } else {
    scale = 1 / (farClip - nearClip);
    offset = farClip * scale;
  }
  return clipFromCamera;
}

Viewpoint viewpointOf(const View& view, Size size, double pixelRatio) {
  const Lens& lens = view.lens;
  return {view.worldFromCamera,
          withReversedDepth(lens.clipFromCamera(size), lens.nearClip, lens.farClip), size,
          pixelRatio};
}

Size layoutSize(const RenderOptions& options) {
  const auto scaled = [&](int side) {
    return std::max(1, static_cast<int>(std::lround(side / options.pixelRatio)));
  };
  return {scaled(options.size.width), scaled(options.size.height)};
}

Viewpoint hudViewpoint(Size layoutSize, Size size, double pixelRatio) {
  Mat4 clip(0);
  clip[0][0] = 2.0 / layoutSize.width;
  clip[1][1] = 2.0 / layoutSize.height;
  clip[3] = {-1, -1, 0.5, 1};
  return {Mat4(1), clip, size, pixelRatio};
}

ViewBlock::ViewBlock(const Viewpoint& viewpoint, bool clipControl)
    : pixelRatio(static_cast<float>(viewpoint.pixelRatio)),
      pixelSize(static_cast<float>(viewpoint.pixelSize())),
      forward(viewpoint.forward()),
      perspective(viewpoint.perspective() ? 1 : 0),
      viewport(viewpoint.size.width, viewpoint.size.height, viewpoint.nearDistance,
               viewpoint.farDistance) {
  Mat4 clip = viewpoint.clipFromRelative();
  if (!clipControl) {
    for (int column = 0; column < 4; ++column) {
      clip[column].z = 2 * clip[column].z - clip[column].w;
    }
  }
  clipFromRelative = clip;

  const auto eye = PackedPlacement::of(viewpoint.worldFromCamera, 0);
  eyeHigh = {eye.axes[0].w, eye.axes[1].w, eye.axes[2].w};
  eyeLow = eye.positionLow;
}

}  // namespace coppice::detail::render
