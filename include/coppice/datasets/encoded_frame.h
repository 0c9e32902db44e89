#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace coppice {

struct DatasetFile {
  std::string name{};  ///< Relative to the data set's folder, with forward slashes.
  std::vector<std::uint8_t> bytes{};
};

/// To be stored in this order, `shared` first.
struct EncodedFrame {
  std::vector<DatasetFile> shared{};  ///< Models that the encoder has not given before.
  /// The colour, any depth, any masks, and last the record that makes the frame count.
  std::vector<DatasetFile> files{};
};

/// Writes a file whole or not at all, and makes its folder. Unlike `writeFile`, it does not wait
/// for the disk, which for a frame's dozens of files would take longer than all the rest.
void storeFile(const std::filesystem::path& file, std::span<const std::uint8_t> bytes);

}  // namespace coppice
