#include <cmath>

#include <fmt/core.h>

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/scene/vertex_sets.h"

#include "io/loading.h"

namespace coppice::test {
namespace {

constexpr std::string_view objSquare = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

Model loadObj(std::string_view text) { return loadText(text, "test.obj"); }
Model loadAfterSquare(std::string_view text) {
  return loadObj(fmt::format("{}{}", objSquare, text));
}
auto loadingAfterSquare(const char* text) {
  return [=] { loadAfterSquare(text); };
}

TEST(Obj, GivesOneMeshHoweverTheTextIsSaved) {
  const MeshData clean = firstMesh(loadObj("v 0 0 0\nv 1.5 0 0\nv 0 -2 0\nf 1 2 3\n"));
  EXPECT_EQ(clean, (MeshData{.positions = {{0, 0, 0}, {1.5, 0, 0}, {0, -2, 0}},
                             .triangles = {Triangle{0, 1, 2}}}));
  for (const char* text : {
           "v 0 0 0\r\nv 1.5 0 0\r\nv 0 -2 0\r\nf 1 2 3",
           "v 0 0 0\rv 1.5 0 0\rv 0 -2 0\rf 1 2 3\r\x1A",
           "v 0 0 0\r\r\nv 1.5 0 \\\r\r\n0\r\r\nv 0 -2 0\r\r\nf 1 2 3\r\r\n",
           "\uFEFFv 0 0 0\n\uFEFFv\u00A01.5\u00A00 0\nv 0 \u22122 0\nf 1 2 3\n",
           "  V\t0\t0\t0 \n\n V 1,5 0 0\n V 0, -2, 0\n F +1 2.0 3 \n",
           "# C:\\models\\\nv 0 0 0#a\nv 15D-1 0 0 1.0\nv 0 -2. .0 # b\nf 1 2 3#c\n",
           "o C:\\parts\\\nv 0 0 0\nv 1.5 0 0\nv 0 -2 0\ng \x95\\\nf 1 2\\\n3\n",
           "v 0 0 0\nv 1.5 0 0\nv 0 -2 0\nf -3 -2 -1\nv 9 9 9\n",
           "f 1/ 2// 3/0/0\nv 0 0 0\nv 1.5 0 0\nv 0 -2 0\nv nan nan nan\n",
           // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): it is one file.
           "// note\nvp 0 1\nv 0 0 0\nv 1.5 0 0\nv 0 -2 0\ns off\nusemtl (null)\ng\nf 1 \\\n2 \\ "
           "\n3\n",
       }) {
    const Model model = loadObj(text);
    EXPECT_EQ(firstMesh(model), clean) << text;
    EXPECT_THAT(model, hasNoWarnings()) << text;
  }
}

TEST(Obj, SplitsAVertexOnlyWhereItsCornersDiffer) {
  const MeshData mesh = firstMesh(
      loadAfterSquare("vt 0 0.25\nvt 1\nvn 0 0 2\nf 3/1/1 1/1/1 2/1/1\nf 1/1/-1 3/-1/1 4/1/1\n"));
  EXPECT_EQ(mesh.positions, (Array<Vec3f>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {1, 1, 0}}));
  EXPECT_EQ(mesh.triangles, (Array<Triangle>{{2, 0, 1}, {0, 4, 3}}));
  EXPECT_EQ(mesh.uv0[2], Vec2f(0, 0.75));
  EXPECT_EQ(mesh.uv0[4], Vec2f(1, 1));
  EXPECT_EQ(mesh.normals[4], Vec3f(0, 0, 1));
}

TEST(Obj, CoversConcavePolygonsExactly) {
  const char* corners = "v 0 0 0\nv 1 1 0\nv 2 0 0\nv 2 3 0\nv 1 2 0\nv 0 3 0\n";
  for (const auto& [face, area] : {std::pair("f 1 2 3 4 5 6", 4.0), std::pair("f 1 2 3 5", 1.0)}) {
    EXPECT_DOUBLE_EQ(areaOf(firstMesh(loadObj(fmt::format("{}{}\n", corners, face)))), area);
  }
}

TEST(Obj, SortsFacesByObjectGroupAndMaterial) {
  const Model model = loadAfterSquare(
      "f 1 2 3\no T\xFCr\ng left wing\nf 1 2 3\ng tail # rear\nf 1 3 4\ng left wing\nf 1 3 4\n"
      "o empty\no body\nf 2 3 4\nusemtl None\nf 1 2 4\n");
  ASSERT_EQ(model.root->childCount(), 3U);
  EXPECT_EQ(first<Group>(model, "Tür")->childCount(), 2U);
  EXPECT_EQ(first<Shape>(model, "left wing")->mesh()->data().triangles.size(), 2U);
  EXPECT_EQ(first<Shape>(model, "tail")->mesh()->data().positions.size(), 3U);
  EXPECT_EQ(first<Group>(model, "body")->childCount(), 2U);
}

TEST(Obj, SmoothsWithinAGroupAndAcrossSeams) {
  // Two faces at a right angle, whose shared edge has different texture coordinates in each.
  const auto normalsWith = [](const char* first, const char* second) {
    return firstMesh(loadAfterSquare(fmt::format(
                         "v 0 0 1\nvt 0 0\nvt 1 1\ns {}\nf 1/1 2/1 4/1\ns {}\nf 2/2 1/2 5/2\n",
                         first, second)))
        .normals;
  };
  const auto joined = normalsWith("1", "1");
  EXPECT_TRUE(isNear(joined[0], glm::normalize(Vec3f(0, 1, 1)), 1e-6));
  EXPECT_EQ(std::ranges::count(joined, joined[0]), 4);
  for (const char* other : {"2", "off"}) {
    EXPECT_EQ(std::ranges::count(normalsWith("1", other), Vec3f(0, 0, 1)), 3);
    EXPECT_EQ(std::ranges::count(normalsWith("1", other), Vec3f(0, 1, 0)), 3);
  }
  EXPECT_TRUE(normalsWith("0", "off").empty());
}

TEST(Obj, MakesUpForNormalsThatAreMissingOrBroken) {
  for (const char* second : {"f 1 3 4", "f 1//2 3//2 4//2", "f 1//3 3//1 4"}) {
    const MeshData mesh = firstMesh(loadAfterSquare(fmt::format(
        "vn 0 0 1\nvn -nan(ind) 1.#QNAN -1.#IND00\nvn 0 0 0\nf 1//1 2//1 3//1\n{}\n", second)));
    EXPECT_EQ(std::ranges::count(mesh.normals, Vec3f(0, 0, 1)), mesh.positions.size()) << second;
  }
  EXPECT_THAT(loadAfterSquare("f 1/1/1 2/2/2 3/3/3\n"), warnsOnceWith("line 5", "has none"));
}

TEST(Obj, ReadsVertexColorsAsSrgb) {
  const Rgba expected(1, linearFromSrgb(0.2F), 0, 1);
  for (const char* text : {"v 0 0 0 1 0.2 0\n", "v 0 0 0 255 51 0\n", "v 0 0 0 255 51 0 255\n",
                           "v 0 0 0\n#MRGB 00ff3300\n"}) {
    EXPECT_TRUE(isNear(first<PointSet>(loadObj(text))->colors()[0], expected, 1e-6)) << text;
  }
  const Model mixed = loadAfterSquare("v 0 0 1 1 0 0\ng plain\nf 1 2 3\ng red\nf 1 2 5\n");
  EXPECT_TRUE(first<Shape>(mixed, "plain")->mesh()->data().colors.empty());
  EXPECT_EQ(first<Shape>(mixed, "red")->mesh()->data().colors[2], Rgba(1, 0, 0, 1));
}

TEST(Obj, ReadsLinesAndPoints) {
  const Model model = loadAfterSquare("vt 0 0\nl 2/1 3/1 4/1\np 1 -1\n");
  EXPECT_EQ(first<LineSet>(model)->segments(), (Array<Segment>{{0, 1}, {1, 2}}));
  EXPECT_EQ(first<LineSet>(model)->positions()[0], Vec3f(1, 0, 0));
  EXPECT_EQ(first<PointSet>(model)->positions(), (Array<Vec3f>{{0, 0, 0}, {0, 1, 0}}));
  const Model cloud = loadAfterSquare("v 1.#INF 0 0\n");
  EXPECT_EQ(first<PointSet>(cloud)->positions().size(), 4U);
  EXPECT_THAT(cloud, warnsOnceWith("1 points are not finite"));
}

TEST(Obj, NamesTheLineOfAFault) {
  EXPECT_THAT(loadingAfterSquare("f 1 2 \\\n97\n"), throwsWith("test.obj: line 6", "97", "only 4"));
  EXPECT_THAT(loadingAfterSquare("f 0 1 2\n"), throwsWith("line 5", "counted from 1"));
  EXPECT_THAT(loadingAfterSquare("f 1 2 -5\nv 0 0 0\n"), throwsWith("-5", "4 vertices before"));
  EXPECT_THAT(loadingAfterSquare("vt 0 0\nf 1/1 2/2 3/1\n"), throwsWith("line 6", "1 texture"));
  EXPECT_THAT(loadingAfterSquare("f 1 2 x\n"), throwsWith("an index", "'x'"));
  EXPECT_THAT(loadingAfterSquare("v 1 2\nf 1 2 3\n"), throwsWith("line 5", "the line ends"));
  EXPECT_THAT(loadingAfterSquare("v 1 2 3v 1 2 3\n"), throwsWith("line 5", "'3v'"));
  EXPECT_THAT(loadingAfterSquare("f 1 2 3\n4\n"), throwsWith("line 6", "not a statement"));
  for (const char* cut : {"f 1 2", "f 1/1 2/1 3", "f 1/1 2/1 3/", "f 1//1 2//1 3//"}) {
    EXPECT_THAT(loadingAfterSquare(cut), throwsWith("line 5", "truncated")) << cut;
  }
  EXPECT_THAT(loadingAfterSquare("v 1e39 0 0\nf 1 2 5\n"), throwsWith("line 5", "finite"));
  EXPECT_THAT(loadingAfterSquare("cstype bspline\nsurf 0 1 0 1 1 2 3 4\n"), throwsWith("polygons"));
  EXPECT_THAT([] { loadObj("404: Not Found"); }, throwsWith("line 1", "404: Not Found"));
  EXPECT_THAT([] { loadAfterSquare(std::string(600, '\0') + "f 1 2 3"); }, throwsWith("damaged"));
}

TEST(Obj, WarnsOfWhatItLeavesOut) {
  EXPECT_THAT(loadAfterSquare("f 1 2\nf 1 2 3\nf 3\n"), warnsOnceWith("line 5", "too few"));
  EXPECT_THAT(loadAfterSquare("f 1 2 3\ncurv 0 1 1 2\nend\n"),
              warnsOnceWith("line 6", "free-form"));
  EXPECT_THAT(loadAfterSquare("bone a\nbone b\nf 1 2 3\n"), warnsOnceWith("line 5", "'bone'"));
  EXPECT_THAT(loadObj("# An empty scene\n"), warnsOnceWith("no vertices"));
}

class Mtl : public testing::Test {
 protected:
  Model loadWith(const std::string& library, const char* start = "mtllib a.mtl\nusemtl paint") {
    writeFile(folder_ / "a.mtl", library);
    writeFile(folder_ / "model.obj", fmt::format("{}\n{}f 1 2 3\n", start, objSquare));
    return load(folder_ / "model.obj");
  }

