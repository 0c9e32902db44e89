#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "coppice/scene/material.h"

#include "io/loading/image_queue.h"
#include "io/robot/robot_file.h"

/// The colours and materials of robots.
namespace coppice::detail {

/// From three or four numbers of a file, which are sRGB. They are clamped.
Rgba linearColorOf(std::span<const double> srgb);

/// A plastic, which is blended if it is not opaque.
std::shared_ptr<PbrMaterial> robotMaterial(const Rgba& color, std::string_view name = {});

/// The channel of an image that goes into one of a packed image. Without pixels it is white.
struct ChannelSource {
  ImageData image{};
  int channel = 0;
};

/// One image from several maps, as large as the largest. Empty if none has pixels.
ImageData packChannels(std::span<const ChannelSource> channels, RobotElement element);

/// Decodes a file at once. One that is broken is a warning, and gives no pixels.
ImageData readImageNow(const std::filesystem::path& file, RobotElement element);

}  // namespace coppice::detail
