#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "coppice/core/file.h"
#include "coppice/core/limits.h"
#include "coppice/geometry/image_data.h"
#include "coppice/io/save.h"
#include "coppice/scene/transform.h"
#include "coppice/scene/vertex_sets.h"

#include "io/damage.h"
#include "io/packed.h"

namespace coppice::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* pcdXyz = "FIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nCOUNT 1 1 1\n";

std::string pcdFile(std::string_view fields, std::uint64_t points, std::string_view encoding,
                    std::string_view data) {
  return fmt::format(
      "# .PCD v0.7 - Point Cloud Data file format\nVERSION 0.7\n{0}WIDTH {1}\nHEIGHT 1\n"
      "VIEWPOINT 0 0 0 1 0 0 0\nPOINTS {1}\nDATA {2}\n{3}",
      fields, points, encoding, data);
}

Model loadPcd(const std::string& file) { return loadText(file, "a.pcd"); }
std::shared_ptr<PointSet> pcdPoints(const std::string& file) {
  return first<PointSet>(loadPcd(file));
}
auto loadingPcd(const std::string& file) {
  return [file] { loadPcd(file); };
}

/// LZF that is only runs of bytes.
std::string lzfRuns(std::string_view bytes) {
  std::string tokens;
  for (std::size_t at = 0; at < bytes.size(); at += 32) {
    const std::string_view run = bytes.substr(at, 32);
    tokens.append(1, static_cast<char>(run.size() - 1)).append(run);
  }
  return tokens;
}

std::string withSizes(const std::string& tokens, std::size_t unpacked) {
  return packed(static_cast<std::uint32_t>(tokens.size()), static_cast<std::uint32_t>(unpacked)) +
         tokens;
}

/// Two points with a field of each type, in text, in binary and compressed.
std::vector<std::string> pcdOfEveryType() {
  constexpr const char* fields =
      "FIELDS a b c _ d e f g h x y z pair\nSIZE 1 1 2 1 2 4 4 8 8 4 8 2 8\n"
      "TYPE I U I U U I U I U F F I F\nCOUNT 1 1 1 2 1 1 1 1 1 1 1 1 2\n";
  const std::string text =
      "-128 255 -32768 0 0 65535 -7 4294967295 -9007199254740993 18446744073709551615 1 2 3 0.1 "
      "1e300\n"
      "1 2 3 0 0 4 5 6 7 8 -1 -2.5 -3 9 10\n";
  const std::vector<std::array<std::string, 2>> columns{
      {packed<std::int8_t>(-128), packed<std::int8_t>(1)},
      {packed<std::uint8_t>(255), packed<std::uint8_t>(2)},
      {packed<std::int16_t>(-32768), packed<std::int16_t>(3)},
      {"??", "??"},
      {packed<std::uint16_t>(65535), packed<std::uint16_t>(4)},
      {packed(-7), packed(5)},
      {packed(4294967295U), packed(6U)},
      {packed(-9007199254740993LL), packed(7LL)},
      {packed(~0ULL), packed(8ULL)},
      {packed(1.0F), packed(-1.0F)},
      {packed(2.0), packed(-2.5)},
      {packed<std::int16_t>(3), packed<std::int16_t>(-3)},
      {packed(0.1, 1e300), packed(9.0, 10.0)}};
  std::array<std::string, 2> rows;
  std::string byField;
  for (const auto& [one, other] : columns) {
    rows = {rows[0] + one, rows[1] + other};
    if (one != "??") byField.append(one).append(other);
  }
  return {pcdFile(fields, 2, "ascii", text), pcdFile(fields, 2, "binary", rows[0] + rows[1]),
          pcdFile(fields, 2, "binary_compressed", withSizes(lzfRuns(byField), byField.size()))};
}

TEST(Pcd, ReadsEveryTypeExactlyInEachEncoding) {
  const std::vector<PointProperty> expected{{"a", Array<std::int8_t>{-128, 1}},
                                            {"b", Array<std::uint8_t>{255, 2}},
                                            {"c", Array<std::int16_t>{-32768, 3}},
                                            {"d", Array<std::uint16_t>{65535, 4}},
                                            {"e", Array<std::int32_t>{-7, 5}},
                                            {"f", Array<std::uint32_t>{4294967295U, 6}},
                                            {"g", Array<std::int64_t>{-9007199254740993, 7}},
                                            {"h", Array<std::uint64_t>{~std::uint64_t{0}, 8}},
                                            {"pair", Array<double>{0.1, 1e300, 9, 10}, 2}};
  for (const std::string& file : pcdOfEveryType()) {
    const Model model = loadText(file, "misnamed.obj");
    EXPECT_THAT(model, hasNoWarnings());
    EXPECT_THAT(first<PointSet>(model)->positions(),
                ElementsAre(Vec3f(1, 2, 3), Vec3f(-1, -2.5, -3)));
    EXPECT_EQ(first<PointSet>(model)->properties(), expected);
  }
}

