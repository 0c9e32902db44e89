#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coppice/scene/lens_projection.h"
#include "coppice/scene/view.h"

namespace coppice::detail::render {

/// A rectilinear view that supplies a part of a curved picture.
struct Source {
  /// Of a direction in the camera's space: right and down from the source's axis, at a depth of 1.
  Vec2 slopesOf(const Vec3& direction) const {
    const Vec3 own = direction * axes;
    return Vec2(own.x, -own.y) / -own.z;
  }

  Mat3 axes{1};  ///< In the camera's space.
  /// Of its pixels' slopes.
  Vec2 low{1e30};
  Vec2 high{-1e30};
  /// The focal lengths at which none of its samples is larger than the pixel that shows it.
  Vec2 focal{0};
};

/// Which source supplies each pixel.
struct SourceLayout {
  static constexpr std::uint8_t noSource = 255;

  std::vector<Source> sources;  ///< Not empty.
  std::vector<std::uint8_t> owners;
  double leastCosine = 1;  ///< Between any pixel's ray and its source's axis.
};

/// The layout with the fewest samples, or with `preferOne` a single source unless that has far
/// more. `directions` is as in `LensMap`.
SourceLayout chooseLayout(const LensProjection& projection, std::span<const Vec3f> directions,
                          bool preferOne);

/// A layout's sources as pictures of one size.
struct SourcePictures {
  /// `density` is in samples a pixel. `overlap` is the share of its size by which each source
  /// reaches past its own pixels, beyond the few samples that filters need.
  SourcePictures(const SourceLayout& of, Size picture, double density, double overlap);

  /// Where a direction in the camera's space falls in a source, in samples.
  Vec2 placeOf(std::size_t source, const Vec3& direction) const {
    const Intrinsics& own = intrinsics[source];
    return layout->sources[source].slopesOf(direction) * Vec2(own.fx, own.fy) +
           Vec2(own.cx, own.cy);
  }

  /// In the stack.
  std::int32_t indexOf(std::size_t source, const Vec2& sample) const {
    return (static_cast<int>(source) * size.height + static_cast<int>(sample.y)) * size.width +
           static_cast<int>(sample.x);
  }

  std::vector<View> viewsFor(const View& view) const;

  const SourceLayout* layout;
  Size size{};
  std::vector<Intrinsics> intrinsics;
};

}  // namespace coppice::detail::render
