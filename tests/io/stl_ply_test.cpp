#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/scene/vertex_sets.h"

#include "io/damage.h"

namespace coppice::test {
namespace {

template <class T>
std::string raw(T value, bool bigEndian = false) {
  const auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
  return bigEndian ? std::string(bytes.rbegin(), bytes.rend())
                   : std::string(bytes.begin(), bytes.end());
}

MeshData unitSquare() {
  return {.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
          .triangles = {{0, 1, 2}, {0, 2, 3}}};
}

Model loadStl(std::string_view bytes) { return loadText(bytes, "test.stl"); }

std::string binaryStl(std::string title, std::uint32_t count = 2,
                      std::array<std::uint16_t, 2> attributes = {}) {
  title.resize(80);
  std::string file = title + raw(count);
  const MeshData square = unitSquare();
  for (std::size_t facet = 0; facet < 2; ++facet) {
    file += raw(Vec3f(0));
    for (const std::uint32_t vertex : square.triangles[facet])
      file += raw(square.positions[vertex]);
    file += raw(attributes[facet]);
  }
  return file;
}

constexpr std::string_view stlFacets =
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 1 0\nendloop\nendfacet\n"
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 1 0\nvertex 0 1 0\nendloop\nendfacet\n";

TEST(Stl, GivesOneWeldedMeshHoweverItIsSaved) {
  const std::string clean = fmt::format("solid part\n{}endsolid part\n", stlFacets);
  std::string oneLine = clean;
  std::ranges::replace(oneLine, '\n', ' ');
  std::string utf16 = "\xFF\xFE";
  for (const char letter : clean) utf16 += {letter, '\0'};
  for (const std::string& file : std::vector<std::string>{
           clean, oneLine, utf16, binaryStl(""), binaryStl("solid facet normal"), binaryStl("{"),
           binaryStl("solid part") + "\r\n", binaryStl("", 2, {0x2020, 0x2020}),
           binaryStl(utf16) + std::string(100, '\0'),
           fmt::format("solid a{}\n{}endsolid", std::string(70, '\0'), stlFacets),
           // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): it is one file.
           "SOLID\r COLOR 1 0 0\r FACET NORMAL -1.#IND -1.#IND ******\r OUTER LOOP\r"
           "VERTEX 0,0 0 -0\rVERTEX 1.0E+000 0 0\rVERTEX 1\r1\r0\rVERTEX 0 1 0\r"
           "END LOOP\rEND FACET\rEND SOLID other\r"}) {
    const Model model = loadStl(file);
    EXPECT_EQ(firstMesh(model), unitSquare()) << file;
    EXPECT_EQ(first<Shape>(model)->material(), nullptr);
    EXPECT_THAT(model, hasNoWarnings());
  }
}

TEST(Stl, GivesEachSolidAShape) {
  const Model model =
      loadStl(fmt::format("solid left wing\n{0}endsolid\nsolid facet 2\n{0}endsolid\n", stlFacets));
  EXPECT_EQ(first<Shape>(model, "left wing")->mesh()->data(), unitSquare());
  EXPECT_EQ(first<Shape>(model, "facet 2")->mesh()->data(), unitSquare());
}

TEST(Stl, LetsWholeDataWinOverACountOrAClosingLine) {
  const auto expectSquareWith = [](const std::string& file, const char* warning) {
    const Model model = loadStl(file);
    EXPECT_EQ(firstMesh(model), unitSquare());
    EXPECT_THAT(model, warnsOnceWith(warning));
  };
  expectSquareWith(binaryStl("", 0), "states 0 triangles, but the file has 2");
  expectSquareWith(binaryStl("solid", 1), "states 1 triangles");
  expectSquareWith(binaryStl("") + std::string(50, 'x'), "50 bytes after");
  expectSquareWith(fmt::format("solid\n{}", stlFacets), "'endsolid' is missing");
  expectSquareWith(fmt::format("solid\n{}endsolid\nThank you", stlFacets), "after the last solid");
}

TEST(Stl, WarnsOfAnEndThatWasNeverWritten) {
  EXPECT_THAT(loadStl(binaryStl("", 4) + std::string(100, '\0')),
              warnsOnceWith("triangle 2", "last 2 of the 4"));
}

TEST(Stl, RefusesWhatIsNotWhole) {
  const auto loading = [](const std::string& file) { return [=] { loadStl(file); }; };
  EXPECT_THAT(loading(binaryStl("solid").substr(0, 160)), throwsWith("states 2", "truncated"));
  EXPECT_THAT(loading(binaryStl("", 0).substr(0, 160)), throwsWith("triangle 1", "truncated"));
  EXPECT_THAT(loading(binaryStl("", 4'000'000'000)), throwsWith("4000000000"));
  EXPECT_THAT(loading(binaryStl("").replace(146, 4, raw(NAN))), throwsWith("triangle 1", "finite"));
  EXPECT_THAT(loading(binaryStl("").replace(96, 1, "\r\n")), throwsWith("line ends"));
  const std::string start = "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n";
  EXPECT_THAT(loading(start + "vertex 1 1 0"), throwsWith("line 6", "truncated"));
  EXPECT_THAT(loading(start + "endloop\n"), throwsWith("line 6", "'vertex'", "'endloop'"));
  EXPECT_THAT(loading(start + "vertex 1 inf 0\n"), throwsWith("line 6", "finite"));
  EXPECT_THAT(loading("Not Found"), throwsWith("line 1", "'solid'"));
}

TEST(Stl, ReadsBothKindsOfColor) {
  const auto colorOf = [](const MeshData& mesh, std::size_t facet) {
    return mesh.colors[mesh.triangles[facet][0]];
  };
  const MeshData visCam = firstMesh(loadStl(binaryStl("", 2, {0x801F, 0xFC00})));
  EXPECT_EQ(colorOf(visCam, 0), Rgba(0, 0, 1, 1));
  EXPECT_EQ(colorOf(visCam, 1), Rgba(1, 0, 0, 1));
  const std::string green("COLOR=\0\xFF\0\xFF", 10);
  const MeshData magics = firstMesh(loadStl(binaryStl(green, 2, {0x001F, 0x8000})));
  EXPECT_EQ(colorOf(magics, 0), Rgba(1, 0, 0, 1));
  EXPECT_EQ(colorOf(magics, 1), Rgba(0, 1, 0, 1));
  const auto whole = first<Shape>(loadStl(binaryStl(green)))->material();
  EXPECT_EQ(dynamic_cast<PhongMaterial&>(*whole).factors().diffuse, Color(0, 1, 0));
}

TEST(Stl, YieldsTheColorInItsTitleToARobot) {
  const ScratchFolder folder;
  writeFile(folder / "part.stl", binaryStl("COLOR=aaaa"));
  writeFile(folder / "a.urdf", R"(<robot name="a"><link name="a"><visual>
      <geometry><mesh filename="part.stl"/></geometry>
      <material name="red"><color rgba="1 0 0 1"/></material></visual></link></robot>)");
  const auto material = first<Shape>(load(folder / "a.urdf"))->material();
  EXPECT_EQ(material->name(), "red");
}

constexpr std::string_view plyXyz = "property float x\nproperty float y\nproperty float z\n";
constexpr std::string_view plyIndices = "property list uchar int vertex_indices\n";
constexpr std::string_view plyCorners = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n";

Model loadPly(std::string_view bytes) { return loadText(bytes, "test.ply"); }

/// The square's vertices, and then other elements. With one line for those, the data starts at 10.
std::string plySquare(std::string_view elements, std::string_view data) {
  return fmt::format("ply\nformat ascii 1.0\nelement vertex 4\n{}{}end_header\n{}{}", plyXyz,
                     elements, plyCorners, data);
}

std::string plyFaces(std::uint64_t count, std::string_view data, std::string_view more = "") {
  return plySquare(fmt::format("element face {}\n{}{}", count, plyIndices, more), data);
}

/// Faces come first, and its types and properties are out of the ordinary.
std::string binaryPly(bool big, const char* lineEnd = "\n", int vertices = 4) {
  std::string file = fmt::format(
      "ply{0}format binary_{1}_endian 1.0{0}element face 1{0}property uchar flags{0}"
      "property list ushort int16 vertex_index{0}element camera 1{0}property list char int64 k{0}"
      "element vertex {2}{0}property double z{0}property int y{0}property float32 "
      "x{0}end_header{0}",
      lineEnd, big ? "big" : "little", vertices);
  file += '\n' + raw<std::uint16_t>(4, big);
  for (std::int16_t index = 0; index < 4; ++index) file += raw(index, big);
  file += '\1' + raw<std::int64_t>(-1);
  for (const MeshData square = unitSquare(); const Vec3f& position : square.positions) {
    file += raw<double>(position.z, big) + raw(static_cast<int>(position.y), big) +
            raw(position.x, big);
  }
  return file;
}

TEST(Ply, GivesOneMeshHoweverItIsSaved) {
  const std::string clean = plyFaces(1, "4 0 1 2 3\n");
  std::string oldMac = clean;
  std::ranges::replace(oldMac, '\n', '\r');
  std::string utf16 = "\xFE\xFF";
  for (const char letter : clean) utf16 += {'\0', letter};
  for (const std::string& file : std::vector<std::string>{
           clean, oldMac, utf16, "\uFEFF" + clean, plyFaces(2, "\n3 0 1 2 \n# note\n3.0 0 2 3"),
           plyFaces(2, "3 0 1\n2 3 0\n2 3\n"), plyFaces(2, "3 0 1 2 3 0 2 3\n"),
           plyFaces(1, "4 0 1 2 3 2 nan 1,5\n", "property list uchar float quality\n"),
           plySquare("Made by a scanner\ncomment end_header\nelement nothing 9\nELEMENT Face 1\n"
                     "PROPERTY LIST uint8 uint32 Vertex_Index\nelement edge 0\n",
                     "4 0 1 2 3\n"),
           binaryPly(false), binaryPly(true), binaryPly(false, "\r\n"),
           binaryPly(true, "\r") + "\n"}) {
    const Model model = loadPly(file);
    EXPECT_EQ(firstMesh(model), unitSquare()) << file;
    EXPECT_THAT(model, hasNoWarnings());
  }
}

TEST(Ply, ReadsDigitsOfEveryLength) {
  std::string vertices;
  std::string faces;
  std::vector<Vec3f> positions;
  std::vector<Triangle> triangles;
  for (std::uint32_t length = 1; length <= 14; ++length) {
    const std::string number = "0." + std::string("90817263544536").substr(0, length);
    vertices += fmt::format("{0} -{0} {1}\n", number, length);
    positions.emplace_back(std::stod(number), -std::stod(number), length);
    if (length < 3) continue;
    faces += fmt::format("3 0 1 {:0{}}\n", length - 1, length);
    triangles.push_back({0, 1, length - 1});
  }
  const MeshData mesh = firstMesh(loadPly(
      fmt::format("ply\nformat ascii 1.0\nelement vertex 14\n{}element face 12\n{}end_header\n{}{}",
                  plyXyz, plyIndices, vertices, faces)));
  EXPECT_EQ(mesh.positions, Array(positions));
  EXPECT_EQ(mesh.triangles, Array(triangles));
}

TEST(Ply, ReadsColorsOfEveryTypeAndName) {
  const auto colorWith = [](const char* type, std::array<const char*, 3> names,
                            const char* values) {
    const Model model = loadPly(fmt::format(
        "ply\nformat ascii 1.0\nelement vertex 1\n{0}property {1} {2}\nproperty {1} {3}\n"
        "property {1} {4}\nproperty uchar alpha\nend_header\n0 0 0 {5}\n",
        plyXyz, type, names[0], names[1], names[2], values));
    return first<PointSet>(model)->colors()[0];
  };
  const Rgba orange(1, linearFromSrgb(0.2F), 0, 1);
  const std::array plain{"red", "green", "blue"};
  EXPECT_TRUE(isNear(colorWith("uchar", plain, "255 51 0 255"), orange, 1e-6));
  EXPECT_TRUE(isNear(colorWith("ushort", {"r", "g", "b"}, "65535 13107 0 0"), orange, 1e-6));
  EXPECT_TRUE(isNear(colorWith("float", plain, "1 0.2 0 255"), orange, 1e-6));
  EXPECT_TRUE(
      isNear(colorWith("float", {"diffuse_blue", "diffuse_green", "diffuse_red"}, "0 51 255 0"),
             orange, 1e-6));
  EXPECT_TRUE(
      isNear(colorWith("float", {"f_dc_0", "f_dc_1", "f_dc_2"}, "9 -1.063472 -9 0"), orange, 1e-6));
  EXPECT_TRUE(isNear(colorWith("uchar", plain, "1 0 0 51"), {1 / 255.0 / 12.92, 0, 0, 0.2}, 1e-6));
}

TEST(Ply, ReadsNormalsAndCoordinatesOfVertices) {
  const MeshData mesh = firstMesh(loadPly(fmt::format(
      "ply\nformat ascii 1.0\nelement vertex 3\n{}property float nx\nproperty float ny\n"
      "property float nz\nproperty float s\nproperty float t\nelement face 1\n{}end_header\n"
      "0 0 0 0 3 0 0.5 0.25\n1 0 0 0 0 0 0 0\n0 1 0 0 0 1 0 0\n3 0 1 2\n",
      plyXyz, plyIndices)));
  EXPECT_EQ(mesh.normals, (Array<Vec3f>{{0, 1, 0}, {0, 0, 1}, {0, 0, 1}}));
  EXPECT_EQ(mesh.uv0[0], Vec2f(0.5, 0.75));
}

TEST(Ply, SplitsVerticesForTheColorsOfFaces) {
  const MeshData mesh = firstMesh(
      loadPly(plyFaces(2, "3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n",
                       "property uchar red\nproperty uchar green\nproperty uchar blue\n")));
  for (std::size_t corner = 0; corner < 3; ++corner) {
    EXPECT_EQ(mesh.colors[mesh.triangles[0][corner]], Rgba(1, 0, 0, 1));
    EXPECT_EQ(mesh.colors[mesh.triangles[1][corner]], Rgba(0, 0, 1, 1));
  }
}

TEST(Ply, KeepsCoordinatesWithTheCornersOfAConcaveFace) {
  const MeshData mesh = firstMesh(
      loadPly(fmt::format("ply\nformat ascii 1.0\nelement vertex 4\n{}element face 1\n{}property "
                          "list uchar float texcoord\n"
                          "end_header\n0 0 0\n1 1 0\n2 0 0\n1 2 0\n4 0 1 2 3 8 0 0 1 1 2 0 1 2\n",
                          plyXyz, plyIndices)));
  EXPECT_DOUBLE_EQ(areaOf(mesh), 1);
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    EXPECT_EQ(mesh.uv0[vertex], Vec2f(mesh.positions[vertex].x, 1 - mesh.positions[vertex].y));
  }
}

TEST(Ply, GivesEachTextureAShape) {
  const ScratchFolder folder;
  const std::array images{ImageData({1, 1}, 1, Bytes{1}), ImageData({1, 1}, 1, Bytes{2})};
  writeImage(folder / "a.png", images[0]);
  writeImage(folder / "b c.png", images[1]);
  writeFile(folder / "scan.ply",
            plyFaces(3, "3 0 1 2 6 0 0 1 0 1 1 1\n3 0 2 3 6 0 0 1 1 0 1 0\n3 0 1 3 0 -1\n",
                     "property list uchar float texcoord\nproperty int texnumber\n"
                     "comment TextureFile a.png\ncomment TextureFile b c.png\n"));
  const Model model = load(folder / "scan.ply");
  EXPECT_THAT(model, hasNoWarnings());
  std::vector<std::shared_ptr<Shape>> shapes;
  for (const auto& child : *model.root) shapes.push_back(std::dynamic_pointer_cast<Shape>(child));
  ASSERT_EQ(shapes.size(), 3U);
  for (std::size_t index = 0; index < 2; ++index) {
    EXPECT_EQ(shapes[index]->material()->texture(TextureSlot::BaseColor)->image()->data(),
              images[index]);
  }
  EXPECT_EQ(shapes[0]->mesh()->data().positions, (Array<Vec3f>{{0, 0, 0}, {1, 1, 0}, {0, 1, 0}}));
  EXPECT_EQ(shapes[2]->material(), nullptr);
}

TEST(Ply, ReadsStripsEdgesAndClouds) {
  const Model strips = loadPly(plySquare(
      "element tristrips 1\nproperty list int int vertex_indices\n", "10 0 1 3 2 2 -1 1 2 3 -1\n"));
  EXPECT_EQ(firstMesh(strips).triangles, (Array<Triangle>{{0, 1, 3}, {3, 1, 2}, {1, 2, 3}}));

  const std::string edge = "element edge 1\nproperty int vertex1\nproperty int vertex2\n";
  EXPECT_EQ(first<LineSet>(loadPly(plySquare(edge, "1 3\n")))->positions(),
            (Array<Vec3f>{{1, 0, 0}, {0, 1, 0}}));
  const Model red = loadPly(
      plySquare(edge + "property uchar r\nproperty uchar g\nproperty uchar b\n", "1 3 255 0 0\n"));
  EXPECT_EQ(first<LineSet>(red)->colors(), (Array<Rgba>{{1, 0, 0, 1}, {1, 0, 0, 1}}));

  EXPECT_EQ(first<PointSet>(loadPly(plyFaces(0, "")))->positions(), unitSquare().positions);
  const Model holes = loadPly(fmt::format(
      "ply\nformat ascii 1.0\nelement vertex 2\n{}end_header\nnan nan nan\n1 2 3\n", plyXyz));
  EXPECT_EQ(first<PointSet>(holes)->positions(), (Array<Vec3f>{Vec3f(1, 2, 3)}));
  EXPECT_THAT(holes, warnsOnceWith("not finite"));
}

TEST(Ply, LetsWholeDataWinOverACount) {
  const auto expectSquareWith = [](const std::string& file, const char* warning) {
    const Model model = loadPly(file);
    EXPECT_EQ(firstMesh(model).triangles, unitSquare().triangles);
    EXPECT_THAT(model, warnsOnceWith(warning));
  };
  expectSquareWith(plyFaces(0, "3 0 1 2\n3 0 2 3\n"), "states 0, but the file has 2");
  for (const char* count : {"0", "3", "5"}) {
    std::string file = plyFaces(2, "3 0 1 2\n3 0 2 3\n");
    expectSquareWith(file.replace(file.find("vertex 4") + 7, 1, count), "but the file has 4");
  }
  expectSquareWith(plyFaces(1, "4 0 1 2 3 255 0 0\n"), "line 14: has more values");
  expectSquareWith(plyFaces(2, "4 0 1 2 3\n2 0 1\n"), "too few corners");
  expectSquareWith(binaryPly(true) + std::string(16, '\1'), "states 4, but the file has 5");
  expectSquareWith(binaryPly(true) + "The end", "7 bytes after");
}

TEST(Ply, RefusesWhatIsNotWhole) {
  const auto loading = [](const std::string& file) { return [=] { loadPly(file); }; };
  const auto changed = [&](const char* from, const char* to) {
    std::string file = plyFaces(1, "3 0 1 2\n");
    return loading(file.replace(file.find(from), std::string_view(from).size(), to));
  };
  EXPECT_THAT(loading(plyFaces(2, "3 0 1 2\n")), throwsWith("'face'", "truncated", "1 of the 2"));
  EXPECT_THAT(loading(plyFaces(1ULL << 50, "3 0 1 2\n")), throwsWith("truncated"));
  EXPECT_THAT(loading(binaryPly(false, "\n", 2'000'000'000)), throwsWith("4 of the 2000000000"));
  EXPECT_THAT(loading(plyFaces(1, "3 0 1")), throwsWith("line 14", "truncated"));
  EXPECT_THAT(loading(plyFaces(1, "999999999999 0 1 2\n")), throwsWith("line 14", "an index"));
  EXPECT_THAT(loading(plyFaces(1, "3 0 1 4\n")), throwsWith("line 14", "index 4", "4 vertices"));
  EXPECT_THAT(loading(replaced(plyFaces(2, "3 0 1 2\n"), "vertex 4", "vertex 5")),
              throwsWith("line 14"));
  EXPECT_THAT(changed("vertex 4", "vertex 4000000000"), throwsWith("too short", "4000000000"));
  const std::string binary =
      "ply\r\nformat binary_little_endian 1.0\r\nelement vertex 1\r\n"
      "property uchar x\r\nproperty uchar y\r\n";
  EXPECT_THAT(loading(binary + "end_header\r\n\r\n\1"), throwsWith("line ends"));
  EXPECT_THAT(loading(fmt::format("{}element face 1\n{}end_header\nab{}", binary, plyIndices,
                                  std::string(1, '\0') + "more")),
              throwsWith("does not fit", "4 bytes"));
  EXPECT_THAT(changed("vertex 4", "vertex -4"), throwsWith("line 3", "a count"));
  EXPECT_THAT(changed("1 1 0", "1 inf 0"), throwsWith("vertex 2", "finite"));
  EXPECT_THAT(changed("float y", "real y"), throwsWith("line 5", "'real'"));
  EXPECT_THAT(changed("float x", "float w"), throwsWith("has no x"));
  EXPECT_THAT(changed("ascii", "binary"), throwsWith("line 2", "'binary'"));
  EXPECT_THAT(changed("end_header", ""), throwsWith("end_header"));
}

}  // namespace
}  // namespace coppice::test
