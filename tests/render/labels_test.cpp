// The oracle for a silhouette is a whole picture of that object alone.

#include "coppice/scene/bounds.h"
#include "coppice/scene/calibration.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/overlay.h"
#include "coppice/scene/search.h"

#include "render/random_world.h"
#include "render/stage.h"
#include "support/levelled_arm.h"
#include "support/rigged_sheet.h"

namespace coppice::test {
namespace {

class Labelling : public Stage {
 protected:
  Labelling() { options_.outputs = {.color = false, .ids = true, .labels = true}; }

  std::shared_ptr<Transform> object(std::uint32_t classId, const MeshData& mesh,
                                    const Vec3& position, Group* parent = nullptr) {
    const auto node = place(mesh, nullptr, position, parent);
    node->setClassId(classId);
    return node;
  }

  Labels labels() { return render().labels.value(); }
};

/// The nearest placement with a class at or above a path.
Path objectAbove(Path path) {
  while (!path.empty() && path.node()->classId() == 0) path = path.parent();
  return path;
}

template <class Test>
std::vector<std::uint8_t> bytesWhere(const Array<std::uint32_t>& numbers, const Test& test) {
  std::vector<std::uint8_t> bytes;
  for (const std::uint32_t number : numbers) bytes.push_back(test(number) ? 255 : 0);
  return bytes;
}

TEST_F(Labelling, AHalfHiddenSquareHasTheAreasAndBoxesOfItsGeometry) {
  const auto back = object(7, quadMesh(1), {0, 0, 0});
  object(9, quadMesh(1), {0.5, 0, 1});
  object(7, quadMesh(0.25), {0.5, 0, -1});
  object(3, quadMesh(1), {5, 0, 0});
  const Labels found = labels();
  ASSERT_EQ(found.objects.size(), 3);
  const ObjectLabel& half = found.objects[0];
  EXPECT_EQ(half.path, Path(back));
  EXPECT_EQ(half.amodal.box(), (PixelBox{16, 16, 32, 32}));
  EXPECT_EQ(half.visible.box(), (PixelBox{16, 16, 16, 32}));
  EXPECT_EQ(half.visibleFraction(), 0.5);
  EXPECT_EQ(half.truncation(), 0);
  EXPECT_EQ(found.objects[1].visibleFraction(), 1);
  EXPECT_EQ(found.objects[2].amodal.area(), 64);
  EXPECT_TRUE(found.objects[2].visible.box().empty());
  EXPECT_EQ(found.classes[32 * 64 + 20], 7);
  EXPECT_EQ(found.classes[32 * 64 + 40], 9);
  EXPECT_EQ(found.instances[32 * 64 + 40], 2);
  EXPECT_EQ(found.classes[0] + found.instances[0] + found.links[32 * 64 + 40], 0);
}

TEST_F(Labelling, ASilhouetteGoesOnBeyondTheEdgesWithPartsThatAreCulled) {
  options_.size = {201, 67};
  options_.view->lens.height = 67.0 / 32;
  const Vec2 corner(-201.0 / 64, 67.0 / 64);
  const auto node = object(1, quadMesh(1), {corner, 0});
  place(quadMesh(0.5), nullptr, {-2, 0, 0}, node.get());
  object(2, quadMesh(0.5), {-3, 0, 0}, node.get());
  const ObjectLabel label = labels().objects.at(0);
  EXPECT_EQ(label.amodal.box(), (PixelBox{0, 0, 16, 16}));
  EXPECT_EQ(label.silhouetteArea, 32 * 32 + 16 * 16);
  EXPECT_EQ(label.silhouetteBox, (PixelBox{-72, -16, 88, 32}));
  EXPECT_DOUBLE_EQ(label.truncation(), 0.8);
  EXPECT_TRUE(isNear(label.bounds, Box{{-2.25, -0.5, 0}, {0.5, 0.5, 0}}));
}

TEST_F(Labelling, AgreesWithIdsAndWithPicturesOfEachObjectAloneInRandomScenes) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    SCOPED_TRACE(seed);
    Scene scene;
    RenderOptions options = fillAtRandom(scene, seed);
    options.outputs = options_.outputs;
    for (const auto& node : findAll(scene.root())) node->setFixedId(0);
    const auto tops = scene.root().childCount();
    for (std::uint32_t index = 0; index < tops; index += 2) {
      scene.root().child(index)->setClassId(1 + index);
    }
    Renderer renderer("cpu");
    const Picture picture = renderer.render(scene, options);
    ASSERT_GT(picture.labels->objects.size(), 3);
    options.view = picture.view;
    options.view->fitClipRange = false;
    options.outputs.labels = false;
    for (const ObjectLabel& label : picture.labels->objects) {
      const auto ownPixels = [&](const Picture& any) {
        std::map<std::uint32_t, bool> own;
        for (const auto& [id, path] : any.paths) own[id] = objectAbove(path) == label.path;
        return Array(bytesWhere(any.ids, [&](std::uint32_t id) { return own[id]; }));
      };
      EXPECT_TRUE(label.visible.image().bytes() == ownPixels(picture)) << label.path.toString();
      EXPECT_TRUE(label.visible.image().bytes() ==
                  Array(bytesWhere(picture.labels->instances,
                                   [&](std::uint32_t each) { return each == label.instance; })));
      if (label.instance % 3 != 0) continue;
      for (std::size_t index = 0; index < tops; ++index) {
        const auto& top = scene.root().child(index);
        top->setVisible(top == label.path[1]);
      }
      EXPECT_TRUE(label.amodal.image().bytes() == ownPixels(renderer.render(scene, options)))
          << label.path.toString();
    }
  }
}

