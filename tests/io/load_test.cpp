#include <cstdlib>

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/scene/transform.h"

#include "io/loading.h"

namespace coppice::test {
namespace {

TEST(Load, GoesByContentAndNotByExtension) {
  const GltfFile file;
  EXPECT_EQ(firstMesh(loadFromMemory(file.glb(), "a.gltf")).positions, firstTriangle());
  EXPECT_EQ(firstMesh(loadText("\n " + file.gltf(), "a.txt")).positions, firstTriangle());
}

TEST(Load, SaysWhatAnotherFileIs) {
  const auto loading = [](std::string_view text, const char* name = "a.GLB") {
    return [=] { loadText(text, name); };
  };
  EXPECT_THAT(loading(""), throwsWith("a.GLB", "empty"));
  EXPECT_THAT(loading("\xEF\xBB\xBF\r\n"), throwsWith("empty"));
  EXPECT_THAT(loading("\n<!DOCTYPE html>\n<html>"), throwsWith("web page"));
  EXPECT_THAT(loading("version https://git-lfs.github.com/spec/v1\n"), throwsWith("Git LFS"));
  EXPECT_THAT([] { loadText(std::string(4000, '\0'), "a.stl"); }, throwsWith("only zero bytes"));
  EXPECT_THAT(loading("PK\x03\x04"), throwsWith("zip"));
  EXPECT_THAT(loading(R"({"meshes": {}, "accessors": {}})"), throwsWith("glTF 1.0"));
  EXPECT_THAT(loading("404: Not Found"), throwsWith("line 1", "404: Not Found"));
  EXPECT_THAT(loading("some words", "a.txt"), throwsWith("not a model", "glTF"));
  Bytes old = GltfFile().glb();
  old[4] = 1;
  EXPECT_THAT([&] { loadFromMemory(old, "a.glb"); }, throwsWith("glTF 1.0"));
  const ScratchFolder folder;
  EXPECT_THAT([&] { load(folder / "absent.glb"); }, throwsWith("absent.glb", "No such file"));
}

TEST(Load, ReadsTheCommonEncodings) {
  std::string latin1 = GltfFile().set("/nodes/0/name", R"("T#r")").gltf(2);
  std::string utf8 = latin1;
  utf8.replace(utf8.find('#'), 1, "ü");
  latin1[latin1.find('#')] = '\xFC';
  std::string utf16 = "\xFF\xFE";
  for (const char letter : latin1) utf16 += {letter, '\0'};
  std::string utf32("\0\0\xFE\xFF", 4);
  for (const char letter : latin1) utf32 += {'\0', '\0', '\0', letter};
  for (const std::string& text : {"\xEF\xBB\xBF" + utf8, latin1, utf16, utf32, utf8 + '\0'}) {
    EXPECT_EQ(first<Transform>(loadText(text))->name(), "Tür");
  }
}

TEST(Load, ReadsNumbersOfAnyLengthAsStrtodDoes) {
  const std::string digits = "9800000011920928955078125314159265358979";
  for (const char* start : {"0.", "-0.", "0.000", "7.", "1234", "-9"}) {
    for (std::size_t length = 1; length <= digits.size(); ++length) {
      for (const char* exponent : {"", "E-07"}) {
        const std::string number = start + digits.substr(0, length) + exponent;
        const Model model =
            loadText(R"({"asset": {"version": "2.0"}, "scenes": [{"extras": )" + number + "}]}");
        EXPECT_EQ(model.root->userData().number(), std::strtod(number.c_str(), nullptr)) << number;
      }
    }
  }
}

TEST(Load, IgnoresTheLocale) {
  GltfFile file;
  file.set("/accessors/0/min", "[0, 0, 0]").set("/accessors/0/max", "[1, 1, 0]");
  std::string text = file.set("/nodes/0/translation", "[1234.5, 7, 0]").gltf();
  // So many digits take the parser's slow path.
  text.replace(text.find(",7,"), 3, ",0.25000000000000000000000001,");
  const Bytes broken = file.set("/nodes/0/mesh", "1234.5").glb();

  const CommaLocale locale;
  EXPECT_EQ(first<Transform>(loadText(text))->translation(), Vec3(1234.5, 0.25, 0));
  EXPECT_THAT([&] { loadFromMemory(broken, "a.glb"); }, throwsWith("is 1234.5,"));
}

class ReferencedFiles : public testing::Test {
 protected:
  /// Loads a model in the folder `model`, whose texture is `reference` and is kept at `actual`.
  Model loadWith(const std::string& reference, const std::string& actual) {
    const auto home = folder_ / std::to_string(++uses_) / "model";
    std::filesystem::create_directories(home);
    std::filesystem::create_directories((home / actual).parent_path());
    writeImage(home / actual, paint_);
    writeFile(home / "a.glb", GltfFile().setImage(R"({"uri": ")" + reference + "\"}").glb());
    return load(home / "a.glb");
  }

  bool isPainted(const Model& model) const {
    return first<Shape>(model)->material()->texture(TextureSlot::BaseColor)->image()->data() ==
           paint_;
  }

  ScratchFolder folder_;
  int uses_ = 0;
  ImageData paint_{{1, 1}, 3, Bytes{200, 100, 30}};
};

TEST_F(ReferencedFiles, MayBeSpeltInAnyWay) {
  const std::string absolute = (folder_ / "7/model/far.png").string();
  const std::vector<std::pair<std::string, std::string>> cases{
      {"t%C3%ABx/a%201.png", "tëx/a 1.png"},
      {"tëx/a 1.png", "tëx/a 1.png"},
      {"a%201.png", "a%201.png"},
      {"100%.png", "100%.png"},
      {R"(.\\maps\\a.png)", "maps/a.png"},
      {"../tex/a.png", "../tex/a.png"},
      {"file://" + absolute, absolute}};
  for (const auto& [reference, actual] : cases) {
    const Model model = loadWith(reference, actual);
    EXPECT_TRUE(isPainted(model)) << reference;
    EXPECT_THAT(model, hasNoWarnings());
  }
}

TEST_F(ReferencedFiles, AreFoundNearbyWithAWarning) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"MAPS/Paint.PNG", "maps/paint.png"},
      {R"(C:\\Users\\me\\Paint.png)", "paint.png"},
      {"file:///D:/work/maps/paint.png", "maps/paint.png"},
      {"/no/such/project/maps/paint.png", "../maps/paint.png"},
      {"paint.png", "Textures/paint.png"},
      {"/home/me/paint.png", "tex/paint.png"},
      {"TÜR ДУБ.png", "tür дуб.png"},
      {"t\u00FCr.png", "tu\u0308r.png"},
      {"https://host.invalid/paint.png", "paint.png"}};
  for (const auto& [reference, actual] : cases) {
    const Model model = loadWith(reference, actual);
    EXPECT_TRUE(isPainted(model)) << reference;
    EXPECT_THAT(model, warnsOnceWith("model/" + actual + "' is used"));
  }
}

TEST_F(ReferencedFiles, ThatAreMissingSayWhereTheyWereSought) {
  EXPECT_THAT(loadWith("a.png", "b.png"),
              warnsOnceWith("'a.png' was not found", folder_.path().string()));
  EXPECT_THAT(loadWith("http://host.invalid/a.png", "b.png"), warnsOnceWith("not fetched"));
}

TEST_F(ReferencedFiles, HoldBuffersToo) {
  GltfFile file;
  writeFile(folder_ / "a.gltf", file.set("/buffers/0/uri", R"("a%20b.bin")").gltf());
  writeFile(folder_ / "a b.bin", file.buffer());
  EXPECT_EQ(firstMesh(load(folder_ / "a.gltf")).positions, firstTriangle());
  writeFile(folder_ / "a b.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n");
  EXPECT_THAT([&] { load(folder_ / "a.gltf"); }, throwsWith("a%20b.bin", "Git LFS"));
}

}  // namespace
}  // namespace coppice::test
