#pragma once

#include "coppice/scene/content_cache.h"

#include "scene/loop/drawings.h"
#include "scene/loop/post_queue.h"
#include "scene/loop/scene_clock.h"
#include "scene/loop/schedule.h"
#include "scene/scene_state.h"

namespace coppice::detail {

class Pager;

/// What a scene keeps for its frames, and all its loops share.
struct Stage {
  PostQueue posts;
  ContentCache content;
  SceneClock clock;
  Schedule schedule;
  Drawings drawings;
  bool inFrame = false;
  std::shared_ptr<Pager> pager;  ///< Made for the first page. Its threads post, so it ends first.
};

inline Stage& stageOf(const Scene& scene) { return *Access::state(scene).stage; }

}  // namespace coppice::detail