TEST_F(Labelling, GoesThroughCurvedLenses) {
  const auto ball = object(1, sphereMesh({.radius = 1}), {1.5, 0.3, -2});
  const auto box = object(2, boxMesh(), {1, 0, -0.9});
  object(3, boxMesh(), {-2, 0, 0.2});
  const Intrinsics wide{30, 30, 31.5, 31.5, {64, 64}, {-0.05, 0.003}};
  const Intrinsics fisheye{15, 15, 31.5, 31.5, {64, 64}, {}, LensModel::Fisheye};
  for (const Intrinsics& intrinsics : {wide, fisheye, panoramaIntrinsics({64, 64})}) {
    options_.view = View{.lens = {.intrinsics = intrinsics}};
    Renderer renderer("cpu");
    const auto ballIn = [&](const Picture& picture) {
      return Array(bytesWhere(picture.ids, [&](std::uint32_t id) {
        return id != 0 && picture.paths.at(id).node() == ball->child(0);
      }));
    };
    const Picture picture = renderer.render(scene_, options_);
    ASSERT_EQ(picture.labels->objects.size(), intrinsics == wide ? 2 : 3);
    const ObjectLabel& label = picture.labels->objects[0];
    EXPECT_THAT(label.visibleFraction(), testing::AllOf(testing::Gt(0.05), testing::Lt(0.95)));
    EXPECT_TRUE(label.visible.image().bytes() == ballIn(picture));
    box->setVisible(false);
    EXPECT_TRUE(label.amodal.image().bytes() == ballIn(renderer.render(scene_, options_)));
    box->setVisible(true);
  }
}

TEST_F(Labelling, AFisheyesClipRangeCutsSilhouettesAsItDoesThePicture) {
  object(1, quadMesh(20), {0, 0, -2});
  const Intrinsics fisheye{25, 25, 31.5, 31.5, {64, 64}, {}, LensModel::Fisheye};
  options_.view = View{.lens = {.nearClip = 2.2, .farClip = 3, .intrinsics = fisheye}};
  const ObjectLabel label = labels().objects.at(0);
  const auto discAt = [](double distance) {
    return pi * std::pow(25 * std::acos(2 / distance), 2);
  };
  EXPECT_NEAR(static_cast<double>(label.amodal.area()), discAt(3) - discAt(2.2), 20);
  EXPECT_EQ(label.visibleFraction(), 1);
}

TEST_F(Labelling, EachPlacementIsAnObjectWhateverItsFixedIdAndTheNearestClassWins) {
  const auto copies = scene_.root().add<Instances>(
      Array<InstanceTransform>{{.translation = {0.5, 0, 0}}, {.translation = {-0.5, 0, 0}}});
  copies->add<Shape>(quadMesh(0.5))->setClassId(4);
  copies->setFixedId(11);
  copies->setClassId(5);
  const Picture picture = render();
  const Labels& found = picture.labels.value();
  ASSERT_EQ(found.objects.size(), 2);
  EXPECT_EQ(found.objects[1].path.entry(2), 1);
  EXPECT_EQ(found.objects[1].classId, 4);
  EXPECT_EQ(found.objects[1].visible.box(), (PixelBox{8, 24, 16, 16}));
  EXPECT_EQ(picture.idAt(10, 30), 11);
}

