#pragma once

#include "coppice/geometry/effects_data.h"
#include "coppice/scene/node.h"

namespace coppice {

/// The effects that pictures of the scene get, unless their options name others. If several are
/// shown, the first in depth-first order counts.
class Effects : public Node {
 public:
  explicit Effects(const EffectsData& data = {});

  const EffectsData& data() const { return data_; }
  /// Throws if a number is negative or not finite.
  void setData(const EffectsData& data);

 private:
  EffectsData data_;
};

}  // namespace coppice
