#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "coppice/core/box.h"
#include "coppice/scene/group.h"

namespace coppice {

/// A group that shows one of its children, its levels of detail, which go from the finest to the
/// coarsest. Each placement chooses for itself in each view, by its size on screen: how many pixels
/// the diagonal of its box would span at the distance of that box's centre.
class Lod : public Group {
 public:
  explicit Lod(std::vector<double> minSizes = {});

  /// Adds the next coarser level, to be shown down to `minSize` pixels. Throws and changes nothing
  /// if that is more than the size of the level before.
  void addLevel(std::shared_ptr<Node> level, double minSize = 0);

  /// The first child whose least size is reached is shown, and nothing if there is none. A child
  /// beyond the end of this list has 0. The sizes stay as they are when children come and go.
  const std::vector<double>& minSizes() const { return minSizes_; }
  /// Throws if a size is negative, not finite, or more than the one before it.
  void setMinSizes(std::vector<double> minSizes);

  /// The child for a size in pixels, without hysteresis.
  std::optional<std::size_t> levelAt(double size) const;

  /// A level stays until the size has passed its limits by a factor of `1 + hysteresis`. At first
  /// it is 0.1. With 0, no picture depends on the one before.
  double hysteresis() const { return hysteresis_; }
  void setHysteresis(double hysteresis);

  /// The box whose size on screen counts. If it is empty, as at first, that is the box of all the
  /// levels, which is measured anew after each change below.
  const Box& referenceBox() const { return referenceBox_; }
  void setReferenceBox(const Box& box);

 protected:
  std::shared_ptr<Object> duplicate(CloneMap& map) const override;

 private:
  friend struct detail::Access;

  std::vector<double> minSizes_;
  double hysteresis_ = 0.1;
  Box referenceBox_;
  mutable Box measuredBox_;  // As of the last update of a scene that shows the node.
  mutable bool isMeasured_ = false;
};

}  // namespace coppice
