#include "datasets/common/frame_parts.h"

#include <algorithm>
#include <limits>
#include <set>

#include "coppice/core/parallel.h"

#include "codecs/codecs.h"

namespace coppice::detail::datasets {
namespace {

constexpr double greatestStep = 65535;

bool fitsPicture(const Mask& mask, Size size) {
  PixelRun last{.y = -1};
  for (const PixelRun& run : mask.runs) {
    const bool follows = run.y > last.y || (run.y == last.y && run.left > last.right);
    if (!follows || run.y < 0 || run.y >= size.height) return false;
    if (run.left < 0 || run.right <= run.left || run.right > size.width) return false;
    last = run;
  }
  return mask.size == size;
}

/// Training code expects three channels.
ImageData withoutOpaqueAlpha(const ImageData& color) {
  if (color.channels() != 4) return color;
  const std::size_t pixels = pixelCount(color.size());
  std::vector<std::uint8_t> rgb(3 * pixels);
  const std::uint8_t* from = color.bytes().data();
  std::uint8_t* to = rgb.data();
  unsigned alpha = 255;
  for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
    for (int channel = 0; channel < 3; ++channel) {
      to[3 * pixel + channel] = from[4 * pixel + channel];
    }
    alpha &= from[4 * pixel + 3];
  }
  return alpha == 255 ? ImageData(color.size(), 3, std::move(rgb)) : color;
}

double fittingDepthScale(std::span<const float> metres, double finest) {
  float farthest = 0;
  for (const float depth : metres) {
    if (depth > farthest && depth < std::numeric_limits<float>::infinity()) farthest = depth;
  }
  for (double decade = finest;; decade *= 10) {
    for (const double scale : {decade, 2 * decade, 5 * decade}) {
      if (farthest * 1000.0 / scale <= greatestStep) return scale;
    }
  }
}

std::vector<std::uint16_t> depthInSteps(std::span<const float> metres, double scale) {
  std::vector<std::uint16_t> steps(metres.size());
  std::ranges::transform(metres, steps.begin(), [perMetre = 1000 / scale](float depth) {
    const double step = depth * perMetre + 0.5;
    // A surface that is very near must not pass for none.
    return static_cast<std::uint16_t>(depth > 0 && step < greatestStep + 1 ? std::max(step, 1.0)
                                                                           : 0);
  });
  return steps;
}

}  // namespace

void checkPicture(const Picture& picture) {
  if (!picture.labels) throw UsageError("the picture has no labels: render it with `labels` on");
  if (picture.color.bits() != 8 || picture.color.empty()) {
    throw UsageError("the picture has no colour: render it with `color` on");
  }
  const ImageData& depth = picture.depth;
  const bool depthFits = depth.empty() || (depth.size() == picture.size &&
                                           depth.floats().size() == pixelCount(picture.size));
  const bool masksFit = std::ranges::all_of(picture.labels->objects, [&](const auto& object) {
    return fitsPicture(object.visible, picture.size) && fitsPicture(object.amodal, picture.size);
  });
  if (picture.color.size() != picture.size || !depthFits || !masksFit) {
    throw UsageError("the picture's colour, depth and masks do not all fit its size");
  }
}

bool isAnnotated(std::uint32_t classId, const DatasetOptions& options) {
  return !options.classes || options.classes->contains(classId);
}

std::vector<const ObjectLabel*> annotatedObjects(const Picture& picture,
                                                 const DatasetOptions& options,
                                                 RecordBuilder& record) {
  std::vector<const ObjectLabel*> objects;
  std::set<std::pair<std::uint32_t, std::string>> named;
  for (const ObjectLabel& object : picture.labels->objects) {
    if (!isAnnotated(object.classId, options)) continue;
    objects.push_back(&object);
    std::string name = object.name;
    const auto given = options.classNames.find(object.classId);
    if (given != options.classNames.end()) name = given->second;
    if (named.emplace(object.classId, name).second) record.addClass(object.classId, name);
  }
  return objects;
}

void addListedClasses(const DatasetOptions& options, ClassNames& names) {
  for (const std::uint32_t id : options.classes.value_or(std::set<std::uint32_t>())) {
    names.set(id, {});
  }
  for (const auto& [id, name] : options.classNames) {
    if (isAnnotated(id, options)) names.set(id, name);
  }
}

FrameImages encodeImages(const Picture& picture, const DatasetOptions& options,
                         double finestDepthScale) {
  FrameImages images{.colorExtension = options.jpeg ? "jpg" : "png"};
  parallelFor(picture.depth.empty() ? 1 : 2, 1, [&](std::size_t task, std::size_t /*end*/) {
    if (task == 0) {
      images.color = options.jpeg ? encodeJpegBytes(picture.color)
                                  : encodePngIntegers(withoutOpaqueAlpha(picture.color));
      return;
    }
    const std::span<const float> metres = picture.depth.floats();
    images.depthScale =
        options.depthScale ? *options.depthScale : fittingDepthScale(metres, finestDepthScale);
    images.depthSteps = depthInSteps(metres, images.depthScale);
    images.depth = encodePngIntegers({picture.size, 1, images.depthSteps});
  });
  return images;
}

Value jsonBox(const PixelBox& box) { return Value::List{box.x, box.y, box.width, box.height}; }

Mat4 worldFromOpenCvAxes(const View& view) {
  return view.worldFromCamera * toMatrix({.scale = {1, -1, -1}});
}

}  // namespace coppice::detail::datasets
