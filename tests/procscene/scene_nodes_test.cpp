#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/io/load.h"
#include "coppice/procgeo/c_api.h"
#include "coppice/procscene/graph_format.h"
#include "coppice/scene/bounds.h"
#include "coppice/scene/geometry_nodes.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/light.h"
#include "coppice/scene/scene.h"
#include "coppice/scene/search.h"
#include "coppice/scene/shape.h"

#include "procscene/sample_data.h"
#include "support/expect.h"
#include "support/graph_xml.h"

namespace coppice::test {
namespace {

using namespace proc;
using testing::ElementsAre;

MaterialData materialNamed(const char* name) {
  return runNode<MaterialData>("Scene::Material", {{"name", name}});
}

TEST(SceneNodes, MaterialsArePerFaceAndTheRestKeepTheirs) {
  const auto upwards =
      mapField([](Vec3f n) { return n.y > 0.5F; }, attributeField<Vec3f>("normal"));
  const auto trianglesByMaterial = [](const Geometry& geometry) {
    std::map<std::string, std::size_t> counts;
    for (const MeshPart& part : meshParts(geometry.surface)) {
      counts[part.material.name] += part.mesh.triangles.size();
    }
    return counts;
  };
  const auto roofed = [&](const Geometry& geometry) {
    return runNode<Geometry>(
        "Scene::SetMaterial",
        {{"geometry", geometry}, {"selection", upwards}, {"material", materialNamed("roof")}});
  };
  using testing::Pair;
  EXPECT_THAT(trianglesByMaterial(roofed(sampleBox())), ElementsAre(Pair("", 10), Pair("roof", 2)));
  const Geometry house =
      roofed(runNode<Geometry>("Scene::SetMaterial", {{"geometry", sampleOfEverything()},
                                                      {"material", materialNamed("wall")}}));
  EXPECT_THAT(trianglesByMaterial(house), ElementsAre(Pair("roof", 2), Pair("wall", 10)));
  EXPECT_EQ(trianglesByMaterial(house.instances.kit[0]), trianglesByMaterial(house));
}

TEST(SceneNodes, RoughnessAndMetalMapsArePackedAsInGltf) {
  const auto material = runNode<MaterialData>(
      "Scene::Material",
      {{"roughnessMap", sampleRamp(2)}, {"metallic", 0.25}, {"tiling", "3,2,1"}});
  const TextureData& packed = material.textures[static_cast<int>(TextureSlot::MetallicRoughness)];
  EXPECT_TRUE(isNear(packed.image.pixel(1, 1), {1, 0.75, 1, 1}, 0.002));
  EXPECT_EQ(packed.transform.scale, Vec2f(3, 2));
  EXPECT_EQ(material.factors.roughness, 1);
  EXPECT_EQ(material.factors.metallic, 0.25);
}

TEST(SceneNodes, EachInputOfAMaterialReachesItsProperty) {
  EXPECT_EQ(materialNamed(""), MaterialData());
  const auto material = runNode<MaterialData>("Scene::Material", {{"color", "0.5,0,1,0.25"},
                                                                  {"metallic", 0.125},
                                                                  {"roughness", 0.375},
                                                                  {"emissive", "4,2,0,1"},
                                                                  {"normalStrength", 2.0},
                                                                  {"occlusionStrength", 0.75},
                                                                  {"colorMap", sampleRamp(2)},
                                                                  {"normalMap", sampleRamp(3)},
                                                                  {"occlusionMap", sampleRamp(4)},
                                                                  {"emissiveMap", sampleRamp(5)}});
  MaterialData expected{.factors = {{0.5F, 0, 1, 0.25F}, 0.125F, 0.375F, {4, 2, 0}, 2, 0.75F}};
  int size = 2;
  using enum TextureSlot;
  for (const TextureSlot slot : {BaseColor, Normal, Occlusion, Emissive}) {
    expected.textures.at(static_cast<std::size_t>(slot)).image = sampleRamp(size++);
  }
  EXPECT_EQ(material, expected);
}

TEST(SceneNodes, ObjectsNestOnlySoDeep) {
  Geometry nest = sampleBox();
  const auto wrap = [&] { nest = runNode<Geometry>("Scene::Object", {{"geometry", nest}}); };
  for (int depth = 0; depth < 64; ++depth) wrap();
  EXPECT_THAT(wrap, testing::ThrowsMessage<Error>(testing::HasSubstr("more than 64 deep")));
}

TEST(GeometryAsNodes, KeepsInstancesNamesAndTheOrigin) {
  auto geometry =
      runNode<Geometry>("Scene::Object", {{"geometry", sampleOfEverything()}, {"name", "all"}});
  geometry.origin = {1e9, 0, 0};
  Scene scene;
  scene.root().addChild(nodesFromGeometry(geometry));
  const Contents contents = countContents(scene.root());
  EXPECT_EQ(contents.triangles, 3 * 12U);
  EXPECT_EQ(contents.lines, 2 + 3U);
  EXPECT_EQ(contents.points, 3U);
  EXPECT_TRUE(
      isNear(localBounds(scene.root(), Fit::Vertices), {{1e9 - 0.5, -1, -0.5}, {1e9 + 3.5, 2, 1}}));
  const auto instances = find<Instances>(find(scene.root(), "all"));
  EXPECT_EQ(instances->transforms().data(), geometry.instances.kit[0].instances.transforms.data());
}

TEST(GeometryAsNodes, InstancedLightsShine) {
  const Geometry lamps{
      .instances = {.kit = {runNode<Geometry>("Scene::Light", {{"kind", "spot"}, {"angle", 0.5}})},
                    .transforms = {{}, {.translation = {1, 0, 0}}},
                    .picks = {0, 0}}};
  Scene scene;
  scene.root().addChild(nodesFromGeometry(lamps));
  EXPECT_THAT(scene.warnings(), testing::IsEmpty());
  EXPECT_EQ(find<SpotLight>(scene.root())->cone(), (SpotCone{0.375, 0.5}));
}

TEST(LightNode, GivesAPointShadowsOnlyWhenAsked) {
  const auto casts = [](const proc::Inputs& inputs) {
    return runNode<Geometry>("Scene::Light", inputs).lights[0].castsShadows;
  };
  EXPECT_FALSE(casts({}));
  EXPECT_TRUE(casts({{"pointShadows", true}}));
  EXPECT_TRUE(casts({{"kind", "spot"}}));
}

TEST(MaterialNode, TakesAGrayImageForAMapThatIsReadFromAlpha) {
  const ImageData gray({2, 1}, 1, Array<float>{0.2F, 1});
  for (const auto& [name, slot] : {std::pair("specularMap", TextureSlot::Specular),
                                   {"sheenRoughnessMap", TextureSlot::SheenRoughness},
                                   {"diffuseTransmissionMap", TextureSlot::DiffuseTransmission}}) {
    const auto material = runNode<MaterialData>("Scene::Material", {{name, gray}});
    const ImageData& map = material.textures.at(static_cast<std::size_t>(slot)).image;
    EXPECT_NEAR(map.pixel(0, 0).a, 0.2, 0.003) << name;
    EXPECT_EQ(map.pixel(1, 0).a, 1) << name;
  }
}

TEST(GeometryInputs, AreCheckedBeforeANodeSeesThem) {
  Geometry broken = sampleBox();
  broken.surface.corners.edit()[0] = 99;
  EXPECT_THAT([&] { runNode("Mesh::Flip", {{"geometry", broken}}); },
              throwsWith("input 'geometry'"));
}

class FilesNodes : public testing::Test {
 protected:
  Result run(const GraphXml& graph, const Inputs& inputs = {}) {
    return Engine()
        .loadFromMemory(graph.text(), folder_ / "graphs/g.xml")
        .run(inputs, {.outputFolder = folder_ / "graphs"});
  }

