#include "datasets/coco/run_lengths.h"
#include "datasets/labelled_scene.h"

namespace coppice::test {
namespace {

using Coco = LabelledScene;
using Json = nlohmann::json;
using detail::datasets::compressedRunLengths;

TEST(RunLengths, RunDownTheColumnsFromTheBackground) {
  EXPECT_EQ(compressedRunLengths({{3, 2}}), "6");
  EXPECT_EQ(compressedRunLengths({{3, 2}, {{0, 0, 3}, {1, 0, 3}}}), "06");
  // The foot of one column and the head of the next are one run: 1, 2, 3.
  EXPECT_EQ(compressedRunLengths({{3, 2}, {{0, 1, 2}, {1, 0, 1}}}), "123");
  // 0, 3, 1, 1, 3. From the fourth on, each is less the last but one: −2 is 30 in five bits.
  EXPECT_EQ(compressedRunLengths({{2, 4}, {{0, 0, 2}, {1, 0, 1}, {2, 0, 1}}}), "031N2");
  // 100 is 4 + 3 · 32.
  EXPECT_EQ(compressedRunLengths({{10, 10}}), "T3");
}

TEST_F(Coco, AnnotatesWhatShowsAndLeavesOutWhatIsHidden) {
  addSquare(1, "plate_1", 1, {0, 0, -2});
  addSquare(2, "cover", 0.5, {0.25, 0, -1});
  addSquare(1, "plate_2", 0.2, {0, 0, -3});
  const Picture picture = render();
  CocoWriter(folder_.path()).add(picture);

  const Json coco = json("annotations.json");
  ASSERT_EQ(coco["annotations"].size(), 2);
  const Json& half = coco["annotations"][0];
  EXPECT_EQ(half["id"], 1);
  EXPECT_EQ(half["area"], 200);
  EXPECT_EQ(half["bbox"], Json({10, 5, 10, 20}));
  EXPECT_EQ(half["amodal_bbox"], Json({10, 5, 20, 20}));
  EXPECT_EQ(half["visible_fraction"], 0.5);
  EXPECT_EQ(half["segmentation"]["size"], Json({30, 40}));
  EXPECT_EQ(coco["categories"][0]["name"], "plate");
  EXPECT_EQ(coco["categories"][1]["name"], "cover");

  const ImageData color = readImage(folder_ / coco["images"][0]["file_name"].get<std::string>());
  EXPECT_EQ(color.channels(), 3);
  EXPECT_EQ(color.pixel(12, 12), picture.color.pixel(12, 12));
  const ImageData depth = readImage(folder_ / "depth/000000.png");
  EXPECT_EQ(depth.words()[12 * 40 + 12], 2000);
  EXPECT_EQ(depth.words()[0], 0);
}

TEST_F(Coco, KeepsAnyNameAsText) {
  const std::string name = "a \"5\\8\"\t\n{} écrou 螺";
  addSquare(1, name, 0.2, {0, 0, -2});
  addSquare(2, "ignored", 0.2, {0.5, 0, -2});
  addSquare(3, "", 0.2, {-0.5, 0, -2});
  addSquare(4, "unlisted", 0.2, {0, 0.5, -2});
  CocoWriter(folder_.path(), {.classNames = {{2, "M6"}, {9, name}}, .classes = {{1, 2, 3, 9}}})
      .add(render());
  const Json coco = json("annotations.json");
  std::vector<std::string> names;
  for (const Json& category : coco["categories"]) names.push_back(category["name"]);
  EXPECT_THAT(names, testing::ElementsAre(name, "M6", "class_3", name));
  EXPECT_EQ(coco["annotations"].size(), 3);
}

TEST_F(Coco, TellsOfTheSceneAsItWasRendered) {
  const auto plate = addSquare(1, "plate", 1, {0, 0, -2});
  const Picture picture = render();
  plate->setName("renamed");
  scene_.root().clearChildren();
  CocoWriter(folder_.path()).add(picture);
  EXPECT_EQ(json("annotations.json")["annotations"][0]["path"], "/plate");
  EXPECT_EQ(json("annotations.json")["categories"][0]["name"], "plate");
}

TEST_F(Coco, FarDepthTakesACoarserScaleOrElseIsLeftOut) {
  addSquare(1, "wall", 500, {0, 0, -150});
  CocoWriter(folder_.path()).add(render());
  CocoWriter(folder_.path(), {.depthScale = 1, .append = true}).add(render());
  EXPECT_EQ(json("annotations.json")["images"][0]["depth_scale"], 5);
  EXPECT_EQ(readImage(folder_ / "depth/000000.png").words()[0], 30'000);
  EXPECT_EQ(readImage(folder_ / "depth/000001.png").words()[0], 0);
}

TEST_F(Coco, SparesAnExistingDataSet) {
  addSquare(1, "plate", 1, {0, 0, -2});
  CocoWriter(folder_ / "ours").add(render());
  std::filesystem::create_directory(folder_ / "theirs");
  writeFile(folder_ / "theirs/annotations.json", "{}");
  const auto before = contentsOf(folder_.path());
  EXPECT_THAT([&] { CocoWriter writer(folder_ / "ours"); }, throwsWith("1 frames", "append"));
  EXPECT_THAT([&] { CocoWriter writer(folder_ / "theirs", {.append = true}); },
              throwsWith("annotations.json", "another data set"));
  EXPECT_EQ(contentsOf(folder_.path()), before);
}

TEST_F(Coco, AFrameThatCannotBeWrittenLeavesNothingAndCanBeAddedAgain) {
  addSquare(1, "plate", 1, {0, 0, -2});
  const Picture picture = render();
  CocoWriter writer(folder_.path());
  writer.add(picture);
  const auto before = contentsOf(folder_.path());
  const std::filesystem::path obstacle = folder_ / "depth/.000001.png.part";
  std::filesystem::create_directory(obstacle);
  EXPECT_THAT([&] { writer.add(picture); }, throwsWith("000001.png", "cannot be written"));
  EXPECT_EQ(contentsOf(folder_.path()), before);
  std::filesystem::remove(obstacle);
  EXPECT_EQ(writer.add(picture), 1);
  writer.close();
  EXPECT_EQ(json("annotations.json")["annotations"][1]["id"], 2);
  EXPECT_THAT([&] { writer.add(picture); }, throwsWith("closed"));
}

TEST_F(Coco, RefusesWhatItCannotWrite) {
  addSquare(1, "plate", 1, {0, 0, -2});
  CocoWriter writer(folder_.path());
  CocoWriter rival(folder_.path());
  Picture picture = render();
  writer.add(picture);
  EXPECT_THAT([&] { rival.add(picture); }, throwsWith("another writer"));
  picture.labels->objects[0].amodal.runs[0].right = 41;
  EXPECT_THAT([&] { writer.add(picture); }, throwsWith("fit its size"));
  picture.labels.reset();
  EXPECT_THAT([&] { writer.add(picture); }, throwsWith("no labels"));
  EXPECT_THAT([&] { CocoWriter other(folder_ / "a", {.depthScale = 0}); }, throwsWith("scale"));
}

}  // namespace
}  // namespace coppice::test
