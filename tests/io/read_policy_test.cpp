#include <fmt/core.h>

#include "coppice/codecs/image_file.h"
#include "coppice/geometry/primitives.h"
#include "coppice/io/format.h"
#include "coppice/io/page_file.h"

#include "io/save/saving.h"
#include "support/scoped_variable.h"

namespace coppice::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class ModelPlaces : public testing::Test {
 protected:
  fs::path put(const fs::path& name, std::string_view text) const {
    fs::create_directories((folder_ / name).parent_path());
    writeFile(folder_ / name, text);
    return folder_ / name;
  }

  fs::path putImage(const fs::path& name) const {
    writeImage(put(name, ""), ImageData({1, 1}, 3, Array<std::uint8_t>{9, 8, 7}));
    return folder_ / name;
  }

  fs::path putObj(const std::string& stem, const std::string& texture) const {
    put(stem + ".mtl", "newmtl a\nmap_Kd " + texture + "\n");
    return put(stem + ".obj",
               "mtllib " + fs::path(stem).filename().string() +
                   ".mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
  }

  fs::path putRobot(const fs::path& name, const std::string& mesh) const {
    return put(name, "<robot name='r'><link name='a'><visual><geometry><mesh filename='" + mesh +
                         "'/></geometry></visual></link></robot>");
  }

  /// Whether loading the model opens the target. If not, a message must say how to allow that.
  static bool opens(const fs::path& model, const fs::path& target, LoadOptions options = {}) {
    bool opened = false;
    options.beforeReading = [&](const fs::path& file) { opened |= fs::equivalent(file, target); };
    std::string said;
    try {
      for (const std::string& message : warningsOf(load(model, options))) said += message;
    } catch (const Error& error) {
      said = error.what();
    }
    EXPECT_EQ(said.find("--allow-read") == std::string::npos, opened) << said;
    return opened;
  }

  ScratchFolder folder_;
  ScopedVariable workspaces_{"ROS_PACKAGE_PATH", nullptr};
};

TEST_F(ModelPlaces, NoSpellingLeadsOutside) {
  const fs::path secret = putImage("uploads/2/secret.png");
  for (const std::string& name : std::vector<std::string>{
           "../2/secret.png", R"(..\2\SECRET.png)", "%2e%2e/2/secret.png", secret.string(),
           "file://" + secret.string(), "C:/work/2/secret.png", "../1/../2/secret.png"}) {
    EXPECT_FALSE(opens(putObj("uploads/1/m", name), secret)) << name;
  }
}

TEST_F(ModelPlaces, NoLinkLeadsOutside) {
  const fs::path secret = putImage("private/secret.png");
  const fs::path model = putObj("pack/source/m", "wood.png");
  fs::create_symlink(secret, folder_ / "pack/source/wood.png");
  EXPECT_FALSE(opens(model, secret));
  fs::create_directory_symlink(folder_ / "private", folder_ / "pack/textures");
  EXPECT_FALSE(opens(putObj("pack/source/m", "../textures/secret.png"), secret));
}

TEST_F(ModelPlaces, BuffersLibrariesAndMeshesAreKeptInToo) {
  const fs::path mesh = putObj("private/m", "none.png");
  const fs::path library = folder_ / "private/m.mtl";
  EXPECT_FALSE(opens(put("in/a.obj", "mtllib ../private/m.mtl\nv 0 0 0\n"), library));
  EXPECT_FALSE(opens(putRobot("in/r.urdf", "../private/m.obj"), mesh));

  save(make<Shape>(boxMesh()), folder_ / "private/b.gltf");
  std::string text(detail::asText(readFile(folder_ / "private/b.gltf")));
  text.insert(text.find("b.bin"), "../private/");
  EXPECT_FALSE(opens(put("in/b.gltf", text), folder_ / "private/b.bin"));
}

TEST_F(ModelPlaces, OwnAndUsualFoldersAreRead) {
  for (const char* place : {"source/deep/er", "textures", "Textures/wood", "materials", "meshes"}) {
    const fs::path wood = putImage(fs::path("pack") / place / "wood.png");
    EXPECT_TRUE(opens(putObj("pack/source/m", fmt::format("../{}/wood.png", place)), wood))
        << place;
  }
  const fs::path far = putImage("textures/far.png");
  EXPECT_FALSE(opens(putObj("pack/source/m", "../../textures/far.png"), far));
}

TEST_F(ModelPlaces, ACacheOfLinksIsRead) {
  const fs::path wood = putImage("blobs/3f.png");
  putObj("blobs/m", "wood.png");
  fs::create_directories(folder_ / "snapshot/a");
  fs::create_symlink(wood, folder_ / "snapshot/a/wood.png");
  for (const char* name : {"m.obj", "m.mtl"}) {
    fs::create_symlink(folder_ / "blobs" / name, folder_ / "snapshot/a" / name);
  }
  EXPECT_TRUE(opens(folder_ / "snapshot/a/m.obj", wood));
}

TEST_F(ModelPlaces, TheCallerMayAllowMore) {
  const fs::path wood = putImage("library/wood.png");
  const fs::path model = putObj("work/a/m", "../../library/wood.png");
  EXPECT_TRUE(opens(model, wood, {.mayRead = [&](const fs::path& file, bool byDefault) {
                      return byDefault || file == wood;
                    }}));
  allowReading(folder_ / "lib");
  EXPECT_FALSE(opens(model, wood));
  allowReading(folder_ / "library");
  EXPECT_TRUE(opens(model, wood));
}

TEST_F(ModelPlaces, APackageIsReadIfItIsNamedOrHasAManifest) {
  const fs::path mesh = put("parts/cad/a.obj", "v 0 0 0\n");
  const fs::path robot = putRobot("jobs/1/r.urdf", "package://parts/cad/a.obj");
  EXPECT_FALSE(opens(robot, mesh));
  EXPECT_TRUE(opens(robot, mesh, {.packages = {{"parts", folder_ / "parts"}}}));
  workspaces_.set(folder_.path().c_str());
  EXPECT_TRUE(opens(robot, mesh));
  workspaces_.set(nullptr);
  for (const char* manifest : {"parts/package.xml", "parts/model.config"}) {
    put(manifest, "<package/>");
    EXPECT_TRUE(opens(robot, mesh));
    EXPECT_TRUE(opens(putRobot("jobs/1/s.urdf", "file://" + mesh.string()), mesh));
    fs::remove(folder_ / manifest);
  }
}

TEST_F(ModelPlaces, APackageIsNoWayOut) {
  const fs::path secret = put("jobs/2/a.obj", "v 0 0 0\n");
  put("ws/parts/package.xml", "<package><name>parts</name></package>");
  workspaces_.set((folder_ / "ws").c_str());
  for (const char* name : {"package://parts/../../jobs/2/a.obj", "package://jobs/2/a.obj",
                           "package://../jobs/2/a.obj", "$(find ../jobs)/2/a.obj"}) {
    EXPECT_FALSE(opens(putRobot("jobs/1/r.urdf", name), secret)) << name;
  }
}

TEST_F(ModelPlaces, APackageThatHoldsTheModelNeedsNoManifest) {
  EXPECT_TRUE(opens(putRobot("arm/urdf/r.urdf", "package://arm/cad/a.obj"),
                    put("arm/cad/a.obj", "v 0 0 0\n")));
  EXPECT_TRUE(opens(putRobot("zoo/dog/v2/r.urdf", "package://zoo/dog/meshes/a.obj"),
                    put("zoo/dog/meshes/a.obj", "v 0 0 0\n")));
  EXPECT_TRUE(opens(putRobot("zoo/dog/v2/r.urdf", "package://zoo/visual/a.obj"),
                    put("zoo/visual/a.obj", "v 0 0 0\n")));
  EXPECT_FALSE(opens(putRobot("zoo/dog/v2/r.urdf", "package://zoo/cat/meshes/a.obj"),
                     put("zoo/cat/meshes/a.obj", "v 0 0 0\n")));
  const ScopedVariable home("HOME", (folder_ / "arm").c_str());
  EXPECT_FALSE(opens(folder_ / "arm/urdf/r.urdf", folder_ / "arm/cad/a.obj"));
}

TEST_F(ModelPlaces, APageOutsideIsNeitherLoadedNorPassedOn) {
  const fs::path secret = put("private/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const fs::path index = put("in/index.glb", "");
  save(make<PagedGroup>(pageFromFile(secret)), index);
  const Model model = load(index);
  EXPECT_THAT(model, warnsOnceWith("a.obj", "--allow-read"));
  EXPECT_THAT(causesOf(loadPages(model.root)), HasSubstr("--allow-read"));
  EXPECT_EQ(countContents(model.root).triangles, 0);
  EXPECT_THAT(std::string(detail::asText(glbOf(model.root))), testing::Not(HasSubstr("a.obj")));
}

TEST_F(ModelPlaces, APageReadsWhereItsModelMay) {
  putImage("world/shared/wood.png");
  const fs::path tile = putObj("world/tiles/1/t", "../../shared/wood.png");
  save(make<PagedGroup>(pageFromFile(tile)), folder_ / "world/index.glb");
  const Model model = load(folder_ / "world/index.glb");
  EXPECT_EQ(causesOf(loadPages(model.root)), "");
  EXPECT_EQ(countContents(model.root).triangles, 1);
}

TEST_F(ModelPlaces, AProgramsFormatIsKeptInToo) {
  registerFormat({.name = "Pointer", .extensions = {".pointer"}, .read = [](ModelSource& source) {
                    source.readFile(std::string(detail::asText(source.bytes())));
                    return Model();
                  }});
  const fs::path secret = put("private/key", "key");
  EXPECT_FALSE(opens(put("in/a.pointer", secret.string()), secret));
}

TEST_F(ModelPlaces, DependenciesEndWhenAFileComesChangesOrIsAllowed) {
  std::vector<Dependency> seen;
  const auto reload = [&](const std::string& texture) {
    seen.clear();
    load(putObj("pack/m", texture),
         {.onDependency = [&](const Dependency& d) { seen.push_back(d); }});
    put("pack/unrelated.txt", texture);
    EXPECT_TRUE(areCurrent(seen)) << texture;
  };
  for (const char* arrival : {"pack/textures/Wood.png", "pack/WOOD.PNG", "pack/wood.png"}) {
    reload("wood.png");
    putImage(arrival);
    EXPECT_FALSE(areCurrent(seen)) << arrival;
  }
  reload("wood.png");
  put("pack/wood.png", "changed");
  EXPECT_FALSE(areCurrent(seen));

  putImage("library/oak.png");
  reload("../library/oak.png");
  allowReading(folder_ / "library");
  EXPECT_FALSE(areCurrent(seen));
}

}  // namespace
}  // namespace coppice::test
