#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace coppice {

/// A whole file. Throws an error that names the file and the cause.
std::vector<std::uint8_t> readFile(const std::filesystem::path& file);

/// Writes a file whole or not at all: a failure or a kill leaves the old one as it was.
void writeFile(const std::filesystem::path& file, std::span<const std::uint8_t> bytes);
void writeFile(const std::filesystem::path& file, std::string_view text);

/// The folder that holds the running program, for finding the files that are shipped beside it.
std::filesystem::path programFolder();

}  // namespace coppice
