// The rasteriser and OpenGL are each other's oracle.
#ifdef COPPICE_WITH_OPENGL

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "render/random_world.h"
#include "render/stage.h"

namespace coppice::test {
namespace {

/// Whether a neighbour shows another object, or another part of the same one.
bool isAtAnEdge(const Picture& picture, int x, int y) {
  const float depth = picture.depth.pixel(x, y).r;
  for (int row = std::max(y - 1, 0); row <= std::min(y + 1, picture.size.height - 1); ++row) {
    for (int column = std::max(x - 1, 0); column <= std::min(x + 1, picture.size.width - 1);
         ++column) {
      if (picture.idAt(column, row) != picture.idAt(x, y)) return true;
      if (std::abs(picture.depth.pixel(column, row).r - depth) > 0.02F * depth) return true;
    }
  }
  return false;
}

/// How much depth changes to the next row and column, on the same object. Snapping its vertices in
/// another way moves it by up to 1/256 of that.
float slopeAt(const Picture& picture, int x, int y) {
  const auto step = [&](int column, int row) {
    const bool outside =
        column < 0 || row < 0 || column == picture.size.width || row == picture.size.height;
    if (outside || picture.idAt(column, row) != picture.idAt(x, y)) return 0.0F;
    return std::abs(picture.depth.pixel(column, row).r - picture.depth.pixel(x, y).r);
  };
  return std::max(step(x + 1, y), step(x - 1, y)) + std::max(step(x, y + 1), step(x, y - 1));
}

struct Differences {
  Differences(const Picture& ours, const Picture& theirs) {
    for (int y = 0; y < ours.size.height; ++y) {
      for (int x = 0; x < ours.size.width; ++x) add(ours, theirs, x, y);
    }
  }

  void add(const Picture& ours, const Picture& theirs, int x, int y) {
    ++pixels;
    const glm::ivec4 apart = glm::abs(bytesAt(ours, x, y) - bytesAt(theirs, x, y));
    const int most = std::max({apart.r, apart.g, apart.b, apart.a});
    levels += most;
    colors += most > 8 ? 1 : 0;

    const float depth = theirs.depth.pixel(x, y).r;
    if (ours.idAt(x, y) != theirs.idAt(x, y) ||
        std::abs(ours.depth.pixel(x, y).r - depth) > 1e-4F * depth + 4e-3F * slopeAt(ours, x, y)) {
      ++(isAtAnEdge(ours, x, y) || isAtAnEdge(theirs, x, y) ? atEdges : inside);
    } else if (glm::distance(ours.normals.pixel(x, y), theirs.normals.pixel(x, y)) > 0.05F) {
      ++normals;
    }
  }

  double pixels = 0;
  double levels = 0;
  int colors = 0;
  int atEdges = 0;
  int inside = 0;
  int normals = 0;
};

class BothBackEnds : public testing::TestWithParam<unsigned> {};

TEST_P(BothBackEnds, AgreeOnARandomScene) {
  Scene scene;
  const RenderOptions options = fillAtRandom(scene, GetParam());
  const Picture ours = Renderer("cpu").render(scene, options);
  Renderer openGl("opengl");
  const Picture theirs = openGl.render(scene, options);
  EXPECT_GT(ours.paths.size(), 15);

  const Differences found(ours, theirs);
  RecordProperty(
      "differences",
      fmt::format("{} inside, {} at edges, {} normals, {} colours, mean {:.3f}", found.inside,
                  found.atEdges, found.normals, found.colors, found.levels / found.pixels));
  EXPECT_EQ(found.inside, 0);
  EXPECT_LT(found.atEdges / found.pixels, 0.001);
  // A GPU filters normal maps anisotropically.
  EXPECT_LT(found.normals / found.pixels, openGl.device().software ? 0.002 : 0.005);
  EXPECT_LT(found.levels / found.pixels, 0.25);
  EXPECT_LT(found.colors / found.pixels, 0.003);
}

INSTANTIATE_TEST_SUITE_P(Seeds, BothBackEnds, testing::Range(1U, 13U));

}  // namespace
}  // namespace coppice::test

#endif
