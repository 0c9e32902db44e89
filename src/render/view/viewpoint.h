#pragma once

#include <array>

#include "coppice/render/render_options.h"

namespace coppice::detail::render {

/// Where a pass looks from. Shaders work in "relative" space: the world, with the eye at its
/// origin.
struct Viewpoint {
  Mat4 worldFromCamera{1};
  Mat4 clipFromCamera{1};  ///< With depth from 1 at the near plane to 0 at the far one.
  Size size{};
  double pixelRatio = 1;
  /// Spheres around the eye that clip as well as the planes do. Each is 0 if there is none.
  double nearDistance = 0;
  double farDistance = 0;

  Vec3 eye() const { return worldFromCamera[3]; }
  Vec3 forward() const { return -Vec3(worldFromCamera[2]); }
  bool perspective() const { return clipFromCamera[3][3] == 0; }
  /// In the world; at a depth of 1, for a perspective view.
  double pixelSize() const { return 2 / (clipFromCamera[1][1] * size.height); }
  Mat4 clipFromRelative() const {
    return clipFromCamera * Mat4(glm::transpose(Mat3(worldFromCamera)));
  }

  /// The point in the camera's space at this depth behind one of the picture's four corners.
  Vec3 cornerAt(int corner, double depth) const;
  /// The planes of the picture's edges, in relative space. Their normals point inwards, and are of
  /// any length.
  std::array<Vec4, 4> sides() const;
};

/// Replaces the depth of an OpenGL projection with reversed depth, which together with a float
/// buffer is about as precise far away as nearby (Reed, "Depth Precision Visualized", 2015).
Mat4 withReversedDepth(Mat4 clipFromCamera, double nearClip, double farClip);

Viewpoint viewpointOf(const View& view, Size size, double pixelRatio);

/// The picture's size in the pixels that widths, labels and HUDs are given in.
Size layoutSize(const RenderOptions& options);

/// For positions in the pixels of a picture of `layoutSize`, from its bottom left corner.
Viewpoint hudViewpoint(Size layoutSize, Size size, double pixelRatio);

/// `CpView` in `view.glsl`.
struct ViewBlock {
  ViewBlock(const Viewpoint& viewpoint, bool clipControl);

  glm::mat4 clipFromRelative;
  Vec3f eyeHigh;
  float pixelRatio;
  Vec3f eyeLow;
  float pixelSize;
  Vec3f forward;
  float perspective;
  Vec4f viewport;  ///< And then `nearDistance` and `farDistance`.
};

}  // namespace coppice::detail::render
