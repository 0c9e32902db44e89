#pragma once

#include <filesystem>

#include "coppice/datasets/dataset_options.h"
#include "coppice/render/picture.h"

#include "datasets/bop/models.h"

namespace coppice::detail::datasets {

EncodedFrame encodeBop(const Picture& picture, std::size_t number, const DatasetOptions& options,
                       ClassModels& models);

void finishBop(const std::filesystem::path& folder, const DatasetOptions& options);

}  // namespace coppice::detail::datasets
