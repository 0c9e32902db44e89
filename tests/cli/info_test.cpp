#include "coppice/geometry/primitives.h"
#include "coppice/io/page_file.h"
#include "coppice/io/save.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/shape.h"

#include "cli/command_test.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;
using Usage = CommandTest;
using Info = CommandTest;

TEST_F(Usage, PrintsHelpAndTheVersion) {
  EXPECT_THAT(succeed("--version"), testing::MatchesRegex("coppice [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  EXPECT_THAT(succeed("--help"), testing::AllOf(HasSubstr("info"), HasSubstr("render")));
  EXPECT_THAT(succeed("render --help"), HasSubstr("--eye X,Y,Z"));
}

TEST_F(Usage, ThatIsWrongGivesStatusTwo) {
  expectFailure("", 2, "info, render");
  expectFailure("rendr a.glb", 2, "'rendr' is not a command");
  expectFailure("info", 2, "FILE");
  expectFailure("info a.glb --jsn", 2, "--jsn");
  expectFailure("info a.glb b.glb", 2, "b.glb");
  for (const std::string command : {"info a.glb", "render a.glb -o a.png", "convert a.glb b.glb",
                                    "run g.xml", "nodes", "edit", "examples"}) {
    expectFailure(command + " --nothing", 2, "--nothing");
    expectFailure(command + " --threads 0", 2, "--threads: '0'");
  }
}

TEST_F(Info, ReportsCountsAndExactBoundsAsJson) {
  file_.set("/nodes", R"([{"mesh": 0}, {"mesh": 0, "translation": [10000000.123456789, 0, 0]}])");
  file_.set("/scenes/0/nodes", "[0, 1]");
  file_.set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "mode": 2})");
  auto expected = nlohmann::json::parse(R"({"shapes": 4, "triangles": 2, "lines": 6, "points": 0,
      "animations": 0, "clips": [], "bounds": {"min": [0, 0, 0]}, "up": "Y", "warnings": []})");
  expected["bounds"]["max"] = {10000000.123456789 + 1, 1, 0};
  EXPECT_EQ(nlohmann::json::parse(succeed("info a.glb --json --threads=1")), expected);
  file_.set("/scenes/1", "{}");
  EXPECT_TRUE(nlohmann::json::parse(succeed("info a.glb --json --scene 1")).at("bounds").is_null());
}

TEST_F(Info, ListsVariantsAndShowsTheOneAskedFor) {
  file_.set("/extensions/KHR_materials_variants/variants",
            R"([{"name": "day"}, {"name": "dusk"}])");
  file_.set("/materials/0/name", R"("amber")");
  file_.set("@/extensions/KHR_materials_variants/mappings",
            R"([{"material": 0, "variants": [1]}])");
  EXPECT_EQ(nlohmann::json::parse(succeed("info a.glb --json")).at("variants"),
            nlohmann::json::array({"day", "dusk"}));
  succeed("convert a.glb b.glb --variant dusk");
  EXPECT_THAT(succeed("info b.glb --tree"),
              testing::AllOf(HasSubstr("\"day\"\n"), HasSubstr("\"dusk\", selected\n"),
                             HasSubstr("material \"amber\"")));
  expectFailure("render a.glb -o a.png --variant dawn", 1,
                "a.glb: there is no material variant 'dawn': the model has 'day', 'dusk'");
}

TEST_F(Info, WritesValidJsonForAFileNameThatIsNotUtf8) {
  writeFile(folder_ / "caf\xE9.glb", file_.set("/extensionsUsed", R"(["X_gears"])").glb());
  const Outcome outcome = run("info caf*.glb --json");
  EXPECT_THAT(nlohmann::json::parse(outcome.output).at("warnings").at(0).get<std::string>(),
              HasSubstr("X_gears"));
  EXPECT_THAT(outcome.errors,
              testing::AllOf(testing::StartsWith("warning: "), HasSubstr("X_gears")));
}

TEST_F(Info, ShowsASharedSubtreeOnce) {
  file_.set("/nodes", R"([{"name": "top", "children": [1, 1]}, {"mesh": 0}])");
  const std::string text = succeed("info a.glb --tree");
  EXPECT_THAT(text, HasSubstr("triangles   2\n"));
  EXPECT_THAT(text, testing::EndsWith("Group\n"
                                      "  Transform \"top\"\n"
                                      "    Transform\n"
                                      "      Shape (1 triangle)\n"
                                      "    Transform (shared: see above)\n"));
  EXPECT_EQ(nlohmann::json::parse(succeed("info a.glb --tree --json"))["tree"][1]["name"], "top");
}

TEST_F(Info, WaitsForPagesAndNamesThemAndLevels) {
  const auto root = make<Group>();
  for (const char* name : {"a.glb", "gone.glb"})
    root->add<PagedGroup>(pageFromFile(folder_ / name));
  const auto lod = root->add<Lod>();
  for (const double size : {9, 0}) lod->addLevel(make<Shape>(boxMesh()), size);
  save(root, folder_ / "world.glb");
  const Outcome outcome = run("info world.glb --tree");
  EXPECT_THAT(outcome.output,
              testing::AllOf(HasSubstr("triangles   13\n"), HasSubstr("PagedGroup (loaded)"),
                             HasSubstr("PagedGroup (failed)"), HasSubstr("Lod (2 levels)")));
  EXPECT_THAT(outcome.errors, HasSubstr("gone.glb"));
}

TEST_F(Info, FailsWithStatusOne) {
  expectFailure("info absent.glb", 1, "absent.glb");
  expectFailure("info a.glb >/dev/full", 1, "cannot be written");
  file_.set("/nodes/0/children", "[0]");
  expectFailure("info a.glb --json", 1, "error: a.glb: nodes[0].children[0]: makes a cycle");
}

}  // namespace
}  // namespace coppice::test
