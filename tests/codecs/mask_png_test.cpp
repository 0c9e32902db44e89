// The oracle is libpng, which also checks the stream's checksum.

#include <gtest/gtest.h>

#include "coppice/codecs/image_file.h"

#include "codecs/png_writer.h"

namespace coppice::test {
namespace {

void expectMaskReadsBack(Size size, const std::vector<detail::PixelRange>& ranges) {
  std::vector<std::uint8_t> bytes(static_cast<std::size_t>(size.width) * size.height);
  for (const auto [first, end] : ranges) std::fill_n(&bytes[first], end - first, 255);
  EXPECT_TRUE(decodeImage(detail::encodeMaskPng(size, ranges)) == ImageData(size, 1, bytes));
}

TEST(MaskPng, HasRunsOfEveryLength) {
  std::vector<detail::PixelRange> ranges(530);
  for (std::size_t row = 0; row < 530; ++row) ranges[row] = {530 * row, 531 * row + 1};
  expectMaskReadsBack({530, 530}, ranges);
}

TEST(MaskPng, MayBeEmptyFullOrLongerThanTheChecksumsPeriod) {
  expectMaskReadsBack({1, 1}, {});
  expectMaskReadsBack({1, 2}, {{0, 1}, {1, 2}});
  expectMaskReadsBack({70'000, 3}, {{0, 1}, {2, 3}, {140'000, 210'000}});
}

}  // namespace
}  // namespace coppice::test
