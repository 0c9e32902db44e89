#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "io/fbx/objects/document.h"
#include "io/imported/mesh_builder.h"

namespace coppice::detail::fbx {

/// One joint of a skin.
struct Cluster {
  const Element* element = nullptr;
  Mat4 jointFromModel{1};
};

/// A percentage that blends from the base mesh through any in-between shapes to a last one.
struct BlendChannel {
  struct Key {
    double percent = 0;
    std::optional<std::size_t> target{};  ///< None for the base mesh.
  };

  /// The percentage is this property of this element.
  const Element* owner = nullptr;
  std::string_view property{};
  double restPercent = 0;
  std::vector<Key> keys{};  ///< At least two, in order.

  /// Sets the weights of the two targets on either side of `percent`. The others' must be 0.
  void blend(double percent, std::span<double> weights) const;
};

/// Gives `points` the influences of a geometry's first skin, and returns its joints.
std::vector<Cluster> readSkin(const Document& document, const Element& geometry,
                              imported::ControlPoints& points);

/// Gives `points` one target for each channel that it returns, and then the in-between shapes.
std::vector<BlendChannel> readBlendShapes(const Document& document, const Element& geometry,
                                          imported::ControlPoints& points);

/// Fails, at `list`, unless all `indices` are those of points.
void checkPointIndices(const Document& document, const Element& geometry, const Record& list,
                       std::span<const std::uint32_t> indices, std::size_t pointCount);

}  // namespace coppice::detail::fbx
