#include "render/picture_files.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <filesystem>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/scene/calibration.h"

#include "common/inputs.h"
#include "common/output.h"
#include "common/values.h"

namespace coppice::cli {
namespace {

/// NumPy's format, version 1.0, with the shape (height, width) or (height, width, channels).
template <class Sample>
void writeNpy(const std::string& file, const Array<Sample>& samples, Size size, int channels) {
  constexpr std::string_view magic("\x93NUMPY\x01\0", 8);
  constexpr std::size_t headerLength = 128 - magic.size() - 2;
  const std::string header =
      fmt::format("{{'descr': '{}{}4', 'fortran_order': False, 'shape': ({}, {}{}), }}",
                  std::endian::native == std::endian::little ? '<' : '>',
                  std::is_floating_point_v<Sample> ? 'f' : 'u', size.height, size.width,
                  channels > 1 ? fmt::format(", {}", channels) : "");
  std::string bytes(magic);
  bytes += {static_cast<char>(headerLength), '\0'};
  bytes += fmt::format("{:<{}}\n", header, headerLength - 1);
  bytes.append(reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(Sample));
  writeFile(file, bytes);
}

/// As depth cameras give it: 16 bits of millimetres, and 0 for what is out of range.
void writeDepthPng(const std::string& file, const ImageData& depth) {
  std::vector<std::uint16_t> words;
  words.reserve(depth.floats().size());
  std::size_t lost = 0;
  for (const float meters : depth.floats()) {
    const double millimeters = std::round(meters * 1000.0);
    const bool fits = millimeters >= 1 && millimeters <= 65535;
    words.push_back(fits ? static_cast<std::uint16_t>(millimeters) : 0);
    if (!fits && meters != 0) ++lost;
  }
  writeImage(file, {depth.size(), 1, std::move(words)});
  if (lost == 0) return;
  printWarnings({{{file},
                  fmt::format("the depths of {} pixels are outside a PNG's 1 mm to 65.535 m, and "
                              "are written as 0: .exr and .npy keep them",
                              lost)}});
}

/// As `.npy` or `.exr`, or depth as `.png`.
void writeFloats(const std::string& file, const ImageData& image) {
  if (hasExtension(file, {".npy"})) {
    writeNpy(file, image.floats(), image.size(), image.channels());
  } else if (hasExtension(file, {".png"})) {
    writeDepthPng(file, image);
  } else {
    writeImage(file, image);
  }
}

Value rowsOf(const Mat4& matrix) {
  Value::List rows;
  for (int row = 0; row < 4; ++row) {
    rows.emplace_back(Value::List{matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]});
  }
  return rows;
}

Value describeIntrinsics(const Intrinsics& intrinsics) {
  Value::Map fields{{"fx", intrinsics.fx},
                    {"fy", intrinsics.fy},
                    {"cx", intrinsics.cx},
                    {"cy", intrinsics.cy},
                    {"width", intrinsics.size.width},
                    {"height", intrinsics.size.height}};
  if (intrinsics.rectilinear()) return fields;
  const std::vector<double> terms = distortionTerms(intrinsics);
  fields["model"] = std::string(lensModelNames[static_cast<std::size_t>(intrinsics.model)]);
  fields["distortion"] = Value::List(terms.begin(), terms.end());
  return fields;
}

Value describeIds(const Picture& picture) {
  Value::Map paths;
  for (const auto& [id, path] : picture.paths) paths.emplace(std::to_string(id), path.toString());
  const View& view = picture.view;
  // OpenCV's camera looks down its +Z, with +Y down.
  const Mat4 cameraFromOpenCv = toMatrix({.scale = {1, -1, -1}});
  return Value::Map{
      {"paths", paths},
      {"projection",
       view.lens.projection == Projection::Perspective ? "perspective" : "orthographic"},
      {"intrinsics", describeIntrinsics(view.lens.intrinsicsAt(picture.size))},
      {"pose",
       Value::Map{{"world_from_camera", rowsOf(view.worldFromCamera)},
                  {"world_from_opencv_camera", rowsOf(view.worldFromCamera * cameraFromOpenCv)}}}};
}

/// The user did not name this file, so it replaces only an earlier one of its kind.
void checkLegendMayBeWritten(const std::string& file) {
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored)) return;
  const auto old = nlohmann::json::parse(readFile(file), nullptr, false);
  const auto has = [&](const char* key) { return old.contains(key); };
  const std::array keys{"paths", "projection", "intrinsics", "pose"};
  if (old.size() != keys.size() || !std::ranges::all_of(keys, has)) {
    throw Error({file},
                "the ids' legend would replace this file: move it, or give --ids another name");
  }
}

}  // namespace

OptionGroup PictureFiles::options() {
  return {
      "Outputs (at least one)",
      {{"-o,--output", "OUT.png", "The picture, as .png or .jpg; or a video, as .mp4 and others",
        [this](Arg text) {
          const bool isVideo = !hasExtension(text, {".png", ".jpg", ".jpeg"});
          parseFileName(text, {".png", ".jpg", ".jpeg", ".mp4", ".mov", ".webm", ".mkv", ".gif"});
          color_ = isVideo ? "" : text;
          video_ = isVideo ? text : "";
        }},
       {"--depth", "OUT.npy", "Depth, or range for a fisheye or panorama; or .exr, or .png in mm",
        [this](Arg text) { depth_ = parseFileName(text, {".npy", ".exr", ".png"}); }},
       {"--normals", "OUT.npy", "Each pixel's normal in the world; or .exr",
        [this](Arg text) { normals_ = parseFileName(text, {".npy", ".exr"}); }},
       {"--ids", "OUT.npy", "Each pixel's id; OUT.json gets their paths and the camera",
        [this](Arg text) { ids_ = parseFileName(text, {".npy"}); }}}};
}

Outputs PictureFiles::outputs() const {
  std::vector<std::string> files{color_, video_, depth_, normals_, ids_};
  std::erase(files, "");
  if (files.empty()) throw WrongUsage("say where the picture goes, with -o OUT.png");
  for (const std::string& file : files) {
    if (std::ranges::count(files, file) > 1) throw WrongUsage("two outputs are named " + file);
  }
  return {.color = !color_.empty() || !video_.empty(),
          .depth = !depth_.empty(),
          .normals = !normals_.empty(),
          .ids = !ids_.empty()};
}

PictureFiles PictureFiles::numbered(int frame) const {
  PictureFiles files = *this;
  for (std::string* file : {&files.color_, &files.depth_, &files.normals_, &files.ids_}) {
    if (!file->empty()) file->insert(file->rfind('.'), fmt::format("_{:04}", frame));
  }
  return files;
}

std::vector<std::string> PictureFiles::save(const Picture& picture) const {
  const std::string legend =
      ids_.empty() ? "" : std::filesystem::path(ids_).replace_extension(".json").string();
  std::vector<std::string> files{color_, depth_, normals_, ids_, legend};
  std::erase(files, "");
  for (const std::string& file : files) checkIsNoInput(file);
  if (!legend.empty()) checkLegendMayBeWritten(legend);

  if (!color_.empty()) picture.save(color_);
  if (!depth_.empty()) writeFloats(depth_, picture.depth);
  if (!normals_.empty()) writeFloats(normals_, picture.normals);
  if (!ids_.empty()) {
    writeNpy(ids_, picture.ids, picture.size, 1);
    writeFile(legend, toJson(describeIds(picture)));
  }
  return files;
}

}  // namespace coppice::cli
