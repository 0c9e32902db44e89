#pragma once

#include <array>

#include "render/screen/screen_plan.h"
#include "render/texture/mip_chain.h"

namespace coppice::detail::render::cpu {

/// One or two floats for each texel, in rows from the bottom.
struct DataImage {
  void resize(Size newSize, int newChannels) {
    size = newSize;
    channels = newChannels;
    constexpr std::size_t overread = 4;
    values.resize(static_cast<std::size_t>(size.width) * size.height * channels + overread);
  }

  float* row(int y) { return &values[static_cast<std::size_t>(y) * size.width * channels]; }

  Size size{};
  int channels = 1;
  RawVector<float> values;
};

/// The memory of each `Buffer`.
struct ScreenImages {
  DataImage& data(Buffer buffer) { return dataImages.at(static_cast<std::size_t>(buffer)); }
  MipChain& colors(Buffer buffer) {
    return colorImages.at(static_cast<std::size_t>(buffer) - dataBufferCount);
  }

  std::array<DataImage, dataBufferCount> dataImages;
  std::array<MipChain, colorBufferCount> colorImages;
};

/// What a pass reads of them. Null stands for an effect that is off.
struct ScreenInputs {
  const ScreenBlock* block = &noBlock;
  const DataImage* depth = nullptr;  ///< The glass's, if `hidesBeforeGlass`.
  const DataImage* occlusion = nullptr;
  const DataImage* ground = nullptr;
  const MipChain* scene = nullptr;
  const MipChain* bloom = nullptr;
  bool hidesBeforeGlass = false;

  static inline const ScreenBlock noBlock;
};

/// Sizes the step's target, and fills it in parallel.
void runFilter(const FilterStep& step, const ScreenPlan& plan, ScreenImages& images);

}  // namespace coppice::detail::render::cpu
