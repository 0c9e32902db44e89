#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "coppice/datasets/encoded_frame.h"
#include "coppice/render/labels.h"

#include "datasets/common/records.h"

/// BOP has one rigid model for each class. Rounding makes it differ a little from object to object,
/// so the one that counts is that of the class's first frame. An encoder cannot know which frame
/// that is: it offers a *candidate* with the earliest that it has seen, and the rest are dropped at
/// the end.
namespace coppice::detail::datasets {

struct ClassModel {
  MeshData mesh{};                   ///< In millimetres.
  std::vector<ObjectMesh> source{};  ///< Empty if it was read from a file.
  std::size_t frame = 0;
};

using ClassModels = std::map<std::uint32_t, std::shared_ptr<const ClassModel>>;

/// Throws if the object does not have its class's shape. Adds to `candidates` if one is due.
void noteModel(const ObjectLabel& object, std::string_view split, std::size_t frame,
               ClassModels& models, std::vector<DatasetFile>& candidates);

/// Throws if two candidates of a class differ in shape.
void compareCandidates(const DatasetFile& one, const DatasetFile& other);

/// Those of the folder's first candidates. Throws if a later one has another shape. Leaves one for
/// each class and split.
ClassModels settleModels(const std::filesystem::path& folder);

/// Fills the folder `models`.
void writeModels(const std::filesystem::path& folder, const ClassNames& names);

}  // namespace coppice::detail::datasets
