#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/frame/draw_list.h"
#include "scene/spatial/cluster.h"
#include "scene/table/batches.h"

namespace coppice::detail {

/// The draw of `count` rows with this key.
Draw drawOf(const Batches& batches, std::uint32_t key, std::uint32_t first, std::uint32_t count);

/// Whether rows with this key appear in a view or a pick of these layers.
bool isSeen(const Batches& batches, std::uint32_t key, Layers layers);

/// Sorts visible placements into draws, by counting. It costs what is visible, however many batches
/// the scene has.
class DrawGrouper {
 public:
  /// Replaces the list's contents, and returns the number of triangles.
  std::uint64_t group(std::span<const ClusterLanes> visible, const Batches& batches, Layers layers,
                      DrawList& list);

 private:
  struct alignas(64) Share {
    std::vector<std::uint32_t> cursors;  // By key: first a count, then where the next row goes.
    std::vector<std::uint32_t> keys;     // Those whose cursors are not 0.
  };

  std::vector<Share> shares_;
  std::vector<std::uint32_t> keys_;
};

}  // namespace coppice::detail
