// The "scenewise" layout of bop_toolkit's docs/bop_datasets_format.md.

#include "datasets/bop/bop.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "coppice/scene/lens_projection.h"

#include "codecs/png_writer.h"
#include "core/text/text.h"
#include "datasets/common/frame_parts.h"

namespace coppice::detail::datasets {
namespace {

constexpr std::size_t framesInScene = 1000;
/// The tags of a record, which are the names of a scene's files too.
constexpr std::array<std::string_view, 3> sceneFiles{"scene_camera", "scene_gt", "scene_gt_info"};

void checkForBop(const Picture& picture) {
  const Lens& lens = picture.view.lens;
  const bool parallel = lens.projection == Projection::Orthographic;
  if (parallel || isCurved(lens)) {
    const LensModel model = parallel ? LensModel::Pinhole : lens.intrinsics->model;
    throw UsageError(fmt::format(
        "BOP describes a camera by its matrix alone, but this lens {}: render through a pinhole "
        "lens without distortion, or write COCO",
        parallel                       ? "is orthographic"
        : model == LensModel::Pinhole  ? "has distortion"
        : model == LensModel::Panorama ? "is a panorama"
                                       : "is a fisheye"));
  }
  if (picture.depth.empty()) {
    throw UsageError("BOP needs the picture's depth: render it with `depth` on");
  }
}

Value shiftInMillimetres(const Mat4& pose) {
  return Value::List{1000 * pose[3].x, 1000 * pose[3].y, 1000 * pose[3].z};
}

void addCamera(const Picture& picture, double depthScale, RecordBuilder& record) {
  const Intrinsics k = picture.view.lens.intrinsicsAt(picture.size);
  const Mat4 cameraFromWorld = glm::inverse(worldFromOpenCvAxes(picture.view));
  record.add("camera", Value::Map{{"fx", k.fx},
                                  {"fy", k.fy},
                                  {"cx", k.cx},
                                  {"cy", k.cy},
                                  {"width", picture.size.width},
                                  {"height", picture.size.height},
                                  {"depth_scale", depthScale}});
  record.add("scene_camera",
             Value::Map{{"cam_K", Value::List{k.fx, 0.0, k.cx, 0.0, k.fy, k.cy, 0.0, 0.0, 1.0}},
                        {"depth_scale", depthScale},
                        {"cam_R_w2c", rowMajor(cameraFromWorld, 3)},
                        {"cam_t_w2c", shiftInMillimetres(cameraFromWorld)}});
}

std::vector<PixelRange> rangesOf(const Mask& mask) {
  std::vector<PixelRange> ranges;
  ranges.reserve(mask.runs.size());
  for (const PixelRun& run : mask.runs) {
    const std::size_t row = static_cast<std::size_t>(run.y) * mask.size.width;
    ranges.push_back({row + run.left, row + run.right});
  }
  return ranges;
}

Value visibilityInfo(const ObjectLabel& object, std::span<const std::uint16_t> depth) {
  std::ptrdiff_t valid = 0;
  for (const auto [first, end] : rangesOf(object.amodal)) {
    valid += std::ranges::count_if(depth.subspan(first, end - first),
                                   [](std::uint16_t step) { return step != 0; });
  }
  const std::size_t visible = object.visible.area();
  constexpr PixelBox noBox{-1, -1, -1, -1};
  return Value::Map{
      {"bbox_obj", jsonBox(visible > 0 ? object.silhouetteBox : noBox)},
      {"bbox_visib", jsonBox(visible > 0 ? object.visible.box() : noBox)},
      {"px_count_all", object.silhouetteArea},
      {"px_count_valid", valid},
      {"px_count_visib", visible},
      {"visib_fract", static_cast<double>(visible) / static_cast<double>(object.silhouetteArea)}};
}

std::string sceneFolder(const DatasetOptions& options, std::size_t number) {
  return fmt::format("{}/{:06}", options.split, number / framesInScene);
}

void writeSceneFiles(const std::filesystem::path& folder, const DatasetOptions& options,
                     std::span<const std::size_t> numbers, ClassNames& names) {
  std::array<std::string, sceneFiles.size()> texts;
  for (const std::size_t number : numbers) {
    const Record record(folder, options.split, number);
    names.add(record);
    for (std::size_t index = 0; index < texts.size(); ++index) {
      texts[index] += fmt::format("{}\n\"{}\":{}", texts[index].empty() ? '{' : ',',
                                  number % framesInScene, record.one(sceneFiles[index]));
    }
  }
  const std::filesystem::path scene = folder / sceneFolder(options, numbers.front());
  for (std::size_t index = 0; index < texts.size(); ++index) {
    storeFile(scene / fmt::format("{}.json", sceneFiles[index]), asBytes(texts[index] += "\n}\n"));
  }
}

}  // namespace

EncodedFrame encodeBop(const Picture& picture, std::size_t number, const DatasetOptions& options,
                       ClassModels& models) {
  checkForBop(picture);
  EncodedFrame frame;
  RecordBuilder record;
  const std::vector<const ObjectLabel*> objects = annotatedObjects(picture, options, record);
  for (const ObjectLabel* object : objects) {
    noteModel(*object, options.split, number, models, frame.shared);
  }

  const auto add = [&](std::string_view kind, const std::string& ending,
                       std::vector<std::uint8_t> bytes) {
    frame.files.push_back({fmt::format("{}/{}/{:06}{}", sceneFolder(options, number), kind,
                                       number % framesInScene, ending),
                           std::move(bytes)});
  };
  FrameImages images = encodeImages(picture, options, 0.1);
  add("rgb", fmt::format(".{}", images.colorExtension), std::move(images.color));
  add("depth", ".png", std::move(images.depth));
  Value::List poses;
  Value::List infos;
  for (const ObjectLabel* object : objects) {
    const std::string ending = fmt::format("_{:06}.png", poses.size());
    add("mask", ending, encodeMaskPng(picture.size, rangesOf(object->amodal)));
    add("mask_visib", ending, encodeMaskPng(picture.size, rangesOf(object->visible)));
    poses.emplace_back(Value::Map{{"obj_id", object->classId},
                                  {"cam_R_m2c", rowMajor(object->cameraFromObject, 3)},
                                  {"cam_t_m2c", shiftInMillimetres(object->cameraFromObject)}});
    infos.push_back(visibilityInfo(*object, images.depthSteps));
  }
  addCamera(picture, images.depthScale, record);
  record.add("scene_gt", std::move(poses));
  record.add("scene_gt_info", std::move(infos));
  frame.files.push_back(record.file(options.split, number));
  return frame;
}

void finishBop(const std::filesystem::path& folder, const DatasetOptions& options) {
  const std::vector<std::size_t> numbers = recordedFrames(folder, options.split);
  if (numbers.empty()) return;
  ClassNames names;
  for (auto first = numbers.begin(); first != numbers.end();) {
    const auto end =
        std::lower_bound(first, numbers.end(), (*first / framesInScene + 1) * framesInScene);
    writeSceneFiles(folder, options, {first, end}, names);
    first = end;
  }
  const Record first(folder, options.split, numbers.front());
  storeFile(folder / "camera.json", asBytes(fmt::format("{}\n", first.one("camera"))));

  // The splits share their models.
  for (const std::string& split : namesIn(folder / recordsFolder)) {
    if (split == options.split || split == candidatesGroup || split == cocoGroup) continue;
    if (!std::filesystem::is_directory(folder / recordsFolder / split)) continue;
    for (const std::size_t number : recordedFrames(folder, split)) {
      names.add(Record(folder, split, number));
    }
  }
  writeModels(folder, names);
}

}  // namespace coppice::detail::datasets
