#pragma once

#include <functional>
#include <memory>

#include "coppice/geometry/primitives.h"
#include "coppice/render/renderer.h"
#include "coppice/scene/light.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/transform.h"

#include "support/expect.h"

namespace coppice::test {

inline const Color black(0);
inline const Color white(1);
inline const Color red(1, 0, 0);
inline const Color green(0, 1, 0);
inline const Color blue(0, 0, 1);

/// From (0, 0, 5) down −Z. The orthographic one shows −1 to 1.
View frontView(Projection projection = Projection::Orthographic);

/// 64 × 64 pixels of `frontView` over black, with one sample.
RenderOptions plainOptions();

/// A square that faces +Z.
MeshData quadMesh(double side = 2);

std::shared_ptr<UnlitMaterial> unlit(const Color& color, float alpha = 1);

ImageData rgbaImage(Size size, Array<std::uint8_t> bytes);

/// A scene and a renderer, with `plainOptions`.
class Stage : public testing::Test {
 protected:
  /// Adds a shape below a transform of its own, to the root or to `parent`.
  std::shared_ptr<Transform> place(const MeshData& mesh, std::shared_ptr<Material> material,
                                   const Vec3& position = Vec3(0), Group* parent = nullptr);

  template <class T>
  std::shared_ptr<T> addAt(const Vec3& position) {
    return scene_.root().add<Transform>(Trs{.translation = position})->add<T>();
  }

  bool onOpenGl() const { return !renderer_.device().version.empty(); }

  Picture render() { return renderer_.render(scene_, options_); }

  /// Where the ray through a pixel meets the plane z = 0.
  Vec3 pointAt(int x, int y) const;

  /// Compares a grid of pixels with a linear colour worked out for each `pointAt`.
  testing::AssertionResult follows(const std::function<Vec3(const Vec3&)>& formula);

  Scene scene_;
  Renderer renderer_;
  RenderOptions options_ = plainOptions();
};

/// RGBA, from 0 to 255.
glm::ivec4 bytesAt(const Picture& picture, int x, int y);
Color linearAt(const Picture& picture, int x, int y);

/// Whether a pixel is within `levels` of the sRGB value of a linear colour, before rounding.
testing::AssertionResult shows(const Picture& picture, int x, int y, const Color& linear,
                               double levels = 1);

/// The greatest difference between two pictures' bytes.
int levelsBetween(const Picture& left, const Picture& right);

/// The sum of one linear channel: the area of a shape of that pure colour over black.
double areaOf(const Picture& picture, int channel = 0);

/// Around the pixels whose channel is above 0, with z = 0.
Box inkOf(const Picture& picture, int channel = 0);

}  // namespace coppice::test
