#include "io/robot/surfaces.h"

#include <algorithm>
#include <cmath>

#include "coppice/codecs/image_file.h"

namespace coppice::detail {

Rgba linearColorOf(std::span<const double> srgb) {
  const auto at = [&](std::size_t index) {
    return index < srgb.size() ? static_cast<float>(std::clamp(srgb[index], 0.0, 1.0)) : 1.0F;
  };
  return {linearFromSrgb(at(0)), linearFromSrgb(at(1)), linearFromSrgb(at(2)), at(3)};
}

std::shared_ptr<PbrMaterial> robotMaterial(const Rgba& color, std::string_view name) {
  auto material = make<PbrMaterial>(dielectricPbrFactors(color));
  material->setName(std::string(name));
  if (color.a < 1) material->setAlphaMode(AlphaMode::Blend);
  return material;
}

ImageData packChannels(std::span<const ChannelSource> channels, RobotElement element) {
  Size size;
  for (const ChannelSource& source : channels) {
    size = {std::max(size.width, source.image.size().width),
            std::max(size.height, source.image.size().height)};
  }
  const std::size_t pixels =
      static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
  if (pixels == 0) return {};
  element.reserve(pixels, channels.size());
  const auto nearest = [](int at, int from, int to) {
    return static_cast<int>(std::int64_t{at} * to / from);
  };
  std::vector<std::uint8_t> bytes;
  bytes.reserve(pixels * channels.size());
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      for (const auto& [image, channel] : channels) {
        const float value =
            image.empty() ? 1
                          : image.pixel(nearest(x, size.width, image.size().width),
                                        nearest(y, size.height, image.size().height))[channel];
        bytes.push_back(
            static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 255)));
      }
    }
  }
  return {size, static_cast<int>(channels.size()), Array<std::uint8_t>(std::move(bytes))};
}

ImageData readImageNow(const std::filesystem::path& file, RobotElement element) {
  ImageData image;
  try {
    image = decodeImage(element.source().readFile(file), file.string());
  } catch (const Error& error) {
    element.source().throwIfStopped();
    element.warn(error.what());
  }
  element.reserve(image.bytes().size() + image.floats().size(), 1);
  return image;
}

}  // namespace coppice::detail
