#include <csignal>
#include <cstdlib>
#include <thread>

#include <fmt/core.h>
#include <sys/resource.h>

#include "coppice/geometry/primitives.h"
#include "coppice/io/format.h"
#include "coppice/scene/animator.h"
#include "coppice/scene/background_work.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/light.h"
#include "coppice/scene/vertex_sets.h"

#include "io/save/saving.h"
#include "support/rigged_sheet.h"

namespace coppice::test {
namespace {

using testing::HasSubstr;

/// Positive if the fronts face outwards.
double enclosedVolumeOf(const Model& model) {
  double volume = 0;
  for (const auto& shape : findAll<Shape>(model.root)) {
    const MeshData& mesh = shape->mesh()->data();
    for (const auto& [a, b, c] : mesh.triangles) {
      volume += glm::determinant(Mat3(mesh.positions[a], mesh.positions[b], mesh.positions[c])) / 6;
    }
  }
  return volume;
}

std::shared_ptr<Group> paintedTriangles(std::uint8_t grey, int count) {
  auto material = make<PhongMaterial>(Color(static_cast<float>(grey) / 256));
  material->setTexture(TextureSlot::BaseColor,
                       make<Texture>(ImageData({1, 1}, 1, Array<std::uint8_t>{grey})));
  MeshData mesh = oneTriangle();
  mesh.uv0 = {{0, 0}, {1, 0}, {0, 0.25F}};
  auto root = make<Group>();
  for (int index = 0; index < count; ++index) root->add<Shape>(mesh, material);
  return root;
}

class SaveAnyFormat : public testing::TestWithParam<std::string> {
 protected:
  SaveAnyFormat() { registerTestNodeTypes(); }

  /// PCD has only the vertices, and the others have the triangles.
  static void expectShapes(const Model& model, std::size_t triangles) {
    const Contents contents = countContents(model.root);
    const bool isCloud = GetParam() == ".pcd";
    EXPECT_EQ(contents.triangles, isCloud ? 0 : triangles);
    if (isCloud) {
      EXPECT_GE(contents.points, 3U);
    }
  }

