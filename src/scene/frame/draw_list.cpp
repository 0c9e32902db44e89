#include "scene/frame/draw_list.h"

namespace coppice::detail {

void DrawList::append(const Draw& draw, const Pose* pose) {
  if (pose != nullptr) {
    poses.resize(draw.first);
    poses.resize(draw.first + draw.count, pose);
  }
  Draw* last = draws.empty() ? nullptr : &draws.back();
  if (last != nullptr && last->geometry == draw.geometry && last->material == draw.material &&
      last->style == draw.style && last->mirrored == draw.mirrored && last->posed == draw.posed) {
    last->count += draw.count;
  } else {
    draws.push_back(draw);
  }
}

}  // namespace coppice::detail