TEST(Pcd, SurvivesEveryTruncation) {
  const std::vector<std::string> files = pcdOfEveryType();
  // Text that stops within its last number cannot be told from a whole file.
  EXPECT_EQ(truncationsThatLoad(files[0], "a.pcd"), 2U);
  EXPECT_EQ(truncationsThatLoad(files[1], "a.pcd"), 0U);
  EXPECT_EQ(truncationsThatLoad(files[2], "a.pcd"), 0U);
}

TEST(Pcd, ReadsPackedColorsHoweverTheyAreWritten) {
  const auto colorOf = [](const char* name, char type, const char* encoding,
                          const std::string& data) {
    const std::string fields =
        fmt::format("FIELDS x y z {}\nSIZE 4 4 4 4\nTYPE F F F {}\n", name, type);
    return pcdPoints(pcdFile(fields, 1, encoding, data))->colors()[0];
  };
  const Rgba orange(1, linearFromSrgb(128 / 255.0F), 0, 1);
  EXPECT_EQ(colorOf("rgb", 'F', "ascii", fmt::format("0 0 0 {}", std::bit_cast<float>(0xFF8000))),
            orange);
  EXPECT_EQ(colorOf("rgb", 'U', "ascii", "0 0 0 16744448"), orange);
  EXPECT_EQ(colorOf("rgb", 'F', "ascii", "0 0 0 4294934528"), orange);
  EXPECT_EQ(colorOf("rgb", 'I', "ascii", "0 0 0 -32768"), orange);
  EXPECT_EQ(colorOf("rgb", 'F', "binary", packed(0, 0, 0, 0xFFFF8000)), orange);
  EXPECT_EQ(colorOf("rgba", 'U', "binary", packed(0, 0, 0, 0x00FF8000)), orange);
  EXPECT_EQ(colorOf("rgba", 'U', "binary", packed(0, 0, 0, 0x33FF8000)), Rgba(Color(orange), 0.2F));
}

TEST(Pcd, LeavesOutTheMissingPointsOfAnOrganizedCloud) {
  const Model model = loadPcd(
      "FIELDS x y z normal_x normal_y normal_z ring\nSIZE 4 4 4 4 4 4 2\nTYPE F F F F F F U\n"
      "WIDTH 2\nHEIGHT 2\nDATA ascii\n"
      "nan nan nan nan nan nan nan\n1 0 0 0 0 1 5\n0 inf 0 0 0 0 6\n2 0 0 0 1 0 7\n");
  EXPECT_THAT(model, hasNoWarnings());
  EXPECT_THAT(first<PointSet>(model)->properties(),
              ElementsAre(PointProperty{"normal", Array<float>{0, 0, 1, 0, 1, 0}, 3},
                          PointProperty{"ring", Array<std::uint16_t>{5, 7}}));
  EXPECT_THAT(saveToMemory(model.root, "b.pcd").warnings.at(0).cause, HasSubstr("organised"));
}

TEST(Pcd, ReadsOldAndLooseFiles) {
  const std::string binary = pcdFile(pcdXyz, 1, "binary", "");
  const std::string point = packed(1.0F, 2.0F, 3.0F);
  const std::string zeros(4096 - binary.size(), '\0');
  const std::string typed =
      "\xEF\xBB\xBFversion .7\r\nfields X Y Z\r\n\r\nwidth 1\r\ndata ASCII\r\n\r\n 1,0\t+2 3e0 "
      "\r\n";
  const std::vector<std::string> files{
      "# .PCD v.5\nCOLUMNS x y z\nPOINTS 1\nDATA ascii\n1 2 3",
      typed,
      "FIELDS x y z\rPOINTS 1\rDATA ascii\r# A scan\r1 2 3\r",
      pcdFile("FIELDS x _ y z\nCOUNT 1 3 1 1\n", 1, "ascii", "1 2 3\n"),
      pcdFile("FIELDS x none y z\nCOUNT 1 0 1 1\n", 1, "binary", point),
      binary + point + zeros,
      binary + zeros + point,
      binary + point + "\n"};
  for (const std::string& file : files) {
    const Model model = loadPcd(file);
    EXPECT_THAT(model, hasNoWarnings()) << file;
    EXPECT_THAT(first<PointSet>(model)->positions(), ElementsAre(Vec3f(1, 2, 3))) << file;
  }
}

