#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "scene/frame/frame.h"
#include "scene/frame/level_choice.h"
#include "scene/frame/node_placements.h"
#include "scene/table/placement_table.h"

namespace coppice::detail {

/// The table's unbounded rows in depth-first order.
std::vector<std::uint32_t> orderedUnboundedRows(const PlacementTable& table);

/// Adds to a frame what is not culled by its box: lights, settings, bounds, HUDs and drawings.
class UnboundedNodes {
 public:
  /// After the frame's `world` list has been filled.
  void gather(const PlacementTable& table, LevelChoice& levels, Size size, Frame& frame);

  /// The table's row behind each transient one, or `none`.
  const std::vector<std::uint32_t>& transientSources() const { return transientSources_; }

 private:
  struct BoxEdges {
    std::shared_ptr<LineSet> lines;
    std::shared_ptr<UnlitMaterial> material;
    Box box;
  };

  /// Gives whether the scene has been edited since the last frame.
  bool catchUpWith(const PlacementTable& table);
  bool hasLights(const PlacementTable& table);
  void addBoxEdges(const PlacementTable& table, std::uint32_t row, BoxEdges& edges, Frame& frame);
  void addToHud(const PlacementTable& table, std::uint32_t row, Size size, Frame& frame);
  void addDrawings(const PlacementTable& table, LevelChoice& levels, Size size, Frame& frame);
  void addDrawn(const DrawItem& item, const Mat4& nodeFromLocal, const NodePlacement& place,
                Size size, Frame& frame);
  void addTransient(const PackedPlacement& placement, std::uint32_t source, Draw draw,
                    DrawList& list, Frame& frame, const Pose* pose = nullptr);

  std::uint64_t table_ = 0;
  std::uint64_t unboundedRevision_ = 0;
  std::uint64_t sceneRevision_ = 0;
  std::uint64_t membersRevision_ = 0;  // At which `hasLights_` was found, or 0.
  bool hasLights_ = false;
  std::vector<std::uint32_t> ordered_;
  std::vector<BoxEdges> boxEdges_;
  std::vector<std::uint32_t> transientSources_;
  std::vector<NodePlacement> places_;
};

}  // namespace coppice::detail
