#pragma once

#include "coppice/geometry/sky_data.h"
#include "coppice/scene/node.h"

namespace coppice {

/// A physical sky over the whole scene, whose sun replaces the default one. Transforms do not turn
/// it. If several are shown, the first in depth-first order counts.
class Sky : public Node {
 public:
  explicit Sky(const SkyData& data = {});

  const SkyData& data() const { return data_; }
  /// Throws if a value is out of its range.
  void setData(const SkyData& data);

 private:
  SkyData data_;
};

}  // namespace coppice