  Geometry imported(const std::string& file, const char* objects = "false") {
    return run(GraphXml()
                   .node("import", "Files::ImportModel", {{"file", file}, {"objects", objects}})
                   .output("geometry", "Geometry::Geometry", "import.geometry"))
        .get<Geometry>("geometry");
  }

  void exportTo(const std::string& file, const Geometry& geometry) {
    run(GraphXml()
            .input("g", "Geometry::Geometry")
            .node("export", "Files::ExportModel", {{"geometry", "<inputs.g"}, {"file", file}}),
        {{"g", geometry}});
  }

  ScratchFolder folder_;
};

TEST_F(FilesNodes, WhatIsExportedIsImportedWelded) {
  Geometry all = sampleOfEverything();
  all.surface.materials = {materialNamed("stone")};
  exportTo("all.glb", all);
  const Geometry back = imported("all.glb");
  EXPECT_EQ(back.surface.positions.size(), 3 * 8U);
  EXPECT_EQ(back.surface.faceCount(), 3 * 12U);
  EXPECT_EQ(back.surface.materials[0].name, "stone");
  EXPECT_THAT(back.curves.closed, ElementsAre(0, 1));
  EXPECT_EQ(back.points.positions.size(), 3U);
  EXPECT_TRUE(isNear(bounds(back), bounds(all), 1e-6));
}

TEST_F(FilesNodes, ObjectsComeAsAKit) {
  Geometry pair{.instances = {.kit = {sampleBox(), sampleBox()},
                              .transforms = {{}, {.translation = {5, 0, 0}}},
                              .picks = {0, 1}}};
  pair.instances.kit.edit()[0].name = "crate";
  pair.instances.kit.edit()[1].name = "barrel";
  exportTo("kit.glb", pair);
  const InstanceSet objects = imported("kit.glb", "true").instances;
  ASSERT_EQ(objects.kit.size(), 2U);
  EXPECT_EQ(objects.kit[1].name, "barrel");
  EXPECT_EQ(objects.transforms[1].translation, Vec3(5, 0, 0));
  EXPECT_EQ(bounds(objects.kit[1]).center(), Vec3(0));
}

TEST_F(FilesNodes, AModelThatTheCallerAllowsReadsItsOwnPlaces) {
  for (const char* folder : {"graphs", "source", "materials"})
    std::filesystem::create_directory(folder_ / folder);
  writeFile(folder_ / "materials/a.mtl", "newmtl red\nKd 1 0 0\n");
  writeFile(folder_ / "source/a.obj",
            "mtllib ../materials/a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n");
  Engine engine;
  engine.allowReading(folder_ / "source");
  const GraphXml graph = GraphXml()
                             .node("import", "Files::ImportModel", {{"file", "../source/a.obj"}})
                             .output("geometry", "Geometry::Geometry", "import.geometry");
  const Result result = engine.loadFromMemory(graph.text(), folder_ / "graphs/g.xml").run();
  EXPECT_TRUE(result.warnings.empty());
  EXPECT_EQ(result.get<Geometry>("geometry").surface.materials[0].name, "red");
}

TEST_F(FilesNodes, AnImportNamesTheCopyrightThatItCannotCarry) {
  std::filesystem::create_directory(folder_ / "graphs");
  writeFile(folder_ / "graphs/a.gltf",
            R"({"asset": {"version": "2.0", "copyright": "CC-BY"}, "nodes": [{}]})");
  const Result result = run(GraphXml()
                                .node("import", "Files::ImportModel", {{"file", "a.gltf"}})
                                .output("geometry", "Geometry::Geometry", "import.geometry"));
  ASSERT_EQ(result.warnings.size(), 1);
  EXPECT_THAT(result.warnings[0].cause, testing::ContainsRegex("copyright.*CC-BY"));
}

TEST_F(FilesNodes, AModelCannotLeadOutOfTheFolderOrIntoAGraph) {
  std::filesystem::create_directory(folder_ / "graphs");
  std::filesystem::create_directory(folder_ / "materials");
  writeFile(folder_ / "materials/secret.mtl", "newmtl a\nKd 1 0 0\n");
  writeFile(folder_ / "graphs/a.obj",
            "mtllib ../materials/secret.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n");
  const Result result = run(GraphXml()
                                .node("import", "Files::ImportModel", {{"file", "a.obj"}})
                                .output("geometry", "Geometry::Geometry", "import.geometry"));
  ASSERT_EQ(result.warnings.size(), 1);
  EXPECT_THAT(result.warnings[0].cause,
              testing::ContainsRegex("secret.mtl.*outside.*--allow-read"));
  EXPECT_TRUE(std::ranges::none_of(result.dependencies, [](const Dependency& dependency) {
    return !dependency.missing && dependency.file.filename() == "secret.mtl";
  }));
  registerGraphFormat();
  writeFile(folder_ / "graphs/g.xml", "<?xml version='1.0'?><!-- a > b --><graph/>");
  EXPECT_THAT([&] { imported("g.xml"); }, throwsWith("is a graph"));
}

TEST_F(FilesNodes, OtherViewersGetAFloatNormalMapAsData) {
  Geometry box = sampleBox();
  box.surface.materials = {
      runNode<MaterialData>("Scene::Material", {{"normalMap", sampleRamp(2)}})};
  exportTo("box.gltf", box);
  std::vector<int> halves;
  for (const auto& file : std::filesystem::directory_iterator(folder_ / "graphs")) {
    if (file.path().extension() == ".png") halves.push_back(readImage(file.path()).bytes()[2]);
  }
  EXPECT_THAT(halves, ElementsAre(128));
}

TEST_F(FilesNodes, DataImagesAreWrittenAsTheyAre) {
  for (const char* content : {"color", "data"}) {
    run(GraphXml()
            .input("i", "Geometry::Image")
            .node("export", "Files::ExportImage",
                  {{"image", "<inputs.i"},
                   {"content", content},
                   {"file", std::string(content) + ".png"}}),
        {{"i", sampleRamp(2)}});
  }
  EXPECT_EQ(readImage(folder_ / "graphs/data.png").bytes()[2], 128);
  EXPECT_EQ(readImage(folder_ / "graphs/color.png").bytes()[2], 188);
}

TEST_F(FilesNodes, AnImageIsExportedAsItsOwnKindAndPrecision) {
  const auto exported = [&](const ImageData& image, const char* content, const char* bits) {
    run(GraphXml()
            .input("i", "Geometry::Image")
            .node("export", "Files::ExportImage",
                  {{"image", "<inputs.i"}, {"content", content}, {"bits", bits}}),
        {{"i", image}});
    return readImage(folder_ / "graphs/image.png");
  };
  const ImageData heights({1, 1}, 1, Array<float>{0.25F});
  const ImageData normals({1, 1}, 3, Array<float>{0.5F, 0.5F, 1});
  EXPECT_THAT(exported(heights.as(ImageKind::Data), "auto", "auto").words(), ElementsAre(16384));
  EXPECT_THAT(exported(heights, "data", "auto").words(), ElementsAre(16384));
  EXPECT_EQ(exported(heights, "data", "8"), ImageData({1, 1}, 1, Array<std::uint8_t>{64}));
  EXPECT_EQ(exported(heights, "auto", "auto"), ImageData({1, 1}, 1, Array<std::uint8_t>{137}));
  // This graph states no version, so it has the first.
  EXPECT_EQ(exported(normals, "data", "auto"),
            ImageData({1, 1}, 3, Array<std::uint8_t>{128, 128, 255}));
  EXPECT_THAT(exported(normals, "data", "16").words(), ElementsAre(32768, 32768, 65535));
}

TEST(GeometryInC, AnImageHasItsKindAndSixteenBits) {
  const uint16_t height = 0x1234;
  CoppiceValue* image = coppiceImageNew16(1, 1, 1, &height);
  EXPECT_EQ(coppiceValueImage(image)->words[0], height);
  EXPECT_EQ(coppiceValueImage(image)->bytes[0], 18);
  EXPECT_EQ(coppiceValueImage(image)->kind, CoppiceImageData);
  coppiceImageSetKind(image, CoppiceImageColor);
  EXPECT_EQ(coppiceValueImage(image)->kind, CoppiceImageColor);
  coppiceValueFree(image);
  EXPECT_EQ(coppiceImageNew16(1, 1, 1, nullptr), nullptr);
}

TEST(GeometryInC, GoesInAndOutAsArrays) {
  const float corners[] = {0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0};
  const uint32_t quad[] = {0, 1, 2, 3};
  const uint32_t starts[] = {0, 4};
  const float red[] = {1, 0, 0, 1};
  const uint8_t grey = 7;
  const float weight = 0.5F;
  const CoppiceInstance turned{{0, 2, 0}, {0, 1, 0, 0}, {1, 1, 1}};
  CoppiceValue* image = coppiceImageNew(1, 1, 1, &grey, nullptr);
  CoppiceValue* paint = coppiceMaterialNew("paint", red, 0, 0.5F);
  CoppiceValue* tile = coppiceGeometryNew("tile", nullptr);
  CoppiceValue* floor = coppiceGeometryNew("floor", nullptr);
  EXPECT_FALSE(coppiceGeometrySetFaces(tile, corners, 3, quad, starts, 1));
  ASSERT_TRUE(
      coppiceMaterialSetMap(paint, CoppiceOcclusionMap, image) &&
      coppiceGeometrySetFaces(tile, corners, 4, quad, starts, 1) &&
      coppiceGeometrySetAttribute(tile, "weight", CoppiceFaces, CoppiceFloats, &weight, 1) &&
      coppiceGeometryAddMaterial(tile, paint) && coppiceGeometryAddItem(floor, tile) &&
      coppiceGeometrySetInstances(floor, &turned, quad, 1))
      << coppiceLastError();
  EXPECT_FALSE(
      coppiceGeometrySetAttribute(tile, "weight", CoppiceVertices, CoppiceFloats, &weight, 1));

  const std::string xml = GraphXml()
                              .input("g", "Geometry::Geometry")
                              .node("realize", "Points::Realize", {{"geometry", "<inputs.g"}})
                              .output("g", "Geometry::Geometry", "realize.geometry")
                              .text();
  CoppiceEngine* engine = coppiceEngineNew();
  CoppiceProcedure* procedure = coppiceProcedureLoadFromMemory(engine, xml.data(), xml.size(), "g");
  CoppiceRun* run = coppiceRunNew(procedure);
  ASSERT_TRUE(coppiceRunSetValue(run, "g", floor) && coppiceRunExecute(run)) << coppiceLastError();
  for (CoppiceValue* value : {image, paint, tile, floor}) coppiceValueFree(value);

  EXPECT_EQ(coppiceValueImage(coppiceRunOutput(run, "g")), nullptr);
  const CoppiceGeometry* geometry = coppiceValueGeometry(coppiceRunOutput(run, "g"));
  EXPECT_THAT(std::vector(geometry->vertices + 6, geometry->vertices + 9), ElementsAre(-1, 2, -1));
  const CoppiceMesh* mesh = coppiceGeometryMesh(geometry, 0);
  EXPECT_EQ(mesh->triangleCount, 2U);
  EXPECT_EQ(mesh->normals[1], 1);
  EXPECT_STREQ(mesh->material->name, "paint");
  EXPECT_EQ(mesh->material->maps[CoppiceOcclusionMap]->bytes[0], 7);
  EXPECT_EQ(coppiceGeometryMesh(geometry, 1), nullptr);
  float weightBack = 0;
  for (std::size_t at = 0; const auto* attribute = coppiceGeometryAttribute(geometry, at); ++at) {
    if (std::string_view(attribute->name) == "weight")
      weightBack = *static_cast<const float*>(attribute->values);
  }
  EXPECT_EQ(weightBack, weight);
  coppiceRunFree(run);
  coppiceProcedureFree(procedure);
  coppiceEngineFree(engine);
}

TEST_F(FilesNodes, AnImportIsCachedUntilAMissingFileComesOrIsAllowed) {
  for (const char* folder : {"graphs", "library"})
    std::filesystem::create_directory(folder_ / folder);
  writeFile(folder_ / "graphs/r.urdf", R"(<robot name="r"><link name="a">
      <visual><geometry><mesh filename="near.obj"/></geometry></visual>
      <visual><geometry><mesh filename="../library/far.obj"/></geometry></visual></link></robot>)");
  writeFile(folder_ / "library/far.obj", "v 0 0 5\nv 1 0 5\nv 0 1 5\nf 1 2 3\n");
  Engine engine;
  const Procedure procedure = engine.loadFromMemory(
      GraphXml()
          .node("import", "Files::ImportModel", {{"file", "r.urdf"}})
          .node("count", "Geometry::Counts", {{"geometry", "<import.geometry"}})
          .output("faces", "Integer", "count.faces")
          .text(),
      folder_ / "graphs/g.xml");
  const auto expectFaces = [&](int faces) {
    EXPECT_EQ(procedure.run().get<int>("faces"), faces);
    EXPECT_TRUE(procedure.run({}, {.profile = true}).profile.front().cached);
  };
  expectFaces(0);
  writeFile(folder_ / "graphs/Near.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  expectFaces(1);
  engine.allowReading(folder_ / "library");
  expectFaces(2);
}

}  // namespace
}  // namespace coppice::test
