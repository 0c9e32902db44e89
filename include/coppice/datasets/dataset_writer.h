#pragma once

#include <cstddef>
#include <filesystem>

#include "coppice/datasets/dataset_encoder.h"

namespace coppice {

/// Writes labelled pictures into a folder. For one thread at a time.
class DatasetWriter {
 public:
  /// Throws if the folder holds a data set already, unless `options.append` is set.
  DatasetWriter(DatasetFormat format, const std::filesystem::path& folder,
                const DatasetOptions& options = {});
  DatasetWriter(const DatasetWriter&) = delete;
  DatasetWriter& operator=(const DatasetWriter&) = delete;
  /// Closes it, but cannot tell of a failure.
  ~DatasetWriter();

  /// Takes a picture with colour and labels, and returns its number. Once this returns, the frame
  /// is on the disk with its annotations. If it throws, nothing has been added.
  std::size_t add(const Picture& picture);

  /// Writes the files that list all the frames. After a failure, it may be called again.
  void close();

  /// The frames in the folder, those of earlier writers included.
  std::size_t size() const { return size_; }

 private:
  std::filesystem::path folder_;
  DatasetEncoder encoder_;
  std::size_t size_ = 0;
  std::size_t next_ = 0;
  bool closed_ = false;
};

/// `annotations.json`, `images/` and, for pictures that have depth, `depth/`.
class CocoWriter : public DatasetWriter {
 public:
  explicit CocoWriter(const std::filesystem::path& folder, const DatasetOptions& options = {})
      : DatasetWriter(DatasetFormat::Coco, folder, options) {}
};

/// The format of the BOP benchmark for 6D poses. Pictures need depth and an undistorted lens, and
/// the objects of a class must all have one shape.
class BopWriter : public DatasetWriter {
 public:
  explicit BopWriter(const std::filesystem::path& folder, const DatasetOptions& options = {})
      : DatasetWriter(DatasetFormat::Bop, folder, options) {}
};

}  // namespace coppice
