#include "coppice/core/file.h"
#include "coppice/proc/module.h"
#include "coppice/procgeo/c_api.h"

#include "support/expect.h"
#include "support/graph_xml.h"

namespace coppice::test {
namespace {

class FromC : public testing::Test {
 protected:
  ~FromC() override {
    coppiceRunFree(run_);
    coppiceProcedureFree(procedure_);
    coppiceEngineFree(engine_);
  }

  void open(const GraphXml& graph) {
    std::filesystem::create_directory(folder_ / "graphs");
    writeFile(folder_ / "graphs/mill.xml", graph.text());
    procedure_ = coppiceProcedureLoad(engine_, (folder_ / "graphs/mill.xml").c_str());
    ASSERT_TRUE(procedure_) << coppiceLastError();
    run_ = coppiceRunNew(procedure_);
  }

  ScratchFolder folder_;
  CoppiceEngine* engine_ = coppiceEngineNew();
  CoppiceProcedure* procedure_ = nullptr;
  CoppiceRun* run_ = nullptr;
};

TEST_F(FromC, CurvesPointsLightsAndMaterialsCross) {
  open(GraphXml()
           .input("given", "Geometry::Geometry")
           .node("box", "Mesh::Box")
           .node("paint", "Scene::Material", {{"name", "brass"}, {"metallic", "1"}})
           .node("painted", "Scene::SetMaterial",
                 {{"geometry", "<box.geometry"}, {"material", "<paint.material"}})
           .node("lamp", "Scene::Light", {{"kind", "spot"}, {"position", "1,2,3"}})
           .output("given", "Geometry::Geometry", "inputs.given")
           .output("box", "Geometry::Geometry", "painted.geometry")
           .output("paint", "Geometry::Material", "paint.material")
           .output("lamp", "Geometry::Geometry", "lamp.geometry"));
  const float places[] = {0, 0, 0, 1, 0, 0, 1, 2, 0};
  const uint32_t starts[] = {0, 3};
  const uint8_t closed = 1;
  CoppiceValue* given = coppiceGeometryNew("", nullptr);
  EXPECT_TRUE(coppiceGeometrySetCurves(given, places, starts, &closed, 1) &&
              coppiceGeometrySetPoints(given, places + 3, 2) &&
              coppiceRunSetValue(run_, "given", given));
  coppiceValueFree(given);
  ASSERT_TRUE(coppiceRunExecute(run_)) << coppiceLastError();

  const auto geometry = [&](const char* name) {
    return coppiceValueGeometry(coppiceRunOutput(run_, name));
  };
  const CoppiceGeometry& back = *geometry("given");
  EXPECT_EQ(std::tuple(back.curveCount, back.curvePointCount, back.pointCount),
            std::tuple(1U, 3U, 2U));
  EXPECT_EQ(std::tuple(back.curvesClosed[0], back.curvePoints[7], back.points[4]),
            std::tuple(1, 2, 2));
  EXPECT_STREQ(coppiceGeometryMaterial(geometry("box"), 0)->name, "brass");
  EXPECT_EQ(coppiceValueMaterial(coppiceRunOutput(run_, "paint"))->metallic, 1);
  const CoppiceLight& lamp = *coppiceGeometryLight(geometry("lamp"), 0);
  EXPECT_EQ(lamp.kind, CoppiceSpotLight);
  EXPECT_THAT(lamp.position, testing::ElementsAre(1, 2, 3));
  EXPECT_EQ(coppiceGeometryLight(geometry("lamp"), 1), nullptr);
}

TEST_F(FromC, DetailLayersArriveBaked) {
  open(GraphXml()
           .node("grey", "Image::FromField", {{"value", "0.25"}, {"width", "2"}, {"height", "2"}})
           .node("layer", "Scene::DetailLayer", {{"colorMap", "<grey.image"}, {"roughness", "0.5"}})
           .output("paint", "Geometry::Material", "layer.material"));
  ASSERT_TRUE(coppiceRunExecute(run_)) << coppiceLastError();
  const CoppiceMaterial& paint = *coppiceValueMaterial(coppiceRunOutput(run_, "paint"));
  EXPECT_THAT(paint.baseColor, testing::ElementsAre(0.25, 0.25, 0.25, 1));
  EXPECT_FLOAT_EQ(paint.roughness, 0.4F);
}

TEST_F(FromC, FoldersAndWarningsAreHandled) {
  writeFile(folder_ / "a.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  open(GraphXml()
           .node("idle", "Mesh::Box")
           .node("in", "Files::ImportModel", {{"file", "../a.obj"}})
           .node("out", "Files::ExportModel", {{"geometry", "<in.geometry"}}));
  EXPECT_STREQ(coppiceProcedureName(procedure_), "mill");
  EXPECT_THAT(coppiceProcedureWarning(procedure_, 0), testing::HasSubstr("idle"));
  EXPECT_EQ(coppiceProcedureWarning(procedure_, 1), nullptr);

  ASSERT_TRUE(coppiceRunSetOutputFolder(run_, folder_.path().c_str()));
  EXPECT_FALSE(coppiceRunExecute(run_));
  ASSERT_TRUE(coppiceEngineAllowReading(engine_, folder_.path().c_str()));
  ASSERT_TRUE(coppiceRunExecute(run_)) << coppiceLastError();
  EXPECT_THAT(coppiceRunWarning(run_, 0), testing::HasSubstr("gone.mtl"));
  EXPECT_TRUE(std::filesystem::exists(folder_ / "model.glb"));

  EXPECT_TRUE(coppiceEngineAddModuleFolder(engine_, folder_.path().c_str()));
  EXPECT_FALSE(coppiceEngineAddModuleFolder(engine_, (folder_ / "none").c_str()));
}

TEST_F(FromC, AModuleRunsOnlyAsAskedAndAsTheCacheNeeds) {
  static int runs = 0;
  runs = 0;
  static constexpr proc::ModuleEntry entry{
      .name = "Tally", .declare = [](proc::Module& module) {
        module.node({"Count"}, [](proc::NodeBuilder& node) {
          const auto count = node.output<int>("count", "");
          node.run([=](proc::Context& context) { context.set(count, ++runs); });
        });
      }};
  ASSERT_TRUE(coppiceEngineAddModule(engine_, &entry));
  open(GraphXml()
           .input("a", "Float")
           .node("tally", "Tally::Count")
           .output("a", "Float", "inputs.a")
           .output("count", "Integer", "tally.count"));
  ASSERT_TRUE(coppiceRunAskFor(run_, "a") && coppiceRunExecute(run_));
  EXPECT_EQ(runs, 0);
  ASSERT_TRUE(coppiceRunAskFor(run_, "count") && coppiceRunExecute(run_) &&
              coppiceRunExecute(run_));
  EXPECT_EQ(runs, 1);
  ASSERT_TRUE(coppiceEngineSetCacheBudget(engine_, 0) && coppiceRunExecute(run_));
  EXPECT_EQ(runs, 2);
}

}  // namespace
}  // namespace coppice::test
