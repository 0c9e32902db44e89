#include "scene/paging/page_cameras.h"

#include <algorithm>

namespace coppice::detail {

void PageCameras::note(const PageWatcher& watcher, const View& view, bool still) {
  const PageEye eye{view.worldFromCamera[3], view.layers, still};
  auto trail = std::ranges::find_if(
      trails_, [&](const Trail& known) { return known.watcher.lock() == watcher; });
  const bool isNew = trail == trails_.end();
  if (isNew) trail = trails_.insert(trail, {watcher, {}});
  if (isNew || still) {
    trail->eyes.fill(eye);
    return;
  }
  const PageEye last = trail->eyes[trail->latest];
  trail->latest = (trail->latest + 1) % trail->eyes.size();
  const bool stays = last.position == eye.position && last.layers == eye.layers;
  trail->eyes[trail->latest] = stays ? last : eye;
}

bool PageCameras::refresh() {
  std::erase_if(trails_, [](const Trail& trail) { return trail.watcher.expired(); });
  before_.swap(eyes_);
  eyes_.clear();
  for (const Trail& trail : trails_) {
    for (const PageEye& eye : trail.eyes) {
      if (std::ranges::find(eyes_, eye) == eyes_.end()) eyes_.push_back(eye);
    }
  }
  return eyes_ != before_;
}

}  // namespace coppice::detail
