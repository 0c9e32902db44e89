#include "render/stage.h"

#include <algorithm>
#include <cmath>

namespace coppice::test {

View frontView(Projection projection) {
  return {.worldFromCamera = lookAt({0, 0, 5}, {0, 0, 0}), .lens = {.projection = projection}};
}

RenderOptions plainOptions() {
  return {.size = {64, 64}, .view = frontView(), .samples = 1, .background = Rgba(0, 0, 0, 1)};
}

MeshData quadMesh(double side) { return planeMesh({.size = Vec2(side), .facing = Axis::Z}); }

std::shared_ptr<UnlitMaterial> unlit(const Color& color, float alpha) {
  auto material = make<UnlitMaterial>(Rgba(color, alpha));
  if (alpha < 1) material->setAlphaMode(AlphaMode::Blend);
  return material;
}

ImageData rgbaImage(Size size, Array<std::uint8_t> bytes) { return {size, 4, std::move(bytes)}; }

std::shared_ptr<Transform> Stage::place(const MeshData& mesh, std::shared_ptr<Material> material,
                                        const Vec3& position, Group* parent) {
  auto node = (parent != nullptr ? *parent : scene_.root()).add<Transform>();
  node->setTranslation(position);
  node->add<Shape>(mesh, std::move(material));
  return node;
}

Vec3 Stage::pointAt(int x, int y) const {
  const Ray ray = options_.view->rayThrough({x, y}, options_.size);
  return ray.origin - ray.direction * (ray.origin.z / ray.direction.z);
}

testing::AssertionResult Stage::follows(const std::function<Vec3(const Vec3&)>& formula) {
  const Picture picture = render();
  for (int y = 1; y < picture.size.height; y += 3) {
    for (int x = 1; x < picture.size.width; x += 3) {
      // Half a level for rounding, half for dithering, and a little for single precision.
      auto result = shows(picture, x, y, Color(formula(pointAt(x, y))), 1.1);
      if (!result) return result;
    }
  }
  return testing::AssertionSuccess();
}

glm::ivec4 bytesAt(const Picture& picture, int x, int y) {
  return glm::round(picture.color.pixel(x, y) * 255.0F);
}

Color linearAt(const Picture& picture, int x, int y) {
  const Vec4f pixel = picture.color.pixel(x, y);
  return {linearFromSrgb(pixel.r), linearFromSrgb(pixel.g), linearFromSrgb(pixel.b)};
}

testing::AssertionResult shows(const Picture& picture, int x, int y, const Color& linear,
                               double levels) {
  Vec3 expected(0);
  for (int channel = 0; channel < 3; ++channel) {
    expected[channel] = 255 * srgbFromLinear(std::clamp(linear[channel], 0.0F, 1.0F));
  }
  return isNear(Vec3(bytesAt(picture, x, y)), expected, levels) << " at " << x << ", " << y;
}

int levelsBetween(const Picture& left, const Picture& right) {
  const auto& ours = left.color.bytes();
  const auto& theirs = right.color.bytes();
  if (ours.empty() || ours.size() != theirs.size()) return 256;
  int most = 0;
  for (std::size_t index = 0; index < ours.size(); ++index) {
    most = std::max(most, std::abs(ours[index] - theirs[index]));
  }
  return most;
}

double areaOf(const Picture& picture, int channel) {
  double sum = 0;
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) sum += linearAt(picture, x, y)[channel];
  }
  return sum;
}

Box inkOf(const Picture& picture, int channel) {
  Box box;
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) {
      if (bytesAt(picture, x, y)[channel] > 0) box.extend(Vec3(x, y, 0));
    }
  }
  return box;
}

}  // namespace coppice::test