  ScratchFolder folder_;
  std::filesystem::path file_ = folder_ / ("a" + GetParam());
};

std::vector<std::string> everySavedExtension() {
  std::vector<std::string> extensions;
  for (const SaveFormat& format : saveFormats()) extensions.push_back(format.extension);
  return extensions;
}

INSTANTIATE_TEST_SUITE_P(, SaveAnyFormat, testing::ValuesIn(everySavedExtension()),
                         [](const auto& extension) { return extension.param.substr(1); });

TEST_P(SaveAnyFormat, WritesTheFilesThatItsRowDeclares) {
  const std::string sidecar = saveFormatOf(file_).value().sidecarExtension;
  const auto root = make<Group>();
  root->add<Shape>(oneTriangle(), make<PhongMaterial>());
  save(root, file_);
  if (sidecar.empty()) {
    EXPECT_THAT(fileNamesIn(folder_), testing::ElementsAre("a" + GetParam()));
    EXPECT_EQ(saveToMemory(root, file_).bytes, readFile(file_));
  } else {
    EXPECT_THAT(fileNamesIn(folder_),
                testing::UnorderedElementsAre("a" + GetParam(), "a" + sidecar));
    EXPECT_THAT([&] { saveToMemory(root, file_); }, throwsWith("beside"));
  }
  // The reader of the same row knows the file by its content alone.
  expectShapes(loadFromMemory(readFile(file_), folder_ / "a.data"), 1);
}

TEST_P(SaveAnyFormat, IsNamedInEachList) {
  const SaveFormat format = saveFormatOf(file_).value();
  const auto lists = [](FormatList list, const std::string& word) {
    return listFormats(list, "'").find("'" + word + "'") != std::string::npos;
  };
  EXPECT_TRUE(lists(FormatList::ReadNames, format.name));
  EXPECT_TRUE(lists(FormatList::SavedNames, format.name));
  EXPECT_TRUE(lists(FormatList::SavedExtensions, GetParam()));
  EXPECT_EQ(lists(FormatList::InMemoryExtensions, GetParam()), format.sidecarExtension.empty());
  EXPECT_THAT([] { save(make<Group>(), "a.unknown"); }, throwsWith(GetParam()));
}

TEST_P(SaveAnyFormat, KeepsAPose) {
  RiggedSheet sheet({.joints = 4, .influences = 3, .targets = 2});
  sheet.shake();
  save(sheet.root, file_);
  const Model model = load(file_);
  EXPECT_THAT(model, hasNoWarnings());
  expectShapes(model, countContents(sheet.root).triangles);
  EXPECT_TRUE(isNear(localBounds(model.root, Fit::Vertices), bounds(sheet.expectedMesh()), 1e-5));
}

TEST_P(SaveAnyFormat, KeepsTheTrianglesOfRandomScenes) {
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    const std::shared_ptr<Group> scene = randomScene(seed, false);
    save(scene, file_);
    SCOPED_TRACE(seed);
    expectShapes(load(file_), countContents(scene).triangles);
  }
}

TEST_P(SaveAnyFormat, SavesAChain100000Deep) {
  std::shared_ptr<Node> top = make<Shape>(oneTriangle());
  for (int level = 0; level < 100'000; ++level) {
    auto above = make<Transform>(Trs{.translation = {1, 0, 0}});
    above->addChild(top);
    top = above;
  }
  save(top, file_);
  EXPECT_TRUE(isNear(localBounds(load(file_).root), Box{{100'000, 0, 0}, {100'001, 1, 0}}));
}

TEST_P(SaveAnyFormat, RefusesFortyDoublings) {
  auto top = make<Group>();
  for (int level = 0; level < 40; ++level) {
    auto above = make<Group>();
    above->addChild(top);
    above->addChild(top);
    top = above;
  }
  EXPECT_THAT([&] { save(top, file_); }, throwsWith("placements"));
}

TEST_P(SaveAnyFormat, ReportsProgressAndCanBeCancelled) {
  Progress progress;
  save(paintedTriangles(1, 1), file_, {.progress = &progress});
  EXPECT_EQ(progress.fraction(), 1);
  progress.cancel();
  EXPECT_THROW(save(paintedTriangles(2, 2), file_, {.progress = &progress}), Cancelled);
  expectShapes(load(file_), 1);
}

TEST_P(SaveAnyFormat, ReplacingAFileGivesTheSameBytesAsMakingIt) {
  save(paintedTriangles(1, 1), file_);
  const std::size_t files = fileNamesIn(folder_).size();
  const auto second = paintedTriangles(1, 2);
  second->add<Shape>(boxMesh(), make<PhongMaterial>());
  save(second, file_);
  const ScratchFolder fresh;
  save(second, fresh / file_.filename());
  EXPECT_EQ(fileNamesIn(folder_).size(), files);
  for (const std::string& name : fileNamesIn(fresh))
    EXPECT_EQ(readFile(folder_ / name), readFile(fresh / name)) << name;
}

// Past the limit on a file's size, a write fails as on a full disk.
TEST_P(SaveAnyFormat, AFullDiskLeavesEveryOldFileAsItWas) {
  const auto contents = [&] {
    std::map<std::string, Bytes> files;
    for (const std::string& name : fileNamesIn(folder_)) files[name] = readFile(folder_ / name);
    return files;
  };
  save(paintedTriangles(1, 1), file_);
  const auto before = contents();
  const auto larger = paintedTriangles(2, 200);
  larger->add<Shape>(boxMesh());  // So the side files differ, and still fit.

  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit small{4096, limit.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string message;
  try {
    save(larger, file_);
  } catch (const Error& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &limit);
  static_cast<void>(std::signal(SIGXFSZ, handler));

  EXPECT_THAT(message, HasSubstr(file_.string() + ": cannot be written"));
  EXPECT_EQ(contents(), before);
}

TEST(Save, HasTheFormatsOfTheManual) {
  EXPECT_THAT(everySavedExtension(),
              testing::IsSupersetOf({".glb", ".gltf", ".obj", ".stl", ".ply"}));
  EXPECT_EQ(saveFormats().front().extension, ".glb");
  EXPECT_EQ(saveFormatOf("a.b.GLTF").value().sidecarExtension, ".bin");
  EXPECT_FALSE(saveFormatOf("a.urdf"));
  EXPECT_THAT(listFormats(FormatList::ReadNames), testing::MatchesRegex("glTF(, [^ ]+)+ or [^ ]+"));
  EXPECT_THAT(listFormats(FormatList::SavedNames), testing::Not(HasSubstr("URDF")));
}

TEST(Save, IgnoresTheLocale) {
  const ScratchFolder folder;
  const auto root = paintedTriangles(100, 1);
  root->add<Transform>(Trs{.translation = {1234.5, 0.25, 0}})->add<Shape>(sphereMesh());
  const auto savedBytes = [&] {
    std::vector<Bytes> files;
    for (const char* name : {"a.glb", "a.gltf", "a.obj", "a.stl", "a.ply"}) {
      save(root, folder / name);
      files.push_back(readFile(folder / name));
    }
    files.push_back(readFile(folder / "a.mtl"));
    return files;
  };
  const std::vector<Bytes> usual = savedBytes();

  const CommaLocale locale;
  EXPECT_TRUE(savedBytes() == usual);
  EXPECT_EQ(first<Transform>(load(folder / "a.glb"))->translation(), Vec3(1234.5, 0.25, 0));
}

TEST(Save, WaitsForBackgroundWork) {
  struct LateShape : BackgroundWork {
    bool finish() override {
      auto& group = static_cast<Group&>(node());
      if (group.childCount() > 0) return false;
      group.add<Shape>(oneTriangle());
      return true;
    }
    void deliver() override {}
    std::vector<Warning> warnings() const override { return {{.cause = "half failed"}}; }
  };
  const auto root = make<Group>();
  root->attach<LateShape>();
  const SavedFile saved = saveToMemory(root, "a.glb");
  EXPECT_EQ(causesOf(saved.warnings), "half failed\n");
  EXPECT_EQ(countContents(loadGlb(saved.bytes).root).triangles, 1);
}

TEST(Save, RefusesNamesThatItCannotServe) {
  const auto root = make<Group>();
  EXPECT_THAT([&] { save(root, "a.fbx"); }, throwsWith("a.fbx", ".glb"));
  EXPECT_THAT([&] { saveToMemory(root, "a.obj"); }, throwsWith("a.obj", "beside"));
  EXPECT_THAT([&] { save(root, "/no/such/folder/a.glb"); },
              throwsWith("a.glb", "cannot be written"));
}

TEST(SaveThreads, ScenesThatShareTheirPartsSaveAtOnce) {
  const auto shape = find<Shape>(paintedTriangles(9, 1));
  const auto bytesOfOwnScene = [&] { return glbOf(make<Shape>(shape->mesh(), shape->material())); };
  Bytes other;
  std::thread thread([&] {
    registerTestNodeTypes();
    other = bytesOfOwnScene();
  });
  const Bytes own = bytesOfOwnScene();
  thread.join();
  EXPECT_EQ(own, other);
}

class SaveFlat : public testing::Test {
 protected:
  std::string warningsFor(const char* name) { return causesOf(save(root_, folder_ / name)); }
  Model throughFile(const char* name) {
    save(root_, folder_ / name);
    return load(folder_ / name);
  }

  std::shared_ptr<Group> root_ = make<Group>();
  ScratchFolder folder_;
};

TEST_F(SaveFlat, AMirrorKeepsItsFrontsOutside) {
  const MeshData box = boxMesh();
  root_->add<Transform>(Trs{.scale = {-2, 1, 1}})->add<Shape>(box);
  const Vec3 size = bounds(box).size();
  for (const char* name : {"a.obj", "a.stl", "a.ply"}) {
    EXPECT_NEAR(enclosedVolumeOf(throughFile(name)), 2 * size.x * size.y * size.z, 1e-6) << name;
  }
}

TEST_F(SaveFlat, NormalsFollowThePose) {
  RiggedSheet sheet({.joints = 4, .influences = 3, .targets = 2});
  sheet.shake();
  root_ = sheet.root;
  const MeshData expected = sheet.expectedMesh();
  for (const char* name : {"a.obj", "a.ply"}) {
    const MeshData mesh = firstMesh(throughFile(name));
    ASSERT_EQ(mesh.triangles.size(), expected.triangles.size());
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
      EXPECT_TRUE(isNear(mesh.normals[mesh.triangles[index][0]],
                         expected.normals[expected.triangles[index][0]], 1e-4));
    }
  }
}

TEST_F(SaveFlat, ObjKeepsPhongMaterialsTexturesLinesAndPoints) {
  root_ = paintedTriangles(64, 1);
  root_->add<LineSet>(LineData{firstTriangle(), {{0, 1}, {1, 2}}});
  root_->add<PointSet>(firstTriangle());
  EXPECT_EQ(warningsFor("my model.obj"), "");
  const Model model = load(folder_ / "my model.obj");
  EXPECT_THAT(model, hasNoWarnings());
  const auto material = std::dynamic_pointer_cast<PhongMaterial>(first<Shape>(model)->material());
  EXPECT_EQ(material->factors(), (PhongFactors{.diffuse = Color(0.25F)}));
  EXPECT_EQ(material->texture(TextureSlot::BaseColor)->image()->data().bytes(),
            Array<std::uint8_t>{64});
  EXPECT_EQ(firstMesh(model).uv0, find<Shape>(root_)->mesh()->data().uv0);
  EXPECT_EQ(countContents(model.root).lines, 2);
  EXPECT_EQ(countContents(model.root).points, 3);
}

TEST_F(SaveFlat, ObjKeepsACutOut) {
  root_ = paintedTriangles(64, 1);
  const auto material = find<Shape>(root_)->material();
  material->setTexture(TextureSlot::BaseColor,
                       make<Texture>(ImageData({1, 1}, 4, Array<std::uint8_t>{9, 9, 9, 0})));
  material->setAlphaMode(AlphaMode::Mask);
  EXPECT_EQ(first<Shape>(throughFile("a.obj"))->material()->alphaMode(), AlphaMode::Mask);
}

TEST_F(SaveFlat, MapCoordinatesKeepTheirDetailUnlessInStl) {
  const Vec3 place(500'000.01, 5'000'000.02, 0.03);
  root_->add<Transform>(Trs{.translation = place, .scale = Vec3(0.1)})->add<Shape>(oneTriangle());
  for (const char* name : {"a.obj", "a.ply"}) {
    EXPECT_EQ(warningsFor(name), "");
    const Box box = localBounds(load(folder_ / name).root, Fit::Vertices);
    EXPECT_LT(glm::distance(box.min, place), 1e-6) << name;
    EXPECT_LT(glm::distance(box.max, place + Vec3(0.1, 0.1, 0)), 1e-6) << name;
  }
  EXPECT_THAT(warningsFor("a.stl"), HasSubstr("far from"));
}

TEST_F(SaveFlat, APointCloudKeepsItsColours) {
  const Array<Rgba> colors{{1, 0, 0, 1}, {0, 0.2F, 0, 1}, {0, 0, 0.5F, 1}};
  root_->add<PointSet>(firstTriangle(), colors);
  for (const char* name : {"a.obj", "a.ply"}) {
    EXPECT_EQ(warningsFor(name), "");
    const auto cloud = first<PointSet>(load(folder_ / name));
    EXPECT_EQ(cloud->positions(), firstTriangle());
    for (std::size_t point = 0; point < 3; ++point)
      EXPECT_TRUE(isNear(cloud->colors()[point], colors[point], 0.005));
  }
}

TEST_F(SaveFlat, EachFormatWarnsOfWhatItDrops) {
  using testing::AllOf;
  root_->add<Shape>(oneTriangle());
  for (const char* name : {"a.obj", "a.stl", "a.ply"}) EXPECT_EQ(warningsFor(name), "") << name;

  root_->addChild(paintedTriangles(1, 1));
  root_->add<Shape>(boxMesh(), make<PbrMaterial>());
  root_->add<PointSet>(firstTriangle());
  root_->add<PointLight>()->setVisible(false);
  root_->add<PerspectiveCamera>();
  root_->attach<Animator>(std::vector<Clip>(1));
  const auto common =
      AllOf(HasSubstr("lights"), HasSubstr("cameras"), HasSubstr("clips"), HasSubstr("hidden"));
  EXPECT_THAT(warningsFor("a.obj"),
              AllOf(common, HasSubstr("OBJ cannot hold materials other than")));
  EXPECT_THAT(warningsFor("a.stl"),
              AllOf(common, HasSubstr("STL cannot hold materials"), HasSubstr("lines and points")));
  EXPECT_THAT(warningsFor("a.ply"),
              AllOf(common, HasSubstr("PLY cannot hold textures"), HasSubstr("normals")));
}

TEST(SaveAndLoad, StlAndPlyKeepTheirPoseInAZUpScene) {
  const auto box = make<Shape>(boxMesh({2, 4, 6}));
  for (const char* name : {"a.stl", "a.ply"}) {
    const Model model = loadFromMemory(saveToMemory(box, name, {.upAxis = Axis::Z}).bytes, name,
                                       {.upAxis = Axis::Z});
    EXPECT_EQ(localBounds(*model.root).size(), Vec3(2, 4, 6)) << name;
    EXPECT_EQ(model.upAxis, Axis::Z);
  }
}

}  // namespace
}  // namespace coppice::test
