#include "coppice/scene/sky.h"

namespace coppice {

Sky::Sky(const SkyData& data) : Node(detail::Kind::Sky) { setData(data); }

void Sky::setData(const SkyData& data) {
  validate(data);
  assign(data_, data);
}

}  // namespace coppice