TEST(Pcd, UnpacksCopiesAcrossItsWindows) {
  // Each value repeats the one 1,999 before it, and then the last repeats itself.
  constexpr std::size_t period = 1999;
  constexpr std::size_t points = 180'000;
  std::string start;
  for (std::size_t index = 0; index < period; ++index) start += packed(static_cast<float>(index));
  std::string tokens = lzfRuns(start);
  const auto copy = [&](std::size_t distance, std::size_t bytes) {
    for (std::size_t length = 0; bytes > 0; bytes -= length) {
      length = bytes > 264 ? 252 : bytes;
      tokens += {static_cast<char>(0xE0 | (distance - 1) >> 8), static_cast<char>(length - 9),
                 static_cast<char>(distance - 1)};
    }
  };
  copy(4 * period, 4 * (2 * points - period));
  copy(4, 4 * points);
  const ScratchFolder folder;
  writeFile(folder / "a.pcd",
            pcdFile(pcdXyz, points, "binary_compressed", withSizes(tokens, 12 * points)));
  const Array<Vec3f> positions = first<PointSet>(load(folder / "a.pcd"))->positions();
  ASSERT_EQ(positions.size(), points);
  for (std::size_t at = 0; at < points; at += 97) {
    ASSERT_EQ(positions[at], Vec3f(at % period, (points + at) % period, (2 * points - 1) % period));
  }
}

TEST(Pcd, KeepsThePrecisionOfMapCoordinates) {
  const std::string doubles = packed(500'000.125, 5e6 + 0.001, 7.0, 500'001.0, 5e6 + 1, 7.0);
  for (const std::string& file :
       {pcdFile("FIELDS x y z\nSIZE 8 8 8\n", 2, "binary", doubles),
        pcdFile(pcdXyz, 2, "ascii", "500000.125 5000000.001 7\n500001 5000001 7\n")}) {
    const Model saved = loadFromMemory(saveToMemory(loadPcd(file).root, "b.pcd").bytes, "b.pcd");
    EXPECT_NEAR(tightBounds(saved).min.y, 5e6 + 0.001, 1e-6);
  }
}

TEST(Pcd, SavesItsViewpointWithoutMovingThePoints) {
  const Model model =
      loadPcd(replaced(pcdFile(pcdXyz, 1, "ascii", "1 2 3\n"), "0 0 0 1 0 0 0", "4 5 6 0 1 0 0"));
  EXPECT_EQ(tightBounds(model).min, Vec3(1, 2, 3));
  const auto moved = make<Transform>();
  moved->setTranslation({1, 0, 0});
  moved->addChild(loadFromMemory(saveToMemory(model.root, "a.glb").bytes, "a.glb").root);
  EXPECT_THAT(detail::asText(saveToMemory(moved, "b.pcd").bytes),
              HasSubstr("VIEWPOINT 5 5 6 0 1 0 0\n"));
  EXPECT_THAT(saveToMemory(moved, "b.ply").warnings.at(0).cause, HasSubstr("viewpoint"));
}

TEST(Pcd, WarnsOfSlips) {
  for (const std::string& file :
       {pcdFile(pcdXyz, 1, "ascii", "1 2 3\n4 5 6\n"),
        pcdFile(pcdXyz, 1, "binary", packed(1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F))}) {
    EXPECT_THAT(loadPcd(file), warnsOnceWith("states 1 points, but the file has 2"));
    EXPECT_EQ(pcdPoints(file)->positions().size(), 2U);
  }
  EXPECT_THAT(loadPcd(pcdFile(pcdXyz, 0, "binary", "")), warnsOnceWith("no points"));
  EXPECT_THAT(loadPcd(replaced(pcdFile(pcdXyz, 1, "ascii", "1 2 3"), "WIDTH 1", "WIDTH 9")),
              warnsOnceWith("line 10", "WIDTH times HEIGHT is 9"));
  const Model rounded = loadPcd(
      pcdFile("FIELDS x y z i i\nSIZE 4 4 4 1 1\nTYPE F F F U U\n", 1, "ascii", "0 0 0 300 7.0"));
  EXPECT_THAT(rounded, warnsOnceWith("rounded"));
  EXPECT_THAT(first<PointSet>(rounded)->properties(),
              ElementsAre(PointProperty{"i", Array<std::uint8_t>{255}},
                          PointProperty{"i_2", Array<std::uint8_t>{7}}));
}

