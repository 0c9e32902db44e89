#pragma once

#include <filesystem>

#include "coppice/datasets/dataset_options.h"
#include "coppice/datasets/encoded_frame.h"
#include "coppice/render/picture.h"

namespace coppice::detail::datasets {

EncodedFrame encodeCoco(const Picture& picture, std::size_t number, const DatasetOptions& options);

void finishCoco(const std::filesystem::path& folder, const DatasetOptions& options);

}  // namespace coppice::detail::datasets
