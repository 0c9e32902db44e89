#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "coppice/core/parallel.h"
#include "coppice/scene/view.h"

#include "render/view/used_pixels.h"

namespace coppice::detail::render {

/// How a picture through a curved lens is made from rectilinear *sources*, which share its eye. The
/// sources' pictures are stacked, one whole picture after another, with rows from the top. Any
/// number of threads may use it at once.
class LensMap {
 public:
  /// The samples of the data sources for each pixel, on each axis, at least. Draw them with
  /// `pixelRatio` times this.
  static constexpr double dataDensity = 1.7;

  /// For a lens that `isCurved`. The process keeps the last few, so this is cheap to ask again.
  static std::shared_ptr<const LensMap> of(const Lens& lens, Size size);

  LensMap(const Intrinsics& intrinsics, Size size);
  LensMap(const LensMap&) = delete;
  LensMap& operator=(const LensMap&) = delete;
  ~LensMap();

  /// Each pixel's unit direction in the camera's space, or 0 outside the image circle.
  std::span<const Vec3f> directions() const;
  std::size_t emptyPixels() const;

  /// The sources for depth, ids and normals. `view` has its clip range fitted already.
  std::vector<View> dataViews(const View& view) const;
  Size dataSize() const;
  /// For each source, what is read of it.
  std::span<const UsedPixels> dataUse() const;
  /// Each pixel's nearest sample in the stacked data sources, or −1 outside the image circle.
  std::span<const std::int32_t> nearestSamples() const;
  /// From the sources' depths along their own axes to the lens's depth on each pixel's ray. Both
  /// have 0 where there is no surface.
  void resampleDepth(std::span<const float> sources, std::span<float> depth) const;

  /// The same for colour. `forEffects` asks for few sources that overlap widely, since screen
  /// effects read around each pixel.
  std::vector<View> colorViews(const View& view, bool forEffects) const;
  Size colorSize(bool forEffects) const;
  std::span<const UsedPixels> colorUse(bool forEffects) const;
  /// Pixels outside the image circle are black, with this alpha.
  void resampleColor(std::span<const std::uint8_t> sources, bool forEffects,
                     std::uint8_t emptyAlpha, std::span<std::uint8_t> color) const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

/// Gives each pixel its nearest sample of the stacked data sources, or 0 outside the image circle.
template <std::size_t Channels, class Sample>
void takeNearest(const LensMap& map, const Sample* sources, std::span<Sample> picture) {
  const std::span<const std::int32_t> nearest = map.nearestSamples();
  parallelFor(picture.size() / Channels, 16384, [&](std::size_t begin, std::size_t end) {
    for (std::size_t pixel = begin; pixel < end; ++pixel) {
      const std::int32_t sample = nearest[pixel];
      for (std::size_t channel = 0; channel < Channels; ++channel) {
        picture[Channels * pixel + channel] = sample < 0 ? 0 : sources[Channels * sample + channel];
      }
    }
  });
}

}  // namespace coppice::detail::render
