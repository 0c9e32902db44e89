#include "coppice/io/load.h"
#include "coppice/scene/search.h"

#include "datasets/bop/diameter.h"
#include "datasets/labelled_scene.h"

namespace coppice::test {
namespace {

using Bop = LabelledScene;
using Json = nlohmann::json;

TEST(Diameter, IsThatOfAllPairs) {
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  for (int kind = 0; kind < 4; ++kind) {
    std::vector<Vec3f> points;
    for (int index = 0; index < 300; ++index) {
      Vec3f point(normal(random), normal(random), kind == 1 ? 0 : normal(random));
      if (kind > 0) point = glm::normalize(point);  // A ring, a sphere and half of one.
      if (kind == 3) point.z = std::abs(point.z);
      points.push_back(point + 5.0F);
    }
    double expected = 0;
    for (const Vec3f& p : points) {
      for (const Vec3f& q : points) expected = std::max(expected, glm::distance(Vec3(p), Vec3(q)));
    }
    EXPECT_NEAR(detail::datasets::diameterOf(points), expected, 1e-6 * expected) << kind;
  }
}

TEST_F(Bop, HasPosesMasksAndModelsInMillimetres) {
  addSquare(7, "plate", 1, {-1, 0.25, -2});  // Half of it is outside the picture.
  addSquare(7, "plate", 1, {-1.5, 0.375, -3});
  const Picture picture = render();
  BopWriter(folder_.path()).add(picture);

  const Json pose = json("train/000000/scene_gt.json")["0"][0];
  EXPECT_EQ(pose["obj_id"], 7);
  EXPECT_EQ(pose["cam_t_m2c"], Json({-1000, -250, 2000}));
  EXPECT_EQ(pose["cam_R_m2c"], Json({1, 0, 0, 0, -1, 0, 0, 0, -1}));
  const Json infos = json("train/000000/scene_gt_info.json")["0"];
  EXPECT_EQ(infos[0], Json::parse(R"({"bbox_obj": [-10, 0, 20, 20], "bbox_visib": [0, 0, 10, 20],
    "px_count_all": 400, "px_count_valid": 200, "px_count_visib": 200, "visib_fract": 0.5})"));
  EXPECT_EQ(infos[1]["bbox_visib"], Json({-1, -1, -1, -1}));
  const Json camera = json("train/000000/scene_camera.json")["0"];
  EXPECT_EQ(camera["cam_K"], Json({40, 0, 19.5, 0, 40, 14.5, 0, 0, 1}));
  EXPECT_EQ(camera["depth_scale"], 0.1);
  EXPECT_EQ(json("camera.json")["width"], 40);
  EXPECT_EQ(readImage(folder_ / "train/000000/depth/000000.png").words()[0], 20'000);

  const ObjectLabel& hidden = picture.labels->objects[1];
  EXPECT_EQ(readImage(folder_ / "train/000000/mask/000000_000001.png"), hidden.amodal.image());
  EXPECT_EQ(readImage(folder_ / "train/000000/mask_visib/000000_000001.png"),
            hidden.visible.image());

  const Json info = json("models/models_info.json")["7"];
  EXPECT_NEAR(info["diameter"], 1000 * std::sqrt(2), 1e-3);
  EXPECT_EQ(info["min_x"], -500);
  const MeshData model = find<Shape>(load(folder_ / "models/obj_000007.ply").root)->mesh()->data();
  EXPECT_TRUE(isNear(bounds(model), Box{{-500, -500, 0}, {500, 500, 0}}));
  EXPECT_EQ(model.normals[0], Vec3f(0, 0, 1));
}

TEST_F(Bop, RefusesASecondShapeOfAClassAlsoInAnotherSplit) {
  const auto plate = addSquare(1, "plate", 1, {0, 0, -2});
  addSquare(2, "cover", 0.5, {0, 0, -1});
  BopWriter train(folder_.path());
  train.add(render());
  plate->setScale(Vec3(1.0001));
  train.add(render());
  plate->setScale(Vec3(1.1));
  const auto refusal = throwsWith("/plate", "class 1", "70.71 mm", "rigid classes");
  EXPECT_THAT([&] { train.add(render()); }, refusal);
  train.close();
  EXPECT_THAT([&] { BopWriter(folder_.path(), {.split = "test"}).add(render()); }, refusal);
  BopWriter(folder_.path(), {.classes = {{2}}, .split = "test"}).add(render());
  EXPECT_EQ(json("test/000000/scene_gt.json")["0"].size(), 1);
  EXPECT_EQ(json("models/models_info.json")["1"]["name"], "plate");
}

TEST_F(Bop, ComparesTheModelsOfSeveralEncoders) {
  const auto plate = addSquare(3, "plate", 1, {0, 0, -2});
  const auto model = [&](double scale) {
    plate->setScale(Vec3(scale));
    return DatasetEncoder(DatasetFormat::Bop, {}).encode(render(), 0).shared.at(0);
  };
  EXPECT_NO_THROW(DatasetEncoder::compareModels(model(1), model(1.0001)));
  EXPECT_THAT([&] { DatasetEncoder::compareModels(model(1), model(1.1)); },
              throwsWith("class 3", "70.71 mm"));
}

TEST_F(Bop, RefusesLensesAndPicturesThatItCannotDescribe) {
  BopWriter writer(folder_.path());
  Picture picture = render();
  picture.depth = {};
  EXPECT_THAT([&] { writer.add(picture); }, throwsWith("depth"));
  picture.view.lens.intrinsics->distortion[0] = 0.1;
  EXPECT_THAT([&] { writer.add(picture); }, throwsWith("distortion", "COCO"));
  picture.view.lens = {.projection = Projection::Orthographic};
  EXPECT_THAT([&] { writer.add(picture); }, throwsWith("orthographic"));
  EXPECT_THAT([&] { BopWriter other(folder_.path(), {.split = "../a"}); }, throwsWith("split"));
}

TEST_F(Bop, IsTheSameFromAnyEncodersInAnyOrderAndHasAThousandFramesAScene) {
  const auto plate = addSquare(1, "plate", 1, {0, 0, -2});
  const auto make = [&](const std::string& name, const std::vector<std::vector<int>>& shares) {
    for (const std::vector<int>& share : shares) {
      DatasetEncoder encoder(DatasetFormat::Bop, {});
      for (const int number : share) {
        plate->setScale(Vec3(1 + 1e-5 * (number - 998)));
        const EncodedFrame frame = encoder.encode(render(), number);
        for (const auto& files : {frame.shared, frame.files}) {
          for (const DatasetFile& file : files) storeFile(folder_ / name / file.name, file.bytes);
        }
      }
    }
    DatasetEncoder(DatasetFormat::Bop, {}).finish(folder_ / name);
    return contentsOf(folder_ / name);
  };
  EXPECT_EQ(make("serial", {{998, 999, 1000}}), make("shuffled", {{999}, {1000, 998}}));
  EXPECT_EQ(json("serial/train/000000/scene_gt.json").size(), 2);
  EXPECT_TRUE(json("serial/train/000001/scene_gt.json").contains("0"));
  EXPECT_TRUE(std::filesystem::exists(folder_ / "serial/train/000001/rgb/000000.png"));
}

}  // namespace
}  // namespace coppice::test
