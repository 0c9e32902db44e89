#include <csignal>

#include "coppice/io/save.h"

#include "cli/command_test.h"
#include "support/graph_xml.h"

namespace coppice::test {
namespace {

using ConvertCommand = CommandTest;
using testing::HasSubstr;

TEST_F(ConvertCommand, WritesEachFormat) {
  for (const std::string name : {"b.glb", "b.GLTF", "b.obj", "b.stl", "b.ply"}) {
    EXPECT_EQ(succeed("convert a.glb " + name), "");
    EXPECT_THAT(succeed("info --json " + name), HasSubstr("\"triangles\":1,")) << name;
  }
}

TEST_F(ConvertCommand, TakesAndNamesEveryFormatOfTheLibrary) {
  const std::string help = succeed("convert --help");
  const std::string refusal = run("convert a.glb b.unknown").errors;
  for (const SaveFormat& format : saveFormats()) {
    EXPECT_THAT(help, testing::AllOf(HasSubstr(format.name), HasSubstr(format.extension)));
    EXPECT_THAT(refusal, HasSubstr(format.extension));
    EXPECT_EQ(succeed("convert a.glb b" + format.extension), "");
  }
}

TEST_F(ConvertCommand, WritesTheExpansionOfAXacroFile) {
  writeFile(folder_ / "r.xacro", "<robot><link name='${2 * $(arg n)}'/></robot>");
  EXPECT_EQ(succeed("convert r.xacro r.urdf --arg n=3"), "");
  EXPECT_THAT(textOf("r.urdf"), HasSubstr("<link name=\"6\""));
  expectFailure("convert r.urdf r.urdf", 1, "r.urdf");
  expectFailure("convert r.urdf r.sdf", 1, "needs <sdf>");
  expectFailure("convert a.glb r.urdf", 1, "is not XML");
}

TEST_F(ConvertCommand, SaysWhatIsDroppedOrWrong) {
  EXPECT_THAT(run("convert a.glb b.stl").errors, HasSubstr("STL cannot hold materials"));
  expectFailure("convert a.glb b.fbx", 2, "b.fbx");
  expectFailure("convert a.glb", 2, "OUT");
  expectFailure("convert a.glb nowhere/b.glb", 1, "nowhere/b.glb");
}

TEST_F(ConvertCommand, TurnsAZUpSceneForGltfUnlessToldNotTo) {
  writeFile(folder_ / "r.urdf", R"(<robot name="r"><link name="a"><visual>
      <geometry><box size="2 4 6"/></geometry></visual></link></robot>)");
  const auto topCorner = [&](const std::string& name, const std::string& options) {
    succeed("convert r.urdf " + name + options);
    const auto corner = nlohmann::json::parse(succeed("info --json " + name))["bounds"]["max"];
    return Vec3(corner[0].get<double>(), corner[1].get<double>(), corner[2].get<double>());
  };
  EXPECT_TRUE(isNear(topCorner("b.glb", ""), {1, 3, 2}));
  EXPECT_TRUE(isNear(topCorner("b.glb", " --keep-axes"), {1, 2, 3}));
  EXPECT_TRUE(isNear(topCorner("b.stl", ""), {1, 2, 3}));
}

TEST_F(ConvertCommand, WritesGpuInstancesOnlyOnRequest) {
  const int places = file_.addAccessor<float>("VEC3", {0, 0, 0, 5, 0, 0});
  file_.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", places);
  succeed("convert a.glb b.gltf --gpu-instances");
  EXPECT_THAT(textOf("b.gltf"), HasSubstr("EXT_mesh_gpu_instancing"));
  for (const std::string option : {"", " --plain-instances"}) {
    succeed("convert a.glb b.gltf" + option);
    EXPECT_THAT(textOf("b.gltf"), testing::Not(HasSubstr("EXT_mesh_gpu_instancing")));
  }
  expectFailure("convert a.glb b.gltf --gpu-instances --plain-instances", 2, "--gpu-instances");
}

TEST_F(ConvertCommand, SavesThePoseThatWasAskedFor) {
  const int times = file_.addAccessor<float>("SCALAR", {0, 1, 2});
  file_.set("/animations", R"([{"samplers": [{"output": 0}],
      "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
  file_.set("/animations/0/samplers/0/input", times);
  succeed("convert a.glb b.gltf --time 0.5");
  EXPECT_EQ(nlohmann::json::parse(textOf("b.gltf"))["nodes"][0]["translation"][0], 0.5);
}

// The system kills a process that writes past its limit on a file's size: here, once the buffer is
// on the disk and in the middle of the JSON.
TEST_F(ConvertCommand, AKillLeavesTheOldOutputWhole) {
  succeed("convert a.glb b.gltf");
  const std::string before = textOf("b.gltf") + textOf("b.bin");
  file_.set("@/attributes/POSITION", file_.addAccessor<float>("VEC3", {0, 0, 0, 2, 0, 0, 0, 2, 0}));
  succeed("info a.glb");
  const std::string command =
      fmt::format("cd '{}' && ulimit -c 0 && ulimit -f 1 && exec '{}' convert a.glb b.gltf",
                  folder_.path().string(), COPPICE_COMMAND);
  const int status = std::system(command.c_str());
  ASSERT_TRUE(WIFSIGNALED(status));
  EXPECT_EQ(WTERMSIG(status), SIGXFSZ);
  EXPECT_EQ(textOf("b.gltf") + textOf("b.bin"), before);
}

TEST_F(ConvertCommand, NoOutputReplacesAnInput) {
  succeed("convert a.glb part.stl");
  const std::string part = textOf("part.stl");
  std::filesystem::create_symlink("part.stl", folder_ / "link.stl");
  writeFile(folder_ / "r.urdf", R"(<robot name="r"><link name="a"><visual>
      <geometry><mesh filename="part.stl" scale="2 2 2"/></geometry></visual></link></robot>)");
  GraphXml graph;
  graph.node("in", "Files::ImportModel", {{"file", "part.stl"}})
      .output("out", "Geometry::Geometry", "in.geometry");
  writeFile(folder_ / "g.xml", graph.text());
  graph.node("out", "Files::ExportModel", {{"geometry", "<in.geometry"}, {"file", "part.stl"}});
  writeFile(folder_ / "exports.xml", graph.text());
  writeFile(folder_ / "takes.xml", GraphXml()
                                       .input("g", "Geometry::Geometry")
                                       .output("out", "Geometry::Geometry", "inputs.g")
                                       .text());
  writeFile(folder_ / "passes.xml", GraphXml()
                                        .input("g", "Geometry::Geometry")
                                        .node("out", "Files::ExportModel",
                                              {{"geometry", "<inputs.g"}, {"file", "part.stl"}})
                                        .text());
  succeed("convert a.glb b.gltf");
  std::filesystem::copy(folder_ / "b.gltf", folder_ / "edited.gltf");
  succeed("convert a.glb c.GLTF");
  std::filesystem::copy(folder_ / "c.GLTF", folder_ / "loud.gltf");

  for (const char* arguments :
       {"run passes.xml --set g=@part.stl", "convert edited.gltf b.gltf",
        "convert loud.gltf c.GLTF", "convert part.stl part.stl", "convert part.stl ./link.stl",
        "convert r.urdf part.stl", "convert g.xml part.stl", "run g.xml --output out=part.stl",
        "run exports.xml", "run takes.xml --set g=@part.stl --output out=part.stl"}) {
    expectFailure(arguments, 1, "would lose data");
  }
  EXPECT_EQ(textOf("part.stl"), part);
}

TEST_F(ConvertCommand, AModelReadsElsewhereOnlyIfAllowed) {
  std::filesystem::create_directory(folder_ / "in");
  writeFile(folder_ / "in/r.urdf", R"(<robot name="r"><link name="a"><visual>
      <geometry><mesh filename="../a.glb"/></geometry></visual></link></robot>)");
  EXPECT_THAT(run("convert in/r.urdf b.glb").errors, HasSubstr("--allow-read"));
  EXPECT_THAT(succeed("info --json b.glb"), HasSubstr("\"triangles\":0,"));
  succeed("convert in/r.urdf b.glb --allow-read .");
  EXPECT_THAT(succeed("info --json b.glb"), HasSubstr("\"triangles\":1,"));
}

}  // namespace
}  // namespace coppice::test
