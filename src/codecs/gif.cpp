// stb trusts a GIF's sizes, takes the end of a file for the end of its pixels, and paints around a
// small frame with red and blue swapped. So it is given only a first frame that has been checked.

#include <algorithm>

#include <fmt/core.h>

#include "codecs/codecs.h"

namespace coppice::detail {
namespace {

using GifBytes = std::span<const std::uint8_t>;

constexpr std::size_t gifHeaderBytes = 13;
constexpr std::size_t gifBackgroundAt = 11;

GifBytes takeGifBytes(GifBytes& rest, std::size_t count) {
  if (rest.size() < count) throwTruncatedImage("GIF");
  const GifBytes taken = rest.first(count);
  rest = rest.subspan(count);
  return taken;
}

int gifWord(GifBytes bytes, std::size_t at) { return bytes[at] | bytes[at + 1] << 8; }

void skipGifPalette(GifBytes& rest, std::uint8_t flags) {
  if ((flags & 0x80) != 0) takeGifBytes(rest, std::size_t{6} << (flags & 7));
}

/// Blocks that each start with their length, up to an empty one. It gives the bytes in them.
std::size_t skipGifBlocks(GifBytes& rest) {
  std::size_t total = 0;
  while (const std::size_t length = takeGifBytes(rest, 1)[0]) {
    total += takeGifBytes(rest, length).size();
  }
  return total;
}

/// Passes the extensions before the first frame. It gives the one that makes a colour transparent,
/// or nothing.
GifBytes skipToGifFrame(GifBytes& rest) {
  GifBytes control;
  for (;;) {
    const GifBytes start = rest;
    const std::uint8_t tag = takeGifBytes(rest, 1)[0];
    if (tag == ',') return control;
    if (tag == ';') throwBrokenImage("GIF", "it has no frames");
    if (tag == 0) continue;  // Some writers end a block twice.
    if (tag != '!') throwBrokenImage("GIF", "the data is corrupt");
    const std::uint8_t label = takeGifBytes(rest, 1)[0];
    if (skipGifBlocks(rest) == 4 && label == 0xF9 && start[2] == 4) {
      control = (start[3] & 1) != 0 ? start.first(8) : GifBytes();
    }
  }
}

/// Passes a frame, and gives its pixels. The screen grows to hold it, as in browsers.
std::size_t skipGifFrame(GifBytes& rest, Size& screen) {
  const GifBytes frame = takeGifBytes(rest, 9);
  const Size size = checkedImageSize(gifWord(frame, 4), gifWord(frame, 6));
  screen = checkedImageSize(std::max(screen.width, gifWord(frame, 0) + size.width),
                            std::max(screen.height, gifWord(frame, 2) + size.height));
  if (std::max(screen.width, screen.height) > 0xFFFF)
    throwBrokenImage("GIF", "its frame lies outside it");
  skipGifPalette(rest, frame[8]);
  if (const int bits = takeGifBytes(rest, 1)[0]; bits < 1 || bits > 8) {
    throwBrokenImage("GIF", fmt::format("it has {} bits a pixel", bits));
  }
  // A pixel takes at most a code of 12 bits, and another that clears the table.
  if (skipGifBlocks(rest) > 3 * pixelCount(size) + 256) {
    throwBrokenImage("GIF", "it has far more data than pixels");
  }
  return pixelCount(size);
}

std::size_t countOpaquePixels(const ImageData& image) {
  std::size_t count = 0;
  for (std::size_t at = 3; at < image.bytes().size(); at += 4) count += image.bytes()[at] / 255;
  return count;
}

ImageData withoutGifAlpha(const ImageData& image) {
  std::vector<std::uint8_t> samples(3 * pixelCount(image.size()));
  for (std::size_t pixel = 0; 3 * pixel < samples.size(); ++pixel) {
    std::copy_n(&image.bytes()[4 * pixel], 3, &samples[3 * pixel]);
  }
  return {image.size(), 3, std::move(samples)};
}

}  // namespace

ImageData decodeGif(std::span<const std::uint8_t> bytes) {
  GifBytes rest = bytes;
  const GifBytes header = takeGifBytes(rest, gifHeaderBytes);
  Size screen{gifWord(header, 6), gifWord(header, 8)};
  skipGifPalette(rest, header[10]);
  std::vector<std::uint8_t> checked(bytes.data(), rest.data());
  const GifBytes transparency = skipToGifFrame(rest);
  const std::uint8_t* frame = rest.data() - 1;
  const std::size_t framePixels = skipGifFrame(rest, screen);

  checked.insert(checked.end(), transparency.begin(), transparency.end());
  checked.insert(checked.end(), frame, rest.data());
  checked.push_back(';');
  for (const auto& [at, length] : {std::pair(6, screen.width), std::pair(8, screen.height)}) {
    checked[at] = static_cast<std::uint8_t>(length);
    checked[at + 1] = static_cast<std::uint8_t>(length >> 8);
  }
  checked[gifBackgroundAt] = 0;  // What the frame does not cover then stays clear.

  const ImageData image = decodeWithStb(checked, "GIF");
  const std::size_t opaque = countOpaquePixels(image);
  if (transparency.empty() && opaque < framePixels) {
    throwBrokenImage("GIF", "some of its pixels are missing, or are not in its palette");
  }
  return opaque == pixelCount(screen) ? withoutGifAlpha(image) : image;
}

}  // namespace coppice::detail
