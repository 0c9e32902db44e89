#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "scene/graph/observer.h"
#include "scene/table/pending_edges.h"

namespace coppice::detail {

/// What the table tells the schedule and the pager. Each is called only for a node whose flags ask
/// for it, so other nodes pay one test.
class MemberListener {
 public:
  virtual ~MemberListener() = default;

  /// The number of paths from the root to the node has changed by `paths`.
  virtual void pathsChanged(const Node& node, std::int64_t paths) = 0;
  /// The node may have been hidden, shown, disabled or enabled.
  virtual void activityChanged(const Node& node) = 0;
  virtual void pageJoined(const Node& page) = 0;
  virtual void pageLeft(const Node& page) = 0;
};

/// Which nodes are in a scene, and by how many paths. Unlike the rows, it is always current, and
/// counts hidden nodes too: so an edge can be refused before it has cost anything.
class Members {
 public:
  Members(GraphObserver& table, PendingEdges& pending, MemberListener& listener)
      : table_(table), pending_(pending), listener_(listener) {}

  /// Throws if the edge would join two scenes or pass the limit on placements.
  void checkRoomFor(const Group& parent, const Node& child) const;

  /// Counts the paths through one edge. A root has no parent.
  void add(const Group* parent, const Node& child);
  void remove(const Group* parent, const Node& child);

  /// Counts the paths for another number of entries, or throws and changes nothing.
  void resize(const Group& instances, std::size_t entries);

  std::uint64_t placements() const { return placements_; }
  /// Changes with the edges.
  std::uint64_t revision() const { return revision_; }
  /// Lights, cameras, fog, skies and effects.
  const std::unordered_set<const Node*>& lightsAndSettings() const { return lightsAndSettings_; }

 private:
  struct Share {
    const Node* node;
    std::int64_t paths;
  };

  void spread(const Node& top, std::int64_t paths);
  void count(const Node& node, std::int64_t paths);
  void join(const Node& node);
  void leave(const Node& node);

  GraphObserver& table_;
  PendingEdges& pending_;
  MemberListener& listener_;
  std::uint64_t placements_ = 0;
  std::uint64_t revision_ = 0;
  std::unordered_set<const Node*> lightsAndSettings_;
  std::vector<Share> open_;
};

}  // namespace coppice::detail
