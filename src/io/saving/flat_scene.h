#pragma once

#include <functional>
#include <set>
#include <string_view>

#include "io/saving/flatten.h"

namespace coppice::detail {

/// What the writers of formats without a hierarchy share: the posed scene in the space around its
/// root, and the warnings of what such a format drops.
class FlatScene {
 public:
  /// Warns of all that no such format holds.
  explicit FlatScene(Destination& destination);

  /// Whether some item lies so far from the origin that floats would lose its detail.
  bool needsDoubles() const { return needsDoubles_; }
  /// The item's place if the scene needs doubles, or else zero.
  Vec3 originOf(const PlacedItem& placed) const;
  /// The item's matrix, relative to that.
  Mat4 matrixOf(const PlacedItem& placed) const;

  /// Visits each mesh, line set and point set that is shown, and reports progress.
  void forEachItem(const std::function<void(const PlacedItem&)>& visit);

  /// Warns once that the format cannot hold `things`, if `present`.
  void drop(bool present, std::string_view things);

 private:
  void warnOfNode(const Node& node);

  Destination& destination_;
  std::set<std::string_view> dropped_;
  std::size_t itemCount_ = 0;
  bool needsDoubles_ = false;
};

/// The seven numbers of the `VIEWPOINT` that a cloud had in a PCD file, or null.
const Value& keptViewpointOf(const Node& leaf);

/// Whether the item shows any texture.
bool isTextured(const DrawItem& item);

}  // namespace coppice::detail
