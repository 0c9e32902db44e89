#include "coppice/codecs/image_file.h"

#include "core/text/text.h"
#include "support/expect.h"

namespace coppice {
namespace {

using test::throwsWith;
using testing::ElementsAre;

std::string gifBytes(std::initializer_list<int> bytes) { return {bytes.begin(), bytes.end()}; }

/// A palette of 128 colours, in which colour i is (i, 2 i, 255). With 7 bits a pixel, each code is
/// a byte: 128 clears the table, and 129 ends the frame.
std::string gifOf(Size screen, Size frame, const std::string& pixels,
                  const std::string& extensions = {}) {
  const auto sizeOf = [](Size size) {
    return gifBytes({size.width & 255, size.width >> 8, size.height & 255, size.height >> 8});
  };
  std::string file = "GIF89a" + sizeOf(screen) + gifBytes({0x86, 5, 0});
  for (int color = 0; color < 128; ++color) file += gifBytes({color, 2 * color, 255});
  return file + extensions + gifBytes({',', 0, 0, 0, 0}) + sizeOf(frame) +
         gifBytes({0, 7, static_cast<int>(pixels.size()) + 2, 128}) + pixels +
         gifBytes({129, 0, ';'});
}

ImageData decodedGif(const std::string& file) {
  return decodeImage(detail::asBytes(file), "a.gif");
}

TEST(Gif, HasAlphaOnlyWhereSomethingIsClear) {
  const std::string comment = gifBytes({'!', 0xFE, 2, 'h', 'i', 0});
  EXPECT_THAT(decodedGif(gifOf({2, 1}, {2, 1}, "\1\7", comment)).bytes(),
              ElementsAre(1, 2, 255, 7, 14, 255));
  const std::string sevenIsClear = gifBytes({'!', 0xF9, 4, 1, 0, 0, 7, 0});
  EXPECT_THAT(decodedGif(gifOf({2, 1}, {2, 1}, "\1\7", sevenIsClear)).bytes(),
              ElementsAre(1, 2, 255, 255, 0, 0, 0, 0));
}

TEST(Gif, TakesAFrameOfAnotherSizeThanItsScreen) {
  EXPECT_THAT(decodedGif(gifOf({2, 1}, {1, 1}, "\1")).bytes(),
              ElementsAre(1, 2, 255, 255, 0, 0, 0, 0));
  EXPECT_EQ(decodedGif(gifOf({0, 0}, {1, 2}, "\1\2")).size(), (Size{1, 2}));
}

TEST(Gif, RefusesEveryTruncationOfItsFrame) {
  const std::string file = gifOf({2, 1}, {2, 1}, "\1\7", gifBytes({'!', 0xF9, 4, 1, 0, 0, 7, 0}));
  for (std::size_t size = 4; size + 1 < file.size(); ++size) {
    EXPECT_THAT([&] { decodedGif(file.substr(0, size)); }, throwsWith("a.gif", "truncated"));
  }
}

TEST(Gif, RefusesSizesThatItsDataCannotFill) {
  EXPECT_THAT([] { decodedGif(gifOf({65535, 65535}, {1, 1}, "\1")); }, throwsWith("imagePixels"));
  EXPECT_THAT([] { decodedGif(gifOf({9000, 9000}, {9000, 9000}, "\1")); }, throwsWith("truncated"));
  EXPECT_THAT([] { decodedGif(gifOf({2, 2}, {2, 2}, "\1\2\3")); }, throwsWith("missing"));
  EXPECT_THAT([] { decodedGif(gifOf({2, 2}, {0, 2}, "\1")); }, throwsWith("0x2"));
}

}  // namespace
}  // namespace coppice
