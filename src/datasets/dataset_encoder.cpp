#include "coppice/datasets/dataset_encoder.h"

#include <cmath>

#include <fmt/core.h>

#include "core/text/text.h"
#include "datasets/bop/bop.h"
#include "datasets/coco/coco.h"
#include "datasets/common/frame_parts.h"

namespace coppice {

namespace datasets = detail::datasets;

DatasetEncoder::DatasetEncoder(DatasetFormat format, DatasetOptions options)
    : format_(format), options_(std::move(options)) {
  if (const auto scale = options_.depthScale; scale && !(*scale > 0 && std::isfinite(*scale))) {
    throw UsageError(fmt::format("the depth scale is {}, but must be above 0", *scale));
  }
  if (options_.classNames.contains(0) || (options_.classes && options_.classes->contains(0))) {
    throw UsageError("class ids start at 1, since 0 is the background");
  }
  const std::string& split = options_.split;
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_-";
  if (split.empty() || detail::toLower(split).find_first_not_of(letters) != std::string::npos ||
      split == datasets::candidatesGroup || split == datasets::cocoGroup) {
    throw UsageError(fmt::format("{} cannot be the folder of a split: give a name such as 'test'",
                                 detail::quote(split)));
  }
}

EncodedFrame DatasetEncoder::encode(const Picture& picture, std::size_t number) {
  datasets::checkPicture(picture);
  if (format_ == DatasetFormat::Coco) return datasets::encodeCoco(picture, number, options_);
  datasets::ClassModels models = models_;  // A frame that fails has offered none.
  EncodedFrame frame = datasets::encodeBop(picture, number, options_, models);
  models_ = std::move(models);
  return frame;
}

void DatasetEncoder::compareModels(const DatasetFile& one, const DatasetFile& other) {
  datasets::compareCandidates(one, other);
}

void DatasetEncoder::finish(const std::filesystem::path& folder) const {
  (format_ == DatasetFormat::Coco ? datasets::finishCoco : datasets::finishBop)(folder, options_);
}

std::vector<std::string> DatasetEncoder::entries() const {
  const std::string records(datasets::recordsFolder);
  if (format_ == DatasetFormat::Coco) return {"annotations.json", "images", "depth", records};
  return {options_.split, "models", "camera.json", records};
}

}  // namespace coppice
