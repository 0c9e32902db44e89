#include "render/stage.h"

namespace coppice::test {
namespace {

/// In even white light, over a white background.
class ScreenEffects : public Stage {
 protected:
  ScreenEffects() {
    options_.size = {160, 160};
    options_.background = Rgba(1);
    options_.environment.image = ImageData({1, 1}, 3, Array<float>{1, 1, 1});
  }

  void look(const Vec3& eye, const Vec3& target, Projection projection = Projection::Perspective,
            const Vec3& up = {0, 1, 0}) {
    options_.view = View{lookAt(eye, target, up), {.projection = projection}};
  }

  Color seenAt(const Picture& picture, const Vec3& point) const {
    const Mat4 clip = picture.view.lens.clipFromCamera(options_.size);
    const Vec4 place = clip * glm::inverse(picture.view.worldFromCamera) * Vec4(point, 1);
    const Vec2 pixel = (Vec2(place.x, -place.y) / place.w + 1.0) * 80.0;
    return linearAt(picture, static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  }

  static MeshData floor(double side) { return planeMesh({.size = Vec2(side), .facing = Axis::Y}); }
  static std::shared_ptr<Material> matt() { return make<PhongMaterial>(white); }

  /// It neither bends nor reflects light.
  static std::shared_ptr<Material> clearGlass(const Color& tint = white) {
    return make<PbrMaterial>(PbrFactors{
        .baseColor = {tint, 1}, .metallic = 0, .roughness = 0, .ior = 1, .transmission = 1});
  }
};

constexpr std::array projections{Projection::Perspective, Projection::Orthographic};

TEST_F(ScreenEffects, OcclusionHalvesTheSkyAtTheFootOfAWallAndEndsWithItsRadius) {
  place(floor(8), matt());
  place(quadMesh(8), matt());
  options_.effects = {.ambientOcclusion = true, .occlusionRadius = 0.5F};
  for (const Projection projection : projections) {
    look({0, 2, 2}, {0, 0, 0}, projection);
    const Picture picture = render();
    EXPECT_NEAR(seenAt(picture, {0, 0, 0.04}).g, 0.55, 0.1);
    EXPECT_NEAR(seenAt(picture, {0, 0.04, 0}).g, 0.55, 0.1);
    EXPECT_GT(seenAt(picture, {0, 0, 0.4}).g, seenAt(picture, {0, 0, 0.15}).g + 0.1);
    EXPECT_NEAR(seenAt(picture, {0, 0, 0.9}).g, 1, 0.01);
  }
}

TEST_F(ScreenEffects, OcclusionLeavesPlanesBallsAndDirectLightAlone) {
  place(floor(1000), make<PhongMaterial>(Color(0.5)));
  const auto change = [&] {
    options_.effects.ambientOcclusion = false;
    const Picture plain = render();
    options_.effects.ambientOcclusion = true;
    return levelsBetween(plain, render());
  };
  look({0.3, 1, 4}, {0, 0.5, 0});
  EXPECT_LE(change(), 1);
  place(sphereMesh({.radius = 0.3}), make<PhongMaterial>(Color(0.5)), {0, 1.2, 1});
  EXPECT_LE(change(), 2) << "what is far behind an edge is not shaded by it";
  place(boxMesh(), matt());
  EXPECT_GT(change(), 15);
  scene_.root().add<DirectionalLight>()->setDirection({-1, -2, -1});
  EXPECT_EQ(change(), 0);
}

TEST_F(ScreenEffects, TheGroundLosesTheSkyThatADiscHides) {
  // On its axis, a disc hides r² / (r² + h²) of the light. The ground keeps a tenth of that.
  options_.effects.ground = true;
  place(cylinderMesh({.radius = 1, .height = 0.01}), matt(), {0, 0.5, 0});
  for (const Projection projection : projections) {
    look({0, 1, 5}, {0, 0, 0}, projection);
    EXPECT_NEAR(seenAt(render(), {0, 0, 0}).g, 1 - 0.9 / 1.25, 0.06);
  }
  look({0, 3, 9}, {0, 0, 0});
  EXPECT_EQ(seenAt(render(), {3, 0, 0}), white);
  options_.background = Rgba(0);
  look({0, 1, 5}, {0, 0, 0});
  EXPECT_NEAR(bytesAt(render(), 80, 80).a / 255.0, 0.9 / 1.25, 0.06);
  look({0, -1, 5}, {0, 0, 0});
  EXPECT_EQ(bytesAt(render(), 80, 80).a, 0) << "from below there is no ground";
}

TEST_F(ScreenEffects, TheGroundCatchesTheSunsShadowWhereverTheSceneStands) {
  options_.environment.intensity = 0;
  options_.effects.ground = true;
  options_.outputs.ids = true;
  const auto pillar = place(boxMesh(), matt());
  const auto sun = scene_.root().add<DirectionalLight>();
  for (const Axis axis : {Axis::Y, Axis::Z}) {
    for (const Vec3& foot : {Vec3(0), Vec3(1e6, -3e6, 2e6)}) {
      const Vec3 up = Mat3(1)[static_cast<int>(axis)];
      const Vec3 east(1, 0, 0);
      const Vec3 away = glm::normalize(2.0 * east + glm::cross(up, east));
      scene_.setUpAxis(axis);
      pillar->setScale(0.6 + 1.4 * up);
      pillar->setTranslation(foot + up);
      sun->setDirection(away - up);
      look(foot + 8.0 * up, foot, Projection::Perspective, east);
      const Picture picture = render();
      EXPECT_NEAR(seenAt(picture, foot + 1.3 * away).g, 0.1, 0.05);
      EXPECT_EQ(seenAt(picture, foot + 2.9 * away), white);
      EXPECT_EQ(seenAt(picture, foot - 1.3 * away), white);
      EXPECT_EQ(seenAt(picture, foot + 1.3 * glm::reflect(away, glm::cross(up, east))), white);
      EXPECT_EQ(picture.paths.size(), 1U) << "the ground is not a surface";
    }
  }
}

/// The pixels that are unlike the same one, and its eight neighbours at `reach`, in `expected`.
int colorsMissed(const Picture& picture, const Picture& expected, int reach) {
  int missed = 0;
  for (int y = reach; y < picture.size.height - reach; ++y) {
    for (int x = reach; x < picture.size.width - reach; ++x) {
      const Color own = linearAt(picture, x, y);
      bool found = false;
      for (int near = 0; near < 9 && !found; ++near) {
        const Color other =
            linearAt(expected, x + (near % 3 - 1) * reach, y + (near / 3 - 1) * reach);
        found = glm::distance(own, other) < 0.75F;
      }
      missed += found ? 0 : 1;
    }
  }
  return missed;
}

TEST_F(ScreenEffects, AMirrorShowsWhatATurnedCopyBelowItWould) {
  const auto add = [&](double side) {
    return std::array{place(quadMesh(0.6), unlit(red), {-0.4, side * 0.35, 0}),
                      place(quadMesh(0.4), unlit(blue), {0.4, side * 0.5, -0.3})};
  };
  add(1);
  for (const Projection projection : projections) {
    look({0.5, 0.9, 3}, {0, 0, 0}, projection);
    const auto copies = add(-1);
    const Picture expected = render();
    for (const auto& copy : copies) copy->detach();
    const auto mirror = place(floor(12), make<PbrMaterial>(PbrFactors{.roughness = 0}));
    options_.effects.reflections = false;
    const Picture plain = render();
    options_.effects.reflections = true;
    const Picture picture = render();
    mirror->detach();

    // A surface is taken to have a thickness, which widens its image by a few pixels.
    EXPECT_GT(colorsMissed(plain, expected, 4), 700);
    EXPECT_EQ(colorsMissed(picture, expected, 4), 0);
  }
}

TEST_F(ScreenEffects, BloomSpreadsOnlyWhatIsBrighterThanWhite) {
  options_.background = Rgba(0, 0, 0, 1);
  const auto lamp = unlit(red);
  place(quadMesh(0.1), lamp);
  const Picture plain = render();
  options_.effects.bloom = 1;
  EXPECT_EQ(levelsBetween(plain, render()), 0);

  // The glow holds 0.4 of the light above white. A part of it lies on the lamp, or off the picture.
  lamp->setColor({3, 0, 0, 1});
  const Picture picture = render();
  const double added = (areaOf(picture) - areaOf(plain)) / (0.4 * 2 * areaOf(plain));
  EXPECT_GT(added, 0.5);
  EXPECT_LT(added, 1);
  EXPECT_EQ(areaOf(picture, 1), 0);
  for (int away = 5; away < 25; away += 5) {
    const int level = bytesAt(picture, 80 + away, 80).r;
    EXPECT_GT(level, bytesAt(picture, 85 + away, 80).r);
    EXPECT_NEAR(level, bytesAt(picture, 80, 79 - away).r, 2);
  }
}

TEST_F(ScreenEffects, GlassShowsWhatIsBehindItAndTheBackgroundWhateverTheExposure) {
  options_.background = Rgba(0.2, 0.4, 0.6, 1);
  options_.exposure = 0.01F;
  place(quadMesh(0.5), unlit(Color(80, 20, 0)), {-0.5, 0, -1});
  place(quadMesh(), clearGlass({1, 0.5, 1}));
  const Picture picture = render();
  EXPECT_TRUE(shows(picture, 40, 80, {0.8, 0.1, 0}, 1.5));
  EXPECT_TRUE(shows(picture, 120, 80, {0.2, 0.2, 0.6}, 1.5));
}

TEST_F(ScreenEffects, ClearGlassChangesNothingAmongBlendedSurfacesAndSmoothEdges) {
  options_.samples = 4;
  options_.size = {131, 67};
  place(sphereMesh({.radius = 0.4}), unlit(green), {0, 0, -2});
  place(quadMesh(0.8), unlit(red, 0.5), {-0.3, 0, -1});
  place(quadMesh(0.8), unlit(blue, 0.5), {0.3, 0.9, 1});
  const Picture plain = render();
  place(quadMesh(9), clearGlass());
  EXPECT_LE(levelsBetween(plain, render()), 3);
}

TEST_F(ScreenEffects, ClearGlassAddsNoFogOrHaze) {
  place(quadMesh(), unlit(Color(0.02F)), {0, 0, -1});
  look({0, 0, 5}, Vec3(0));
  const auto change = [&] {
    const Picture plain = render();
    const auto pane = place(quadMesh(1), clearGlass());
    const Picture glazed = render();
    pane->detach();
    EXPECT_GT(bytesAt(plain, 80, 80).b, 100);
    return levelsBetween(plain, glazed);
  };
  options_.environment = {.sky = SkyData{.hazeDistance = 20}};
  EXPECT_LE(change(), 2);
  scene_.root().add<Fog>(Color(0.9F), 20.0F);
  EXPECT_LE(change(), 2);
}

TEST_F(ScreenEffects, ALensDoesNotMagnifyWhatIsBeforeIt) {
  const PbrFactors lens{.metallic = 0, .roughness = 0, .transmission = 1, .thickness = 2};
  place(sphereMesh({.radius = 1}), make<PbrMaterial>(lens));
  place(quadMesh(0.3), unlit(red), {0, 0, 1.5});
  look({0, 0, 5}, Vec3(0));
  const Picture picture = render();
  for (int x = 94; x < 116; ++x) EXPECT_GT(linearAt(picture, x, 80).g, 0.9) << x;
}

TEST_F(ScreenEffects, OnlyWhatCastsAShadowPlacesTheGround) {
  options_.effects.ground = true;
  place(boxMesh(), matt(), {0, 0.5, 0});
  look({0, 2, 5}, Vec3(0));
  options_.view->layers = 1;
  const Picture plain = render();
  place(boxMesh(), matt(), {0, -3, 0})->setLayers(2);
  scene_.root()
      .add<Overlay>()
      ->add<Transform>(Trs{.translation = {0, -30, 0}})
      ->add<Shape>(boxMesh());
  scene_.root().add<LineSet>(LineData{{{-99, -9, 9}, {99, -9, 9}}, {{0, 1}}});
  EXPECT_LE(levelsBetween(plain, render()), 1);
}

/// Something for each effect to work on.
class AllEffects : public ScreenEffects {
 protected:
  AllEffects() {
    options_ = {.size = {200, 130}, .view = View{lookAt({1, 1.5, 4}, {0, 0.3, 0})}};
    options_.effects = {.ambientOcclusion = true, .ground = true, .reflections = true, .bloom = 1};
    place(boxMesh({2.5, 0.2, 2}), make<PbrMaterial>(Color(0.3F), 0.1F), {0, 0.1, 0});
    place(boxMesh({0.5, 1, 0.5}), make<PhongMaterial>(green), {-0.6, 0.7, 0});
    place(sphereMesh({.radius = 0.15}), unlit(Color(9, 5, 1)), {0.1, 0.6, -0.5});
    place(sphereMesh({.radius = 0.35}),
          make<PbrMaterial>(
              PbrFactors{.metallic = 0, .roughness = 0.3F, .transmission = 1, .thickness = 0.5F}),
          {0.5, 0.55, 0.3});
  }
};

TEST_F(AllEffects, AreTheSameFromManyCamerasAsFromEach) {
  options_.shadows = false;
  const std::array views{*options_.view, View{lookAt({-3, 2, 1}, {0, 0, 0})}};
  const Pictures all = renderer_.renderMany(scene_, views, options_);
  for (std::size_t index = 0; index < views.size(); ++index) {
    options_.view = views[index];
    const Array<std::uint8_t> own = render().color.bytes();
    EXPECT_TRUE(std::equal(own.begin(), own.end(), all.color.begin() + index * own.size()));
  }
}

TEST_F(AllEffects, LeaveTheOtherOutputsAloneAndSuitAnySize) {
  options_.outputs = {.depth = true, .normals = true, .ids = true};
  const EffectOptions effects = options_.effects;
  for (const Size size : {Size{1, 1}, Size{2, 7}, Size{129, 3}, Size{200, 130}}) {
    options_.size = size;
    options_.effects = effects;
    const Picture picture = render();
    options_.effects = {};
    const Picture plain = render();
    EXPECT_EQ(picture.depth, plain.depth);
    EXPECT_EQ(picture.normals, plain.normals);
    EXPECT_EQ(picture.ids, plain.ids);
  }
}

#ifdef COPPICE_WITH_OPENGL
TEST_F(AllEffects, AreAlikeOnBothBackEnds) {
  const Array<std::uint8_t> ours = Renderer("cpu").render(scene_, options_).color.bytes();
  const Array<std::uint8_t> theirs = Renderer("opengl").render(scene_, options_).color.bytes();
  double sum = 0;
  double far = 0;
  for (std::size_t index = 0; index < ours.size(); ++index) {
    sum += std::abs(ours[index] - theirs[index]);
    far += std::abs(ours[index] - theirs[index]) > 8 ? 1 : 0;
  }
  EXPECT_LT(sum / static_cast<double>(ours.size()), 0.25);
  EXPECT_LT(far / static_cast<double>(ours.size()), 0.003);
}
#endif

}  // namespace
}  // namespace coppice::test