TEST_F(Labelling, InstancesFollowTheGraphAndNotItsEdits) {
  const auto first = object(1, quadMesh(0.4), {-0.5, 0, 0});
  const auto second = object(2, quadMesh(0.4), {0.5, 0, 0});
  const Labels before = labels();
  for (const auto& node : {second, first}) node->setVisible(false);
  labels();
  for (const auto& node : {second, first}) node->setVisible(true);
  EXPECT_TRUE(labels().instances == before.instances);
  first->detach();
  scene_.root().addChild(first);
  EXPECT_EQ(labels().objects.at(0).classId, 2);
}

TEST_F(Labelling, APoseIsRigidAndPutsTheMeshesWhereTheyAreEvenFarAway) {
  const Vec3 far(1e7, -2e7, 3e6);
  options_.view = frontView(Projection::Perspective);
  options_.view->worldFromCamera[3] += Vec4(far, 0);
  const auto node = object(1, boxMesh({1, 2, 3}), far + Vec3(0.25, 0.5, 0));
  node->setRotation(0.7, Vec3(1, 2, 3));
  node->setScale({-0.5, 0.25, 0.5});
  const ObjectLabel label = labels().objects.at(0);
  const Mat4 turn = toMatrix({.rotation = node->rotation()});
  EXPECT_TRUE(isNear(label.cameraFromObject,
                     toMatrix({.translation = {0.25, -0.5, 5}, .scale = {1, -1, -1}}) * turn,
                     1e-8));
  EXPECT_TRUE(isNear(label.bounds, Box{{-0.25, -0.25, -0.75}, {0.25, 0.25, 0.75}}));
  EXPECT_TRUE(isNear(label.worldFromObject * label.meshes.at(0).objectFromMesh,
                     worldTransform(*node), 1e-8));
}

TEST_F(Labelling, ABoxIsTightAroundPosedAndTurnedPartsOnTheViewsLayers) {
  RiggedSheet sheet({.joints = 4, .influences = 2, .targets = 1});
  sheet.shake();
  scene_.root().addChild(sheet.root);
  sheet.root->setClassId(1);
  place(sphereMesh({.radius = 1}), nullptr, {2, 0, 0}, sheet.root.get())->setRotation(1, Vec3(1));
  const Box expected = worldBounds(*sheet.root, Fit::Vertices);
  place(quadMesh(50), nullptr, Vec3(0), sheet.root.get())->setLayers(2);
  options_.view->layers = 1;
  EXPECT_TRUE(isNear(labels().objects.at(0).bounds, expected, 1e-6));
}

TEST_F(Labelling, LinksAndObjectsOnACoarseLevelAreThoseOfTheModel) {
  const auto model = ballOnAnArm();
  const auto link = find<RobotLink>(*model, "arm");
  link->setClassId(6);
  const auto lod = makeLod(model);
  scene_.root().add<Transform>(Trs{.translation = {-2, 0, 0}})->addChild(lod);
  const Picture picture = render();
  ASSERT_NE(picture.pathAt(32, 32)[3], model);
  const Labels& found = picture.labels.value();
  EXPECT_THAT(found.linkPaths, testing::ElementsAre(Path(link)));
  EXPECT_EQ(found.links[32 * 64 + 32], 1);
  EXPECT_EQ(found.objects.at(0).path, Path(link));
  EXPECT_EQ(found.objects[0].meshes.at(0).mesh.triangles, sphereMesh().triangles);
}

TEST_F(Labelling, ManyViewsOnAnyNumberOfThreadsHaveTheLabelsOfEach) {
  object(1, sphereMesh({.radius = 0.6}), {-0.3, 0, 0});
  object(2, boxMesh(), {0.3, 0, 0});
  const std::vector views{frontView(Projection::Perspective), frontView()};
  const Pictures pictures = renderer_.renderMany(scene_, views, options_);
  ASSERT_EQ(pictures.labels.size(), 2);
  for (std::size_t index = 0; index < views.size(); ++index) {
    options_.view = views[index];
    EXPECT_TRUE(pictures.labels[index].instances == labels().instances);
    EXPECT_EQ(pictures.labels[index].objects.at(1).amodal, labels().objects.at(1).amodal);
  }
}

}  // namespace
}  // namespace coppice::test
