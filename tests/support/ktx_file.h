#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace coppice::test {

/// Writes fields from the lowest bit of each byte.
struct BitWriter {
  std::vector<std::uint8_t> bytes{};
  std::size_t length = 0;

  BitWriter& put(std::uint64_t value, unsigned count) {
    for (unsigned bit = 0; bit < count; ++bit, ++length) {
      if (length % 8 == 0) bytes.push_back(0);
      bytes.back() |= static_cast<std::uint8_t>(((value >> bit) & 1) << (length % 8));
    }
    return *this;
  }

  template <class Bytes>
  BitWriter& append(const Bytes& more) {
    for (const auto byte : more) put(static_cast<std::uint8_t>(byte), 8);
    return *this;
  }
};

/// Makes KTX2 files of one mip level. At first, it is one texel of sRGB bytes.
struct KtxFile {
  std::uint32_t vkFormat = 29;
  std::uint32_t width = 1;
  std::uint32_t height = 1;
  std::uint32_t depth = 0;
  std::uint32_t layers = 0;
  std::uint32_t faces = 1;
  std::uint32_t supercompression = 0;
  std::uint8_t colorModel = 1;
  std::uint8_t transfer = 2;
  std::uint8_t flags = 0;
  std::vector<std::uint8_t> channelTypes{0};
  std::vector<std::pair<std::string, std::string>> metadata{};
  std::vector<std::uint8_t> globalData{};
  std::vector<std::uint8_t> level{1, 2, 3};

  std::vector<std::uint8_t> bytes() const {
    BitWriter descriptor;
    const std::size_t blockSize = 24 + 16 * channelTypes.size();
    descriptor.put(4 + blockSize, 32).put(0, 32).put(2, 16).put(blockSize, 16);
    descriptor.put(colorModel, 8).put(1, 8).put(transfer, 8).put(flags, 8).put(0, 32).put(0, 64);
    for (const std::uint8_t type : channelTypes) {
      descriptor.put(0, 24).put(type, 8).put(0, 32).put(0, 64);
    }
    BitWriter pairs;
    for (const auto& [key, value] : metadata) {
      pairs.put(key.size() + value.size() + 2, 32).append(key).put(0, 8).append(value).put(0, 8);
      while (pairs.length % 32 != 0) pairs.put(0, 8);
    }

    BitWriter file;
    file.append(std::string("\xABKTX 20\xBB\r\n\x1A\n"));
    for (const std::uint32_t field :
         {vkFormat, 1U, width, height, depth, layers, faces, 1U, supercompression}) {
      file.put(field, 32);
    }
    std::size_t offset = 104;
    const auto locate = [&](const std::vector<std::uint8_t>& section, unsigned bits) {
      file.put(offset, bits).put(section.size(), bits);
      offset += section.size();
    };
    locate(descriptor.bytes, 32);
    locate(pairs.bytes, 32);
    locate(globalData, 64);
    locate(level, 64);
    file.put(level.size(), 64).append(descriptor.bytes).append(pairs.bytes);
    return file.append(globalData).append(level).bytes;
  }
};

}  // namespace coppice::test
