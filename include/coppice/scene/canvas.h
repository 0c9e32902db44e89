#pragma once

#include <memory>
#include <string_view>

#include "coppice/geometry/line_data.h"
#include "coppice/scene/label.h"
#include "coppice/scene/material.h"
#include "coppice/scene/mesh.h"

namespace coppice {

namespace detail {
class Drawings;
}

/// What `Behaviour::draw` adds to. Things are given in the node's own space, show at each of its
/// placements, and last until the next frame. They are in the colour picture only: not in picks,
/// bounds, shadows, depth or ids. What is the same as in the last frame is not uploaded again.
class Canvas {
 public:
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas() = default;

  void mesh(const std::shared_ptr<Mesh>& mesh, const std::shared_ptr<Material>& material = nullptr,
            const Mat4& nodeFromMesh = Mat4(1));

  /// Widths are in pixels.
  void line(const Vec3& from, const Vec3& to, const Rgba& color = Rgba(1), float width = 1);
  /// `color` multiplies the lines' own.
  void lines(const LineData& lines, const Rgba& color = Rgba(1), float width = 1);

  void text(std::string_view text, const Vec3& position = Vec3(0), const LabelStyle& style = {});

  /// Any shape, line set, point set, text or sprite. It need not be in the scene.
  void drawable(const std::shared_ptr<Drawable>& drawable, const Mat4& nodeFromDrawable = Mat4(1));

 private:
  friend class detail::Drawings;
  explicit Canvas(detail::Drawings& drawings) : drawings_(&drawings) {}

  detail::Drawings* drawings_;
};

}  // namespace coppice