  template <class Kind = PhongMaterial>
  std::shared_ptr<Kind> paint(const std::string& lines) {
    const Model model = loadWith("newmtl paint\n" + lines);
    EXPECT_THAT(model, hasNoWarnings());
    auto material = std::dynamic_pointer_cast<Kind>(first<Shape>(model)->material());
    if (!material) throw std::logic_error("the material is of another kind");
    return material;
  }

  ImageData save(const char* name, Size size, int channels, const Bytes& samples) {
    ImageData image(size, channels, samples);
    std::filesystem::create_directories((folder_ / name).parent_path());
    writeImage(folder_ / name, image);
    return image;
  }

  static ImageData pixelsOf(const Material& material, TextureSlot slot = TextureSlot::BaseColor) {
    const auto texture = material.texture(slot);
    return texture ? texture->image()->data() : ImageData();
  }

  ScratchFolder folder_;
};

TEST_F(Mtl, GivesAPhongMaterial) {
  const auto material =
      paint("\tKa 1 1 1\r\nKD 0,5 0,25 0 # c\r\nKs 0.5\nKe 2 0 0\nNs 80\nd 0.75\nNi 1");
  EXPECT_EQ(material->name(), "paint");
  EXPECT_EQ(material->factors(), (PhongFactors{.diffuse = {0.5, 0.25, 0},
                                               .specular = Color(0.5),
                                               .specularExponent = 80,
                                               .emissive = {2, 0, 0},
                                               .transparency = 0.25}));
}

TEST_F(Mtl, ForgivesTheHabitsOfExporters) {
  save("a.png", {1, 1}, 3, {1, 2, 3});
  EXPECT_EQ(paint("Tr 1")->factors().transparency, 0);
  EXPECT_EQ(paint("Tr 0.25")->factors().transparency, 0.25);
  EXPECT_EQ(paint("d 1\nTr 0.25")->factors().transparency, 0);
  EXPECT_EQ(paint("Ks 1 1 1\nNs 0")->factors().specular, Color(0));
  EXPECT_EQ(paint("Ks 1 1 1\nillum 1")->factors().specular, Color(0));
  EXPECT_EQ(paint("Kd 255 0 0")->factors().diffuse, Color(1, 0, 0));
  EXPECT_EQ(paint("Kd 0 0 0\nmap_Kd a.png")->factors().diffuse, Color(1));
  EXPECT_EQ(paint("map_Ke a.png\nmap_Kd")->factors().emissive, Color(1));
  EXPECT_EQ(paint("map_Kd a.png\nmap_d a.png")->alphaMode(), AlphaMode::Opaque);
}

TEST_F(Mtl, ReadsMapOptionsAndNamesWithSpaces) {
  const ImageData wood = save("my maps/2 old wood.png", {1, 1}, 3, {1, 2, 3});
  const auto texture =
      paint("map_Kd -blendu off -mm 0 1 -s 2 3 1 -o 0.5 0.25 -clamp on my maps\\2 old wood.png ")
          ->texture(TextureSlot::BaseColor);
  EXPECT_EQ(texture->image()->data(), wood);
  EXPECT_EQ(texture->sampler().wrapV, Wrap::Clamp);
  // The file's (1, 1) goes to (2 + 0.5, 3 + 0.25), and both count v from the bottom.
  EXPECT_TRUE(isNear(texture->transform().matrix() * Vec3(1, 0, 1), Vec3(2.5, 1 - 3.25, 1)));
  EXPECT_EQ(pixelsOf(*paint("map_Kd \"my maps/2 old wood.png\" -bm 1 # note")), wood);
}

TEST_F(Mtl, PacksMapsIntoChannels) {
  save("color.png", {1, 1}, 3, {10, 20, 30});
  save("mask.png", {2, 1}, 1, {0, 255});
  save("gray.png", {1, 1}, 1, {128});
  const auto leaf = paint("map_Kd color.png\nmap_d mask.png");
  EXPECT_EQ(pixelsOf(*leaf), ImageData({2, 1}, 4, Bytes{10, 20, 30, 0, 10, 20, 30, 255}));
  EXPECT_EQ(leaf->alphaMode(), AlphaMode::Mask);
  const ImageData glass = save("glass.png", {1, 1}, 4, {1, 2, 3, 100});
  EXPECT_EQ(pixelsOf(*paint("map_Kd glass.png\nmap_d glass.png")), glass);
  EXPECT_EQ(paint("map_d glass.png")->alphaMode(), AlphaMode::Blend);

  const auto metal = paint<PbrMaterial>("Kd 1 0 0\nPr 0.5\nmap_Pr gray.png\nmap_Pm mask.png");
  EXPECT_EQ(metal->factors(), (PbrFactors{.baseColor = {1, 0, 0, 1}, .roughness = 0.5}));
  EXPECT_EQ(pixelsOf(*metal, TextureSlot::MetallicRoughness),
            ImageData({2, 1}, 4, Bytes{255, 128, 0, 255, 255, 128, 255, 255}));
}

TEST_F(Mtl, TellsNormalMapsFromHeights) {
  const ImageData normals = save("normals.png", {1, 1}, 3, {128, 128, 255});
  save("heights.png", {1, 1}, 3, {90, 90, 90});
  const auto material = paint<PbrMaterial>("Pm 1\nmap_Bump -bm 0.5 normals.png");
  EXPECT_EQ(pixelsOf(*material, TextureSlot::Normal), normals);
  EXPECT_EQ(material->factors().normalScale, 0.5);
  EXPECT_THAT(loadWith("newmtl paint\nbump heights.png"),
              warnsOnceWith("a.mtl: line 2", "heights"));
}

TEST_F(Mtl, FindsLibrariesAndMaterialsByAnyName) {
  writeFile(folder_ / "b c.mtl", "newmtl Material #25\nnewmtl Material #26\n");
  const auto nameWith = [&](const char* start) {
    const Model model = loadWith("newmtl Old Paint\n", start);
    EXPECT_THAT(model, hasNoWarnings()) << start;
    return first<Shape>(model)->material() ? first<Shape>(model)->material()->name() : "";
  };
  EXPECT_EQ(nameWith("mtllib a.mtl b c.mtl\nusemtl Material #26"), "Material #26");
  EXPECT_EQ(nameWith("usemtl old_paint # worn\nmtllib \"b c.mtl\" \"./a.mtl\" # two"), "Old Paint");

  const ImageData wood = save("wood.png", {1, 1}, 1, {7});
  save("parts/other.png", {1, 1}, 1, {8});
  writeFile(folder_ / "parts/d.mtl", "newmtl paint\nmap_Kd wood.png\nmap_Ke other.png\n");
  const Model model = loadWith("", "mtllib parts\\d.mtl\nusemtl paint");
  EXPECT_THAT(model, hasNoWarnings());
  EXPECT_EQ(pixelsOf(*first<Shape>(model)->material()), wood);
}

TEST_F(Mtl, WarnsOfWhatIsMissingOrBroken) {
  writeFile(folder_ / "bad.png", "<html>");
  EXPECT_THAT(loadWith("", "mtllib b.mtl\nusemtl paint"), warnsOnceWith("line 1", "'b.mtl'"));
  EXPECT_THAT(loadWith("newmtl other"), warnsOnceWith("model.obj: line 2", "'paint'"));
  EXPECT_THAT(loadWith("<!DOCTYPE html>"), warnsOnceWith("a.mtl", "web page"));
  EXPECT_THAT(loadWith("newmtl paint\nKd 1 x 1"), warnsOnceWith("a.mtl: line 2", "Kd 1 x 1"));
  EXPECT_THAT(loadWith("newmtl paint\nmap_Kd bad.png"), warnsOnceWith("line 2", "web page"));
  const Model dark = loadWith("newmtl unused\nmap_Kd gone.png\nnewmtl paint\nmap_Ke lost.png");
  EXPECT_THAT(dark, warnsOnceWith("a.mtl: line 4", "lost.png"));
  EXPECT_EQ(dynamic_cast<PhongMaterial&>(*first<Shape>(dark)->material()).factors().emissive,
            Color(0));

  writeFile(folder_ / "model.mtl", "newmtl paint");
  const Model renamed = loadWith("", "mtllib untitled.mtl\nusemtl paint");
  EXPECT_NE(first<Shape>(renamed)->material(), nullptr);
  EXPECT_THAT(warningsOf(renamed), testing::Contains(testing::HasSubstr("model.mtl")));
}

}  // namespace
}  // namespace coppice::test
