#include "scene/graph.h"

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <fmt/core.h>

#include "coppice/core/limits.h"
#include "coppice/scene/transform.h"

namespace coppice::detail {
namespace {

constexpr std::uint64_t placementCap = std::uint64_t{1} << 31;

// Answers for the usual node, which has one short line of ancestors, without allocating.
std::optional<bool> isOnShortLineBelow(const Node& node, const Node& top) {
  const Object* ancestor = &node;
  for (int step = 0; step < 32; ++step) {
    if (ancestor == &top) return true;
    const Links& links = Access::links(*ancestor);
    if (links.count() == 0) return false;
    if (links.all().size() > 1) break;
    ancestor = links.all().front().owner;
  }
  return std::nullopt;
}

// Counts the usual small model by recursion, which `budget` bounds. Returns 0 if that runs out.
std::uint64_t countFewPlacements(const Node& group, const PlacementTable* table, int& budget) {
  if (--budget < 0) return 0;
  std::uint64_t below = 0;
  for (const Edge& edge : edgesOf(group)) {
    checkSameScene(*edge.child, table);
    if (holdsOnlyALeaf(*edge.child) && Access::kind(*edge.child) != Kind::Instances) {
      checkSameScene(*edgesOf(*edge.child).front().child, table);
      below += 2;
      continue;
    }
    const std::uint64_t count =
        edgesOf(*edge.child).empty() ? 1 : countFewPlacements(*edge.child, table, budget);
    if (count == 0) return 0;
    below += count;
  }
  return 1 + cappedProduct(below, std::max<std::size_t>(copiesOf(group), 1));
}

// A search that its caller advances one node at a time.
class Frontier {
 public:
  explicit Frontier(const Node& start) : open_{&start} {}

  bool exhausted() const { return open_.empty(); }

  const Node& take() {
    const Node& node = *open_.back();
    open_.pop_back();
    return node;
  }

  void offer(const Object* object) {
    if (object != nullptr && isGroup(*object) && seen_.insert(object).second) {
      open_.push_back(static_cast<const Node*>(object));
    }
  }

 private:
  std::vector<const Node*> open_;
  std::unordered_set<const Object*> seen_;
};

}  // namespace

Mat4 localMatrix(const Node& node) {
  switch (Access::kind(node)) {
    case Kind::Transform:
      return static_cast<const Transform&>(node).matrix();
    case Kind::AffineTransform:
      return static_cast<const AffineTransform&>(node).matrix();
    default:
      return Mat4(1);
  }
}

Mat4 entryMatrix(const Node& parent, std::size_t entry) {
  if (Access::kind(parent) != Kind::Instances) return Mat4(1);
  return static_cast<const Instances&>(parent).transforms()[entry].matrix();
}

std::size_t indexOfEdge(const Node& child, std::uint32_t slot) {
  const std::span<const Edge> edges = edgesOf(*static_cast<Node*>(linkOf(child, slot).owner));
  // Only an insertion can make this miss a numbered edge.
  if (edges.size() > firstNumberedEdge) {
    const std::span<const Edge> numbered = edges.subspan(firstNumberedEdge);
    const auto generationOf = [](const Edge& edge) -> std::uint32_t {
      return linkOf(*edge.child, edge.slot).generation;
    };
    const auto found = std::ranges::lower_bound(
        numbered, std::uint32_t{linkOf(child, slot).generation}, {}, generationOf);
    if (found != numbered.end() && found->child.get() == &child && found->slot == slot)
      return &*found - edges.data();
  }
  for (std::size_t front = 0, back = edges.size() - 1;; ++front, --back) {
    if (edges[front].child.get() == &child && edges[front].slot == slot) return front;
    if (edges[back].child.get() == &child && edges[back].slot == slot) return back;
  }
}

bool isAtOrBelow(const Node& node, const Node& top) {
  if (edgesOf(top).empty()) return &node == &top;
  if (const std::optional<bool> answer = isOnShortLineBelow(node, top)) return *answer;

  Frontier upwards(node);
  Frontier downwards(top);
  while (!upwards.exhausted() && !downwards.exhausted()) {
    const Node& above = upwards.take();
    if (&above == &top) return true;
    for (const Link& link : Access::links(above).all()) upwards.offer(link.owner);
    for (const Edge& edge : edgesOf(downwards.take())) {
      if (edge.child.get() == &node) return true;
      downwards.offer(edge.child.get());
    }
  }
  return false;
}

Ignored whereIgnored(const Node& node) {
  using State = std::pair<const Node*, bool>;  // An ancestor, and whether it is ignored so far.
  Ignored ignored;
  std::vector<State> open{{&node, false}};
  std::set<State> seen;
  while (!open.empty()) {
    const auto [ancestor, muted] = open.back();
    open.pop_back();
    bool isRoot = true;
    for (const Link& link : Access::links(*ancestor).all()) {
      const auto* parent = static_cast<const Node*>(link.owner);
      if (parent == nullptr || Access::table(*parent) != Access::table(node)) continue;
      isRoot = false;
      const State next{parent, muted || Access::kind(*parent) == Kind::Instances ||
                                   Access::kind(*parent) == Kind::ViewportOverlay};
      if (seen.insert(next).second) open.push_back(next);
    }
    if (isRoot) (muted ? ignored.onSomePath : ignored.offSomePath) = true;
  }
  return ignored;
}

void refuseNodeOfOtherScene(const Node& node) {
  throw UsageError(fmt::format(
      "{} belongs to another scene, and a node can be in only one: add a clone", describe(node)));
}

std::uint64_t countPlacements(const Node& top, const PlacementTable* table) {
  checkSameScene(top, table);
  int budget = 128;
  if (const std::uint64_t count = countFewPlacements(top, table, budget)) return count;

  struct Tally {
    const Node* group;
    std::size_t nextEdge;
    std::uint64_t below;
  };
  thread_local std::vector<Tally> open;
  open.assign(1, {&top, 0, 0});
  std::unordered_map<const Node*, std::uint64_t> sharedGroups;
  for (;;) {
    Tally& tally = open.back();
    const std::span<const Edge> edges = edgesOf(*tally.group);
    if (tally.nextEdge < edges.size()) {
      const Node& child = *edges[tally.nextEdge++].child;
      checkSameScene(child, table);
      if (edgesOf(child).empty()) {
        ++tally.below;
      } else if (const auto known = sharedGroups.find(&child); known != sharedGroups.end()) {
        tally.below += known->second;
      } else {
        open.push_back({&child, 0, 0});
      }
      continue;
    }
    const std::uint64_t total =
        1 + cappedProduct(tally.below, std::max<std::size_t>(copiesOf(*tally.group), 1));
    if (open.size() == 1) return total;
    if (Access::links(*tally.group).count() > 1) sharedGroups.emplace(tally.group, total);
    open.pop_back();
    open.back().below += total;
  }
}

void checkPlacementLimit(std::uint64_t placements) {
  const std::uint64_t limit = limits().placements;
  if (placements > limit) {
    throw Error(fmt::format(
        "the graph would have {}{} placements, above the limit of {} (Limits::placements)",
        placements >= placementCap ? "over " : "", std::min(placements, placementCap), limit));
  }
}

std::uint64_t cappedProduct(std::uint64_t left, std::uint64_t right) {
  return std::min(std::min(left, placementCap) * std::min(right, placementCap), placementCap);
}

}  // namespace coppice::detail
