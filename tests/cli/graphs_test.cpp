#include "coppice/codecs/image_file.h"
#include "coppice/io/load.h"
#include "coppice/scene/bounds.h"

#include "cli/command_test.h"
#include "support/graph_xml.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;

class GraphCommands : public CommandTest {
 protected:
  GraphCommands() {
    writeFile(folder_ / "g.xml", GraphXml()
                                     .input("size", "Vector", R"(default="1,2,3")")
                                     .input("extra", "Geometry::Geometry")
                                     .input("picture", "Geometry::Image")
                                     .node("time", "Core::time")
                                     .node("grown", "Maths::Vector::Add",
                                           {{"input1", "<inputs.size"}, {"input2", "<time.output"}})
                                     .node("box", "Mesh::Box", {{"size", "<grown.output"}})
                                     .output("size", "Vector", "grown.output")
                                     .output("box", "Geometry::Geometry", "box.geometry")
                                     .output("extra", "Geometry::Geometry", "inputs.extra")
                                     .output("picture", "Geometry::Image", "inputs.picture")
                                     .text());
  }

  nlohmann::json report(const std::string& arguments) {
    return nlohmann::json::parse(succeed(arguments + " --json"));
  }
};

TEST_F(GraphCommands, RunPrintsTheOutputs) {
  EXPECT_THAT(succeed("run g.xml --set size=0.1,2,3 --time=1"), HasSubstr("size = 1.1,3,4\n"));
  const nlohmann::json json = report("run g.xml --set size=0.1,2,3 --profile --threads 1");
  EXPECT_EQ(json["outputs"]["size"], nlohmann::json({0.1, 2, 3}));
  EXPECT_EQ(json["outputs"]["box"]["triangles"], 12);
  EXPECT_TRUE(json["outputs"]["extra"]["bounds"].is_null());
  EXPECT_EQ(json["profile"].size(), 3U);
  EXPECT_TRUE(json["warnings"].empty());
}

TEST_F(GraphCommands, RunSavesOutputsAndTakesFiles) {
  writeImage(folder_ / "in.png", ImageData({2, 1}, 1, Array<std::uint8_t>{10, 200}));
  succeed("run g.xml --output box=box.obj --output size=size.txt");
  EXPECT_EQ(textOf("size.txt"), "1,2,3\n");
  succeed(
      "run g.xml --set extra=@box.obj --set picture=@in.png --output extra=b.glb --output "
      "picture=out.png");
  EXPECT_EQ(localBounds(load(folder_ / "b.glb").root).size(), Vec3(1, 2, 3));
  EXPECT_EQ(readImage(folder_ / "out.png"), readImage(folder_ / "in.png"));
}

TEST_F(GraphCommands, AGraphIsASceneForTheOtherCommands) {
  EXPECT_EQ(report("info g.xml --set size=2 --time 2")["bounds"]["max"], nlohmann::json({2, 2, 2}));
  succeed("convert g.xml g.glb --set size=6");
  EXPECT_EQ(report("info g.glb")["bounds"]["max"], nlohmann::json({3, 3, 3}));
  succeed("render g.xml -o g.png --size 16x16 --background 0,0,0 --shading base-color");
  EXPECT_EQ(readImage(folder_ / "g.png").pixel(8, 8), Vec4f(1));
}

TEST_F(GraphCommands, MistakesGiveTheRightStatus) {
  expectFailure("run g.xml --set radius=1", 1, "no input 'radius'");
  expectFailure("run g.xml --set size=tall", 1, "'tall'");
  expectFailure("run g.xml --set size=-1", 1, "node 'box'");
  expectFailure("run g.xml --output bax=a.obj", 1, "did you mean 'box'");
  expectFailure("run g.xml --output size=a.obj", 1, ".txt");
  expectFailure("run missing.xml", 1, "missing.xml");
  expectFailure("run g.xml --module-path nowhere", 1, "nowhere");
  expectFailure("info a.glb --set size=1", 1, "not a graph");
  expectFailure("run g.xml --set size", 2, "NAME=VALUE");
  expectFailure("run", 2, "GRAPH");
  EXPECT_EQ(run("edit missing.xml --threads 1").status, 1);
}

TEST_F(GraphCommands, AGraphReadsAndWritesOnlyWhereItMay) {
  std::filesystem::create_directories(folder_ / "graphs");
  writeFile(
      folder_ / "graphs/copy.xml",
      GraphXml()
          .node("in", "Files::ImportModel", {{"file", "../a.glb"}})
          .node("out", "Files::ExportModel", {{"geometry", "<in.geometry"}, {"file", "b.ply"}})
          .text());
  expectFailure("run graphs/copy.xml", 1, "a.glb");
  succeed("run graphs/copy.xml --allow-read . --output-folder graphs");
  EXPECT_EQ(report("info graphs/b.ply")["triangles"], 1);
}

TEST_F(GraphCommands, ExamplesAreFoundByName) {
  const std::string rock = succeed("examples rock");
  EXPECT_TRUE(std::filesystem::equivalent(rock.substr(0, rock.size() - 1),
                                          COPPICE_SOURCE "/examples/graphs/rock.xml"));
  EXPECT_THAT(succeed("examples"), testing::AllOf(HasSubstr(rock), HasSubstr("island.xml")));
  expectFailure("examples roc", 1, "rock");
}

TEST_F(GraphCommands, NodesListsWhatMatches) {
  EXPECT_THAT(succeed("nodes mesh::box"), HasSubstr("input   size: Vector = 1,1,1"));
  const nlohmann::json nodes = report("nodes Float::Constant")["nodes"];
  ASSERT_EQ(nodes.size(), 1U);
  EXPECT_EQ(nodes[0]["type"], "Maths::Float::Constant");
  EXPECT_EQ(nodes[0]["settings"][0]["name"], "value");
}

TEST_F(GraphCommands, PagesReplaceOnlyPages) {
  writeFile(folder_ / "README.md", "# My module");
  expectFailure("nodes --pages .", 1, "README.md");
  EXPECT_EQ(textOf("README.md"), "# My module");
  succeed("nodes --pages pages");
  succeed("nodes --pages pages");
}

TEST_F(GraphCommands, TheReferencePagesAreCurrent) {
  succeed("nodes --pages pages");
  int pages = 0;
  for (const auto& page : std::filesystem::directory_iterator(folder_ / "pages")) {
    const auto kept =
        std::filesystem::path(COPPICE_SOURCE "/docs/reference") / page.path().filename();
    EXPECT_TRUE(readFile(page.path()) == readFile(kept))
        << kept << " is out of date: run coppice nodes --pages docs/reference";
    ++pages;
  }
  EXPECT_GT(pages, 10);
}

}  // namespace
}  // namespace coppice::test
