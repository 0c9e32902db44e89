#include <algorithm>
#include <cmath>

#include "coppice/scene/lod.h"

#include "render/light/panorama.h"
#include "render/stage.h"

namespace coppice::test {
namespace {

class ManyViews : public Stage {
 protected:
  ManyViews() {
    place(planeMesh({.size = {4, 4}}), make<PbrMaterial>(white));
    place(boxMesh(Vec3(0.6)), make<PbrMaterial>(red), {0, 0.5, 0})->setFixedId(7);
    place(sphereMesh({0.3, 12, 6}), unlit(blue, 0.5), {0.8, 0.3, 0});
    for (int index = 0; index < 6; ++index) {
      views_.push_back({lookAt({3 * std::cos(index), 2, 3 * std::sin(index)}, Vec3(0))});
    }
    options_ = {.size = {61, 47}, .outputs = {true, true, true, true}};
  }

  /// Expects each picture's data to be that of its view alone, and gives the greatest mean
  /// difference of the colours, in levels.
  double compareWithEachAlone(const Pictures& many) {
    double most = 0;
    for (std::size_t index = 0; index < views_.size(); ++index) {
      options_.view = views_[index];
      const Picture one = render();
      const auto partOf = [&](const auto& stack) {
        const std::size_t each = stack.size() / views_.size();
        return std::span(stack).subspan(index * each, each);
      };
      EXPECT_TRUE(std::ranges::equal(partOf(many.depth), one.depth.floats())) << index;
      EXPECT_TRUE(std::ranges::equal(partOf(many.normals), one.normals.floats())) << index;
      EXPECT_TRUE(std::ranges::equal(partOf(many.ids), one.ids)) << index;
      for (const auto& [id, path] : one.paths) EXPECT_EQ(many.paths.at(id), path);
      double sum = 0;
      for (std::size_t byte = 0; byte < one.color.bytes().size(); ++byte) {
        sum += std::abs(partOf(many.color)[byte] - one.color.bytes()[byte]);
      }
      most = std::max(most, sum / static_cast<double>(one.color.bytes().size()));
    }
    return most;
  }

