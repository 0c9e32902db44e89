#include "datasets/coco/coco.h"

#include <utility>

#include <fmt/core.h>

#include "coppice/scene/calibration.h"

#include "datasets/coco/run_lengths.h"
#include "datasets/common/frame_parts.h"
#include "datasets/common/partial_file.h"

namespace coppice::detail::datasets {
namespace {

Value cocoSegmentation(const Mask& mask) {
  return Value::Map{{"size", Value::List{mask.size.height, mask.size.width}},
                    {"counts", compressedRunLengths(mask)}};
}

/// It gets its `id` when the records are joined.
Value cocoAnnotation(const ObjectLabel& object, std::size_t image) {
  return Value::Map{{"image_id", image},
                    {"category_id", object.classId},
                    {"iscrowd", 0},
                    {"area", object.visible.area()},
                    {"bbox", jsonBox(object.visible.box())},
                    {"segmentation", cocoSegmentation(object.visible)},
                    {"amodal_bbox", jsonBox(object.amodal.box())},
                    {"amodal_segmentation", cocoSegmentation(object.amodal)},
                    {"visible_fraction", object.visibleFraction()},
                    {"camera_from_object", rowMajor(object.cameraFromObject, 4)},
                    {"path", object.pathText}};
}

Value cocoCamera(const Picture& picture) {
  const Lens& lens = picture.view.lens;
  const Intrinsics k = lens.intrinsicsAt(picture.size);
  const bool parallel = lens.projection == Projection::Orthographic;
  Value camera = Value::Map{
      {"model", parallel ? "orthographic"
                         : std::string(lensModelNames.at(static_cast<std::size_t>(k.model)))},
      {"fx", k.fx},
      {"fy", k.fy},
      {"cx", k.cx},
      {"cy", k.cy},
      {"world_from_camera", rowMajor(worldFromOpenCvAxes(picture.view), 4)}};
  if (k.distortion != decltype(k.distortion){}) {
    const std::size_t terms = k.model == LensModel::Fisheye ? 4 : k.distortion.size();
    camera.set("distortion", Value::List(k.distortion.begin(), k.distortion.begin() + terms));
  }
  return camera;
}

}  // namespace

EncodedFrame encodeCoco(const Picture& picture, std::size_t number, const DatasetOptions& options) {
  FrameImages images = encodeImages(picture, options, 1);
  EncodedFrame frame;
  frame.files.push_back(
      {fmt::format("images/{:06}.{}", number, images.colorExtension), std::move(images.color)});
  Value image = Value::Map{{"id", number},
                           {"file_name", frame.files.back().name},
                           {"width", picture.size.width},
                           {"height", picture.size.height},
                           {"camera", cocoCamera(picture)}};
  if (!images.depth.empty()) {
    frame.files.push_back({fmt::format("depth/{:06}.png", number), std::move(images.depth)});
    image.set("depth_file_name", frame.files.back().name);
    image.set("depth_scale", images.depthScale);
  }

  RecordBuilder record;
  record.add("image", image);
  for (const ObjectLabel* object : annotatedObjects(picture, options, record)) {
    // Training code fails on an empty box, and no detector could find the object.
    if (!object->visible.runs.empty()) record.add("annotation", cocoAnnotation(*object, number));
  }
  frame.files.push_back(record.file(cocoGroup, number));
  return frame;
}

void finishCoco(const std::filesystem::path& folder, const DatasetOptions& options) {
  PartialFile file(folder / "annotations.json");
  file.write(R"({"info":{"description":"Made with Coppice"},"licenses":[],"annotations":[)");
  ClassNames names;
  std::string images;
  std::size_t id = 0;  // COCOeval takes an annotation with the id 0 for no match.
  for (const std::size_t number : recordedFrames(folder, cocoGroup)) {
    const Record record(folder, cocoGroup, number);
    names.add(record);
    images.append(images.empty() ? "\n" : ",\n").append(record.one("image"));
    for (const std::string_view annotation : record.all("annotation")) {
      ++id;
      file.write(fmt::format("{}\n{{\"id\":{},{}", id > 1 ? "," : "", id, annotation.substr(1)));
    }
  }
  file.write("\n],\"images\":[");
  file.write(images);
  file.write("\n],\"categories\":[");
  addListedClasses(options, names);
  const char* separator = "";
  for (const auto& [classId, name] : names.json()) {
    file.write(fmt::format("{}\n{{\"id\":{},\"name\":{},\"supercategory\":\"object\"}}",
                           std::exchange(separator, ","), classId, name));
  }
  file.write("\n]}\n");
  file.commit();
}

}  // namespace coppice::detail::datasets
