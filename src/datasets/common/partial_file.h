#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace coppice::detail::datasets {

/// A file that is written piece by piece, and gets its name only once it is whole.
class PartialFile {
 public:
  explicit PartialFile(std::filesystem::path file);
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  ~PartialFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail(std::error_code cause) const;

  std::filesystem::path file_;
  std::filesystem::path temporary_;  // Empty once it has been renamed.
  std::FILE* stream_;
};

}  // namespace coppice::detail::datasets
