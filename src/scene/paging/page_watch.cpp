#include "scene/paging/page_watch.h"

#include "scene/loop/stage.h"
#include "scene/paging/pager.h"

namespace coppice::detail {

void PageWatch::look(Scene& scene, const View& view) {
  if (Pager* pager = stageOf(scene).pager.get()) pager->look(watcher_, view);
}

void PageWatch::finish(Scene& scene, const View& view) {
  Pager* pager = stageOf(scene).pager.get();
  while (pager != nullptr && pager->finishFor(watcher_, view)) finishBehaviours(scene);
}

}  // namespace coppice::detail
