#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "coppice/scene/path.h"

#include "scene/table/members.h"
#include "scene/table/move_forecast.h"
#include "scene/table/row_builder.h"
#include "scene/table/world_update.h"

namespace coppice::detail {

class LevelChoice;

/// A scene as flat arrays, with one row for each shown path. An edit only marks or drops rows;
/// `update` makes the new ones and recomputes what has moved. So a frame costs what has changed.
class PlacementTable {
 public:
  PlacementTable(Scene& scene, const Group& root);
  PlacementTable(const PlacementTable&) = delete;
  PlacementTable& operator=(const PlacementTable&) = delete;
  ~PlacementTable();

  Scene& scene() const { return *scene_; }
  void setScene(Scene& scene) { scene_ = &scene; }
  const Members& members() const { return members_; }

  /// Tells this table from every other that the process has had.
  std::uint64_t identity() const { return identity_; }
  std::uint64_t revision() const { return revision_; }

  // What nodes report.

  /// A change that no row depends on.
  void touch() { ++revision_; }

  void moved(const Node& node) {
    touch();
    forecast_.note(node);
    const std::span<const Link> links = Access::links(node).all();
    if (Access::counter(node) != 1 || links.size() != 1) {
      movedEverywhere(node);
    } else if (hasRows(links.front())) {
      store_.markMoved(links.front().row);
    }
  }
  void moved(const Instances& instances, std::size_t entry);
  /// The row of a node that has exactly one, here. Otherwise `none`.
  std::uint32_t soleRowOf(const Node& node) const {
    const std::span<const Link> links = Access::links(node).all();
    const bool hasOnePath = Access::table(node) == this && Access::counter(node) == 1;
    return hasOnePath && links.size() == 1 && links.front().pending == 0 ? links.front().row : none;
  }
  void moved(std::span<const std::uint32_t> rows) {
    touch();
    for (const std::uint32_t row : rows) store_.markMoved(row);
  }
  /// The shape's pose, and so its box, has changed.
  void reposed(const Shape& shape);

  /// The node's rows no longer fit it: they are dropped now, and made anew by the next update.
  void refresh(const Node& node);
  void edgeAdded(const Group& parent, const Node& child, std::uint32_t slot);
  /// For a node that is about to be removed.
  void prefetchRowsOf(const Node& node) const;
  /// Before the link is removed.
  void edgeRemoved(const Group& parent, const Node& child, std::uint32_t slot);
  /// Before the entries are replaced. Throws and changes nothing if they are too many.
  void resize(const Instances& instances, std::size_t entries);

  void update();

  // What frames and picks read, after an update.

  const RowStore& store() const { return store_; }
  const Batches& batches() const { return batches_; }
  const ClusterIndex& index() const { return index_; }
  const ChangeLog& changes() const { return changes_; }
  const RowBuilder& lists() const { return builder_; }
  const LodPlaces& lods() const { return lods_; }

  /// Those of the renderers that show the scene, so that a pick can hit what one of them drew.
  std::vector<std::weak_ptr<LevelChoice>>& levelChoices() const { return levelChoices_; }

  /// The path of a row, on to its folded leaf if it draws one.
  Path pathOf(std::uint32_t row) const;

 private:
  static constexpr std::uint32_t rootRow = 0;

  template <class Visit>
  void forEachRow(const Node& node, const Visit& visit) const;
  template <class Visit>
  void forEachRowAboveChildren(const Group& group, const Visit& visit) const;
  bool mayHaveRows(const Group& group) const;
  void movedEverywhere(const Node& node);
  void dropRows(const Node& child, std::uint32_t slot);
  void queueRows(const Node& child, std::uint32_t slot);
  void refitReposedRows();
  void makeQueuedRows();
  void placeMovedRows();
  bool rowsAreScattered() const;
  void dropAllRows();

  Scene* scene_;
  const Group& root_;
  std::uint64_t identity_;
  std::uint64_t revision_ = 1;
  std::uint64_t updatedRevision_ = 0;
  std::size_t lastJumps_ = 0;  // Steps of an update between rows that are not neighbours.
  std::size_t allJumps_ = 0;
  std::vector<std::uint32_t> alone_;  // Rows that need new boxes, though none below them does.
  MoveForecast forecast_;

  RowStore store_;
  Batches batches_;
  ClusterIndex index_{store_.rows};
  ChangeLog changes_;
  PendingEdges pending_;
  Members members_{*this, pending_};
  LodPlaces lods_{store_};
  mutable std::vector<std::weak_ptr<LevelChoice>> levelChoices_;
  RowBuilder builder_{store_, batches_, index_, lods_};
  WorldUpdate worldUpdate_{{store_, batches_, index_}, changes_};
};

/// For a setter that changes which rows a node has, or what they inherit or draw.
void placeAnew(Node& node, Actions actions);

}  // namespace coppice::detail