  std::vector<View> views_;
};

TEST_F(ManyViews, AreThoseOfEachViewAlone) {
  options_.shadows = false;
  views_[2].lens = {.projection = Projection::Orthographic, .height = 3};
  views_[3].layers = 2;
  views_[4].worldFromCamera = lookAt({0, 1, 0}, {1, 9, 0});  // It sees nothing.
  const Pictures many = renderer_.renderMany(scene_, views_, options_);
  EXPECT_EQ(many.views, views_);
  EXPECT_EQ(many.paths.size(), 3);
  EXPECT_EQ(compareWithEachAlone(many), 0);
}

TEST_F(ManyViews, ShareOneShadowMap) {
  options_.outputs = {};
  options_.shadows = false;
  const Pictures without = renderer_.renderMany(scene_, views_, options_);
  options_.shadows = true;
  const Pictures with = renderer_.renderMany(scene_, views_, options_);
  EXPECT_GT(with.stats.triangles, without.stats.triangles);
  EXPECT_LE(with.stats.triangles - without.stats.triangles,
            2 + 12 + sphereMesh({0.3, 12, 6}).triangles.size());
  EXPECT_NE(with.color, without.color);

  options_.outputs = {true, true, true, true};
  EXPECT_LT(compareWithEachAlone(renderer_.renderMany(scene_, views_, options_)), 0.1);
}

TEST_F(ManyViews, ShareCascadesOverAWideFloor) {
  place(planeMesh({.size = {400, 400}}), make<PbrMaterial>(white), {0, -0.01, 0});
  for (View& view : views_) view.worldFromCamera = lookAt(Vec3(view.worldFromCamera[3]), {0, 1, 0});
  options_.shadows = false;
  const std::uint64_t without = renderer_.renderMany(scene_, views_, options_).stats.triangles;
  options_.shadows = true;
  const Pictures many = renderer_.renderMany(scene_, views_, options_);
  EXPECT_LE(many.stats.triangles - without, 4 * (16 + sphereMesh({0.3, 12, 6}).triangles.size()));
  EXPECT_LT(compareWithEachAlone(many), 0.3);
}

TEST_F(ManyViews, FarApartKeepTheirOwnSharpShadows) {
  const Vec3 far(3000, 0, 0);
  place(planeMesh({.size = {4, 4}}), make<PbrMaterial>(white), far);
  place(boxMesh(Vec3(0.6)), make<PbrMaterial>(green), far + Vec3(0, 0.5, 0));
  views_[1].worldFromCamera[3] += Vec4(far, 0);
  EXPECT_EQ(compareWithEachAlone(renderer_.renderMany(scene_, views_, options_)), 0);
}

TEST_F(ManyViews, ChooseTheirOwnLevelsOfDetail) {
  const auto levels = scene_.root().add<Transform>(Trs{.translation = {-0.8, 0.6, 0}})->add<Lod>();
  levels->setHysteresis(0);
  levels->addLevel(make<Shape>(sphereMesh({0.5, 12, 6})), 20);
  levels->addLevel(make<Shape>(boxMesh()));
  views_[5].worldFromCamera = lookAt({0, 9, 9}, Vec3(0));
  for (const bool shadows : {false, true}) {
    options_.shadows = shadows;
    const Pictures many = renderer_.renderMany(scene_, views_, options_);
    EXPECT_EQ(many.paths.size(), 5);
    EXPECT_EQ(compareWithEachAlone(many), 0);
  }
}

TEST_F(ManyViews, GoIntoTheCallersMemory) {
  const Pictures own = renderer_.renderMany(scene_, views_, options_);
  std::vector<float> depth(own.depth.size(), -1);
  const Pictures rest = renderer_.renderMany(scene_, views_, options_, {.depth = depth});
  EXPECT_TRUE(std::ranges::equal(depth, own.depth));
  EXPECT_TRUE(rest.depth.empty());
  EXPECT_EQ(rest.color, own.color);

  const auto into = [&](const PixelBuffers& buffers) {
    return [this, buffers] { renderer_.renderMany(scene_, views_, options_, buffers); };
  };
  EXPECT_THAT(into({.normals = depth}), throwsWith("normals", "17202", "51606"));
  options_.outputs.depth = false;
  EXPECT_THAT(into({.depth = depth}), throwsWith("outputs.depth"));
  views_[3].lens.nearClip = -1;
  EXPECT_THAT(into({}), throwsWith("view 3"));
  EXPECT_TRUE(renderer_.renderMany(scene_, {}, options_).color.empty());
}

TEST_F(ManyViews, LaterPicturesLeaveThoseThatAreKeptAlone) {
  std::vector<Picture> kept;
  std::vector<std::vector<float>> copies;
  for (const View& view : views_) {
    options_.view = view;
    const Array<float>& depths = kept.emplace_back(render()).depth.floats();
    copies.emplace_back(depths.begin(), depths.end());
    render();
  }
  for (std::size_t index = 0; index < kept.size(); ++index) {
    EXPECT_TRUE(std::ranges::equal(kept[index].depth.floats(), copies[index]));
  }
  EXPECT_NE(copies[0], copies[1]);
}

TEST(Panoramas, AreFoundAgainByTheirPixelsUntilManyOthersHaveCome) {
  const auto image = [](std::size_t level) {
    return ImageData({2, 1}, 1, Array<float>{static_cast<float>(level), 1});
  };
  detail::render::PanoramaCache cache;
  const auto first = cache.get(image(0));
  for (std::size_t other = 1; other < 4; ++other) EXPECT_NE(cache.get(image(other)), first);
  EXPECT_EQ(cache.get(image(0)), first);
  for (std::size_t other = 1; other <= detail::render::PanoramaCache::capacity; ++other)
    cache.get(image(other));
  EXPECT_NE(cache.get(image(0)), first);
}

}  // namespace
}  // namespace coppice::test
