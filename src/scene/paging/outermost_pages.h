#pragma once

#include <memory>
#include <vector>

#include "scene/paging/page_record.h"

namespace coppice::detail {

/// The pages at and below `root` that lie inside no other's content or stand-in, each once, in
/// depth-first order.
std::vector<std::shared_ptr<PagedGroup>> outermostPages(const Node& root, bool hiddenToo);

/// Loads and shows them on this thread, as far as the budget goes.
std::vector<Warning> loadPagesNow(const std::vector<std::shared_ptr<PagedGroup>>& pages);

}  // namespace coppice::detail
