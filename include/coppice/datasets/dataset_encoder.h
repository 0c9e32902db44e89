#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "coppice/datasets/dataset_options.h"
#include "coppice/datasets/encoded_frame.h"
#include "coppice/render/picture.h"

namespace coppice {

namespace detail::datasets {
struct ClassModel;
}

/// The two steps of a `DatasetWriter`, for making one data set in many processes. The finished
/// folder is the same, whichever encoders made the frames and in whatever order.
class DatasetEncoder {
 public:
  /// Throws if an option is not valid.
  DatasetEncoder(DatasetFormat format, DatasetOptions options);

  /// The files of the frame with this number. They must all be stored: a later frame may rely on
  /// the `shared` ones.
  EncodedFrame encode(const Picture& picture, std::size_t number);

  /// An encoder knows only the shapes that it has seen. This throws, as `finish` would, if two
  /// `shared` models of one class differ in shape.
  static void compareModels(const DatasetFile& one, const DatasetFile& other);

  /// Writes the files that list the frames that have been stored in `folder`.
  void finish(const std::filesystem::path& folder) const;

  /// The files and folders that the data set has to itself, at the top of its folder.
  std::vector<std::string> entries() const;

 private:
  friend class DatasetWriter;

  DatasetFormat format_;
  DatasetOptions options_;
  std::map<std::uint32_t, std::shared_ptr<const detail::datasets::ClassModel>> models_;
};

}  // namespace coppice