TEST(Pcd, NamesWhatIsWrong) {
  const auto changed = [](const char* from, const char* to) {
    return loadingPcd(replaced(pcdFile(pcdXyz, 2, "ascii", "1 2 3\n4 5 6\n"), from, to));
  };
  EXPECT_THAT(changed("4 5 6\n", ""), throwsWith("a.pcd", "truncated", "1 of the 2"));
  EXPECT_THAT(changed("1 2 3", "1 2"), throwsWith("line 12", "the line ends"));
  EXPECT_THAT(changed("4 5 6", "4 5 6 7"), throwsWith("line 13", "more than the 3"));
  EXPECT_THAT(changed("4 5 6", "4 five 6"), throwsWith("line 13", "'five'"));
  EXPECT_THAT(changed("x y z", "x y w"), throwsWith("line 3", "no positions"));
  EXPECT_THAT(changed("SIZE 4 4 4", "SIZE 4 4"), throwsWith("line 4", "FIELDS has 3"));
  EXPECT_THAT(changed("SIZE 4 4 4", "SIZE 4 2 4"), throwsWith("line 5", "'y'", "size 2"));
  EXPECT_THAT(changed("POINTS 2", "POINTS -2"), throwsWith("line 10", "a count"));
  EXPECT_THAT(changed("ascii", "zip"), throwsWith("line 11", "'zip'"));

  const auto compressed = [](const std::string& tokens, std::size_t unpacked) {
    return loadingPcd(pcdFile(pcdXyz, 1, "binary_compressed", withSizes(tokens, unpacked)));
  };
  EXPECT_THAT(compressed(lzfRuns("eight by"), 8), throwsWith("unpacks to 8 bytes"));
  EXPECT_THAT(compressed(lzfRuns("eight by"), 12), throwsWith("damaged"));
  EXPECT_THAT(compressed(lzfRuns("thirteen byte"), 12), throwsWith("damaged"));
  EXPECT_THAT(compressed(lzfRuns("eight by") + "\x40\x08", 12), throwsWith("damaged"));
}

TEST(Pcd, HasLimits) {
  for (const char* encoding : {"ascii", "binary", "binary_compressed"}) {
    EXPECT_THAT(loadingPcd(pcdFile(pcdXyz, 1ULL << 60, encoding, "1 2 3\n")),
                throwsWith("truncated"));
  }
  EXPECT_THAT(loadingPcd(pcdFile(pcdXyz, 300'000'000, "binary_compressed",
                                 withSizes("abc", 3'600'000'000))),
              throwsWith("cannot unpack to"));
  EXPECT_THAT(loadingPcd(pcdFile("FIELDS x y z w\nCOUNT 1 1 1 9000000000\n", 1, "ascii", "")),
              throwsWith("limit of 1048576 bytes"));
  std::string many = "FIELDS x y z";
  for (int field = 0; field < 4094; ++field) many += " w";
  EXPECT_THAT(loadingPcd(pcdFile(many + '\n', 1, "ascii", "")), throwsWith("limit is 4096"));

  const Limits before = limits();
  setLimits({.fileBytes = 1000});
  EXPECT_THAT(loadingPcd(pcdFile("FIELDS x y z\nSIZE 1 1 1\nTYPE U U U\n", 100, "binary",
                                 std::string(300, 'a'))),
              throwsWith("Limits::fileBytes"));
  setLimits(before);
}

TEST(PcdChannels, AreColours) {
  const auto points =
      pcdPoints(pcdFile("FIELDS x y z red green blue\nSIZE 4 4 4 1 1 1\nTYPE F F F U U U\n", 1,
                        "ascii", "0 0 0 255 0 255\n"));
  EXPECT_THAT(points->colors(), ElementsAre(Rgba(1, 0, 1, 1)));
  EXPECT_TRUE(points->properties().empty());
  EXPECT_THAT(pcdPoints(pcdFile("FIELDS x y z r g b\n", 1, "ascii", "0 0 0 0 1 0\n"))->colors(),
              ElementsAre(Rgba(0, 1, 0, 1)));
}

}  // namespace
}  // namespace coppice::test
