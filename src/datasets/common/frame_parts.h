#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "coppice/datasets/dataset_options.h"
#include "coppice/render/picture.h"

#include "datasets/common/records.h"

/// What both formats take from a picture.
namespace coppice::detail::datasets {

/// Throws unless the picture has colour and labels, and all its parts have its size.
void checkPicture(const Picture& picture);

bool isAnnotated(std::uint32_t classId, const DatasetOptions& options);

/// The objects to annotate. Their classes go into the record.
std::vector<const ObjectLabel*> annotatedObjects(const Picture& picture,
                                                 const DatasetOptions& options,
                                                 RecordBuilder& record);

/// With the classes that the options name or list.
void addListedClasses(const DatasetOptions& options, ClassNames& names);

struct FrameImages {
  std::vector<std::uint8_t> color{};
  std::string_view colorExtension{};
  std::vector<std::uint8_t> depth{};  ///< Empty if the picture has none.
  Array<std::uint16_t> depthSteps{};
  double depthScale = 1;  ///< Millimetres a step.
};

FrameImages encodeImages(const Picture& picture, const DatasetOptions& options,
                         double finestDepthScale);

Value jsonBox(const PixelBox& box);

/// For OpenCV's camera, which looks down +Z with +Y down.
Mat4 worldFromOpenCvAxes(const View& view);

}  // namespace coppice::detail::datasets
