#include "coppice/datasets/dataset_writer.h"

#include <algorithm>

#include <fmt/core.h>

#include "datasets/bop/models.h"
#include "datasets/common/records.h"

namespace coppice {
namespace {

bool holdsAnything(const std::filesystem::path& entry) {
  std::error_code error;
  return !std::filesystem::is_empty(entry, error) && !error;
}

}  // namespace

DatasetWriter::DatasetWriter(DatasetFormat format, const std::filesystem::path& folder,
                             const DatasetOptions& options)
    : folder_(std::filesystem::absolute(folder.empty() ? "." : folder)), encoder_(format, options) {
  using namespace detail::datasets;
  const bool isBop = format == DatasetFormat::Bop;
  const std::string group = isBop ? options.split : std::string(cocoGroup);
  const std::filesystem::path records = folder_ / recordsFolder;
  const std::vector<std::size_t> frames = recordedFrames(folder_, group);
  if (!frames.empty() && !options.append) {
    throw UsageError({folder.string()},
                     fmt::format("holds a data set of {} frames already: choose another folder, "
                                 "remove this one, or set `append`",
                                 frames.size()));
  }
  // A folder of records shows that the files are a writer's own. All splits share the models.
  std::error_code error;
  const bool isOwn = std::filesystem::exists(records / group, error);
  const bool hasOwnModels = isBop && std::filesystem::exists(records / candidatesGroup, error);
  for (const std::string& entry : encoder_.entries()) {
    if (isOwn || entry == recordsFolder || (hasOwnModels && entry != options.split)) continue;
    if (holdsAnything(folder_ / entry)) {
      throw UsageError({(folder / entry).string()},
                       "belongs to another data set, and would be replaced: choose another folder");
    }
  }
  std::filesystem::create_directories(records / group, error);
  if (isBop && !error) std::filesystem::create_directories(records / candidatesGroup, error);
  if (error) throw Error({folder.string()}, "cannot be written: " + error.message());
  if (isBop) encoder_.models_ = settleModels(folder_);
  size_ = frames.size();
  next_ = frames.empty() ? 0 : frames.back() + 1;
}

DatasetWriter::~DatasetWriter() {
  try {
    close();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the frames' records remain.
  }
}

std::size_t DatasetWriter::add(const Picture& picture) {
  if (closed_) throw UsageError({folder_.string()}, "the data set has been closed");
  DatasetEncoder encoder = encoder_;
  EncodedFrame frame = encoder.encode(picture, next_);
  std::error_code ignored;
  if (std::filesystem::exists(folder_ / frame.files.back().name, ignored)) {
    throw Error({folder_.string()}, "another writer is adding to this data set");
  }
  std::vector<DatasetFile> files = std::move(frame.shared);
  std::ranges::move(frame.files, std::back_inserter(files));
  try {
    for (const DatasetFile& file : files) storeFile(folder_ / file.name, file.bytes);
  } catch (const Error&) {
    for (const DatasetFile& file : files) std::filesystem::remove(folder_ / file.name, ignored);
    throw;
  }
  encoder_ = std::move(encoder);
  ++size_;
  return next_++;
}

void DatasetWriter::close() {
  if (!closed_) encoder_.finish(folder_);
  closed_ = true;
}

}  // namespace coppice
