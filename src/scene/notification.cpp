#include "scene/notification.h"

#include <algorithm>
#include <deque>
#include <exception>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "scene/graph.h"

namespace coppice {
namespace detail {
namespace {

struct Announcement {
  std::shared_ptr<Object> object;
  Actions actions;
  std::shared_ptr<Node> child;
  bool climbs;  // At the end of a batch, each ancestor has an announcement of its own instead.
};

// Parts carry no flag for their owners' listeners, so they are always followed.
bool mayBeHeard(const Object* owner) {
  return owner != nullptr && (!isNode(*owner) || Access::has(*owner, Flag::Heard));
}

bool fireOn(const Object& sender, const Update& update) {
  const Extras* extras = Access::extrasIfAny(sender);
  if (extras == nullptr || !extras->updated.hasSlots()) return false;
  extras->updated.fire(update);
  return true;
}

// After the last listener has gone, this makes the next change free again.
void unmarkHeardAbove(const Object& bottom) {
  std::vector<const Object*> open{&bottom};
  while (!open.empty()) {
    const Object& object = *open.back();
    open.pop_back();
    Access::set(object, Flag::Heard, false);
    for (const Link& link : Access::links(object).all()) {
      if (mayBeHeard(link.owner)) open.push_back(link.owner);
    }
  }
}

void checkRootAbove(const Node& node, std::unordered_set<const Object*>& checked) {
  if (Access::table(node) != nullptr) return;
  const Object* top = &node;
  while (Access::links(*top).count() > 0) {
    top = std::ranges::find_if(Access::links(*top).all(), &Link::owner)->owner;
  }
  if (checked.insert(top).second) checkWalkable(static_cast<const Node&>(*top));
}

// Slots may edit the graph meanwhile, which is safe because links keep their slots.
void fireAlongEachPath(const Announcement& announcement) {
  struct Stop {
    std::shared_ptr<Object> keepAlive;
    std::uint32_t nextSlot;
  };
  std::vector<Stop> stops;
  std::vector<Object*> path;
  std::unordered_set<const Object*> checkedRoots;
  bool anyoneListened = false;
  std::uint64_t arrivals = 0;
  const auto arrive = [&](Object& sender) {
    // Outside a scene, nothing else has counted the paths.
    if (++arrivals % 65536 == 0 && isNode(sender))
      checkRootAbove(static_cast<Node&>(sender), checkedRoots);
    stops.push_back({share(sender), 0});
    path.push_back(&sender);
    anyoneListened |= fireOn(sender, {announcement.actions, path, announcement.child.get()});
  };

  arrive(*announcement.object);
  while (!path.empty()) {
    const std::span<const Link> links = Access::links(*path.back()).all();
    if (stops.back().nextSlot == links.size()) {
      stops.pop_back();
      path.pop_back();
    } else if (Object* owner = links[stops.back().nextSlot++].owner; mayBeHeard(owner)) {
      arrive(*owner);
    }
  }
  if (!anyoneListened) unmarkHeardAbove(*announcement.object);
}

// One thread's notifications that have yet to fire.
class Announcer {
 public:
  void announce(Announcement announcement) {
    const bool mustWait = batchDepth_ > 0 || firing_;
    // An object that no pointer owns may be gone by its turn.
    if (mustWait && announcement.object.use_count() == 0) return;
    if (batchDepth_ > 0) {
      merge(*announcement.object, announcement.actions);
    } else {
      queue_.push_back(std::move(announcement));
      fireQueue();
    }
  }

  void openBatch() { ++batchDepth_; }

  void closeBatch() {
    if (--batchDepth_ > 0) return;
    if (!merged_.empty()) mergeIntoAncestors();
    for (Announcement& announcement : merged_) queue_.push_back(std::move(announcement));
    merged_.clear();
    mergedIndex_.clear();
    fireQueue();
  }

 private:
  // Returns whether the object gained an action.
  bool merge(Object& object, Actions actions) {
    const auto [entry, isNew] = mergedIndex_.try_emplace(&object, merged_.size());
    if (isNew) merged_.push_back({share(object), Actions{}, nullptr, false});
    Actions& known = merged_[entry->second].actions;
    const Actions before = std::exchange(known, known | actions);
    return known != before;
  }

  void mergeIntoAncestors() {
    std::deque<const Object*> open;
    for (const Announcement& announcement : merged_) open.push_back(announcement.object.get());
    for (; !open.empty(); open.pop_front()) {
      const Actions actions = merged_[mergedIndex_[open.front()]].actions;
      for (const Link& link : Access::links(*open.front()).all()) {
        if (mayBeHeard(link.owner) && merge(*link.owner, actions)) open.push_back(link.owner);
      }
    }
  }

  void fireQueue() {
    if (firing_) return;
    firing_ = true;
    try {
      for (; !queue_.empty(); queue_.pop_front()) {
        const Announcement next = std::move(queue_.front());
        if (next.climbs) {
          fireAlongEachPath(next);
        } else {
          fireOn(*next.object, {.actions = next.actions});
        }
      }
    } catch (...) {
      queue_.clear();
      firing_ = false;
      throw;
    }
    firing_ = false;
  }

  std::deque<Announcement> queue_;
  bool firing_ = false;
  int batchDepth_ = 0;
  std::vector<Announcement> merged_;
  std::unordered_map<const Object*, std::size_t> mergedIndex_;
};

Announcer& announcer() {
  thread_local Announcer instance;
  return instance;
}

}  // namespace

void announce(Object& changed, Actions actions, Node* child) {
  announcer().announce({share(changed), actions, child != nullptr ? share(*child) : nullptr, true});
}

void markHeard(const Object& top) {
  std::vector<const Object*> open{&top};
  while (!open.empty()) {
    const Object& object = *open.back();
    open.pop_back();
    if (Access::has(object, Flag::Heard)) continue;
    Access::set(object, Flag::Heard);
    if (!isGroup(object)) continue;
    for (const Edge& edge : edgesOf(static_cast<const Node&>(object))) {
      open.push_back(edge.child.get());
    }
  }
}

}  // namespace detail

UpdateBatch::UpdateBatch() : exceptionsAtStart_(std::uncaught_exceptions()) {
  detail::announcer().openBatch();
}

UpdateBatch::~UpdateBatch() noexcept(false) {
  try {
    detail::announcer().closeBatch();
  } catch (...) {
    if (std::uncaught_exceptions() == exceptionsAtStart_) throw;
  }
}

}  // namespace coppice
