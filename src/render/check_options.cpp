#include "render/check_options.h"

#include <limits>

#include <fmt/core.h>

#include "coppice/core/limits.h"

namespace coppice::detail::render {
namespace {

void requireWithin(const char* name, double value, double least, double most) {
  if (value >= least && value <= most) return;
  throw UsageError(fmt::format("{} is {}, but must be from {} to {}", name, value, least, most));
}

void checkPictureSize(Size size, const Device& device) {
  const auto [width, height] = size;
  if (width < 1 || height < 1) {
    throw UsageError(fmt::format("a picture cannot be {}x{} pixels", width, height));
  }
  if (width > device.maxSize || height > device.maxSize) {
    throw Error(fmt::format("a picture of {}x{} pixels is too large: {} allows {} on each side",
                            width, height, device.name, device.maxSize));
  }
  if (static_cast<std::uint64_t>(width) * height > limits().imagePixels) {
    throw Error(fmt::format("a picture of {}x{} pixels passes the limit on image pixels, {}", width,
                            height, limits().imagePixels));
  }
}

}  // namespace

void checkOptions(const RenderOptions& options, const Device& device) {
  constexpr double huge = 1e30;
  checkPictureSize(options.size, device);
  requireWithin("the number of samples", options.samples, 1, std::numeric_limits<int>::max());
  requireWithin("the number of transparent layers", options.transparentLayers, 0, 64);
  requireWithin("the pixel ratio", options.pixelRatio, 1.0 / 16, 16);
  requireWithin("the exposure", options.exposure, 0, huge);
  requireWithin("the environment's intensity", options.environment.intensity.value_or(1), 0, huge);
  requireWithin("the environment's rotation", options.environment.rotation, -huge, huge);
  requireWithin("the occlusion radius", options.effects.occlusionRadius.value_or(0), 0, huge);
  requireWithin("the bloom's strength", options.effects.bloom.value_or(0), 0, huge);
  for (int channel = 0; options.background && channel < 4; ++channel) {
    requireWithin("a channel of the background", (*options.background)[channel], 0, huge);
  }
}

void checkViews(std::span<const View> views, const RenderOptions& options,
                const PixelBuffers& into) {
  for (std::size_t index = 0; index < views.size(); ++index) {
    try {
      validate(views[index]);
    } catch (const Error& error) {
      throw UsageError({.place = fmt::format("view {}", index)}, error.cause());
    }
  }
  const Size size = options.size;
  const auto check = [&](const char* name, bool wanted, std::size_t given, std::size_t channels) {
    const std::size_t needed = views.size() * size.width * size.height * channels;
    if (given == 0 || (wanted && given == needed)) return;
    if (!wanted)
      throw UsageError(fmt::format("there is a buffer for {0}, but outputs.{0} is off", name));
    throw UsageError(fmt::format("the buffer for {} has {} samples, but {} views of {}x{} need {}",
                                 name, given, views.size(), size.width, size.height, needed));
  };
  check("color", options.outputs.color, into.color.size(), 4);
  check("depth", options.outputs.depth, into.depth.size(), 1);
  check("normals", options.outputs.normals, into.normals.size(), 3);
  check("ids", options.outputs.ids, into.ids.size(), 1);
}

}  // namespace coppice::detail::render
