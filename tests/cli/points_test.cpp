#include "coppice/io/load.h"
#include "coppice/scene/point_colors.h"
#include "coppice/scene/search.h"
#include "coppice/scene/vertex_sets.h"

#include "cli/command_test.h"

namespace coppice::test {
namespace {

class PointCommands : public CommandTest {
 protected:
  void SetUp() override {
    writeFile(folder_ / "scan.pcd",
              "FIELDS x y z intensity ring\nSIZE 4 4 4 4 2\nTYPE F F F F U\nPOINTS 2\nDATA ascii\n"
              "0 0 0 0.1 63\n1 1 1 2.5 0\n");
  }
};

TEST_F(PointCommands, InfoListsPropertiesWithTheirRanges) {
  EXPECT_THAT(succeed("info scan.pcd"),
              testing::AllOf(testing::HasSubstr("intensity: float32, 0.1 to 2.5\n"),
                             testing::HasSubstr("ring: uint16, 0 to 63\n")));
  EXPECT_EQ(nlohmann::json::parse(succeed("info scan.pcd --json"))["properties"][1],
            nlohmann::json::parse(
                R"({"name": "ring", "type": "uint16", "components": 1, "min": 0, "max": 63})"));
}

TEST_F(PointCommands, ColorByAProperty) {
  succeed("convert scan.pcd out.glb --color-by ring --color-range -63,63");
  const Model expected = load(folder_ / "scan.pcd");
  colorPointsBy(expected.root, "ring", ValueRange{-63, 63});
  EXPECT_EQ(find<PointSet>(load(folder_ / "out.glb").root)->colors(),
            find<PointSet>(expected.root)->colors());

  expectFailure("render scan.pcd -o a.png --color-by heat", 1, "'intensity', 'ring'");
  expectFailure("convert scan.pcd out.ply --color-range 0,1", 2, "--color-by");
  EXPECT_THAT(run("convert a.glb b.glb --color-by z").errors, testing::HasSubstr("no points"));
}

}  // namespace
}  // namespace coppice::test
