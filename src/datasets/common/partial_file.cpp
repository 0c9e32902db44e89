#include "datasets/common/partial_file.h"

#include <cerrno>
#include <utility>

#include "coppice/core/error.h"

namespace coppice::detail::datasets {

// The temporary name is fixed, so that the next attempt takes away what a kill has left.
PartialFile::PartialFile(std::filesystem::path file)
    : file_(std::move(file)),
      temporary_(file_.parent_path() / ("." + file_.filename().string() + ".part")),
      stream_(std::fopen(temporary_.string().c_str(), "wb")) {
  if (stream_ == nullptr && errno == ENOENT) {
    std::error_code error;
    std::filesystem::create_directories(file_.parent_path(), error);
    if (error) fail(error);
    stream_ = std::fopen(temporary_.string().c_str(), "wb");
  }
  if (stream_ == nullptr) fail({errno, std::generic_category()});
}

PartialFile::~PartialFile() {
  if (stream_ != nullptr) static_cast<void>(std::fclose(stream_));
  std::error_code ignored;
  if (!temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void PartialFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) {
    fail({errno, std::generic_category()});
  }
}

void PartialFile::commit() {
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail({errno, std::generic_category()});
  std::error_code error;
  std::filesystem::rename(temporary_, file_, error);
  if (error) fail(error);
  temporary_.clear();
}

void PartialFile::fail(std::error_code cause) const {
  throw Error({file_.string()}, "cannot be written: " + cause.message());
}

}  // namespace coppice::detail::datasets
