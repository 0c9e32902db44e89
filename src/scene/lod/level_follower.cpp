#include "scene/lod/level_follower.h"

#include <algorithm>
#include <typeinfo>
#include <unordered_map>
#include <utility>

#include "coppice/scene/clone.h"
#include "coppice/scene/controllers.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/paged_group.h"

#include "scene/nodes/placements.h"

namespace coppice::detail {
namespace {

using NodeList = std::vector<std::shared_ptr<Node>>;

NodeList listChildren(const Node& node) {
  NodeList children;
  for (const Edge& edge : edgesOf(node)) children.push_back(edge.child);
  return children;
}

// The copy of a page loads its content for itself.
const PagedGroup* asPage(const Node& node) {
  return hasFlag(node, Flag::Paged) ? static_cast<const PagedGroup*>(&node) : nullptr;
}

std::shared_ptr<Node> holderOfStandIn(const Node& node) {
  const std::shared_ptr<Node> standIn = asPage(node) ? asPage(node)->standIn() : nullptr;
  if (!standIn) return nullptr;
  for (const Edge& edge : edgesOf(node)) {
    const std::span<const Edge> held = edgesOf(*edge.child);
    if (!held.empty() && held.front().child == standIn) return edge.child;
  }
  return nullptr;
}

/// The slots of the edges from `parent` to `child`, oldest first.
std::vector<std::uint32_t> slotsBetween(const Node& parent, const Node& child) {
  std::vector<std::uint32_t> slots;
  const std::span<const Link> links = linksOf(child).all();
  // Either list may be very long.
  if (const std::span<const Edge> edges = edgesOf(parent); edges.size() < links.size()) {
    for (const Edge& edge : edges) {
      if (edge.child.get() == &child) slots.push_back(edge.slot);
    }
  } else {
    for (std::uint32_t slot = 0; slot < links.size(); ++slot) {
      if (links[slot].owner == &parent) slots.push_back(slot);
    }
  }
  std::ranges::sort(slots, {},
                    [&](std::uint32_t slot) -> std::uint32_t { return links[slot].generation; });
  return slots;
}

/// What would change a follower a second time. It gets a variant's material from its leader.
void detachMovers(Node& node) {
  if (variantTableOf(node) != nullptr) ensureExtras(node).variants.reset();
  const std::vector all(node.behaviours().begin(), node.behaviours().end());
  for (const std::shared_ptr<Behaviour>& behaviour : all) {
    if (dynamic_cast<const OnDraw*>(behaviour.get()) == nullptr) behaviour->detach();
  }
}

// By their order, or by their names where some have been taken from the copy or added to it.
std::vector<std::pair<std::shared_ptr<Node>, std::shared_ptr<Node>>> matchChildren(
    const Node& leader, const Node& follower) {
  const NodeList leaders = listChildren(leader);
  NodeList followers = listChildren(follower);
  if (leaders.size() != followers.size()) {
    std::multimap<std::string, std::shared_ptr<Node>> byName;
    for (const auto& child : followers) byName.emplace(child->name(), child);
    followers.clear();
    for (const auto& child : leaders) {
      const auto found = byName.lower_bound(child->name());
      const bool matches =
          !child->name().empty() && found != byName.end() && found->first == child->name();
      followers.push_back(matches ? byName.extract(found).mapped() : nullptr);
    }
  }
  std::vector<std::pair<std::shared_ptr<Node>, std::shared_ptr<Node>>> matches;
  for (std::size_t index = 0; index < leaders.size(); ++index) {
    if (followers[index]) matches.emplace_back(leaders[index], followers[index]);
  }
  return matches;
}

/// The indices of the nodes of `some` that `others` lacks, or has less often.
std::vector<std::size_t> indicesNotIn(const NodeList& some, const NodeList& others) {
  if (some == others) return {};
  std::unordered_map<const Node*, int> counts;
  for (const auto& node : others) ++counts[node.get()];
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < some.size(); ++index) {
    if (counts[some[index].get()]-- <= 0) indices.push_back(index);
  }
  return indices;
}

void replaceInParents(const std::shared_ptr<Node>& old, const std::shared_ptr<Node>& node) {
  for (const std::shared_ptr<Group>& parent : old->parents()) {
    if (const std::optional<std::size_t> index = parent->indexOf(old)) {
      parent->insertChild(*index, node);
      parent->removeChildAt(*index + 1);
    }
  }
}

void copyLocalTransform(const Node& from, Node& to) {
  if (kindOf(from) == Kind::Transform) {
    const auto& leader = static_cast<const Transform&>(from);
    auto& follower = static_cast<Transform&>(to);
    follower.setTrs({leader.translation(), leader.rotation(), leader.scale()});
    follower.setOffset(leader.offset());
  } else if (kindOf(from) == Kind::AffineTransform) {
    static_cast<AffineTransform&>(to).setMatrix(localMatrix(from));
  }
}

void copyMorphWeights(const std::vector<float>& weights, Shape& to) {
  if (weights != to.morphWeights() && weights.size() == to.morphWeights().size()) {
    to.setMorphWeights(weights);
  }
}

}  // namespace

LevelFollower::Snapshot LevelFollower::Snapshot::of(const Node& node) {
  Snapshot made{localMatrix(node)};
  if (kindOf(node) != Kind::Shape) return made;
  const auto& shape = static_cast<const Shape&>(node);
  made.mesh = shape.mesh();
  made.meshRevision = made.mesh ? resourceRevision(*made.mesh) : 0;
  made.material = shape.material();
  made.skin = shape.skin();
  made.morphWeights = shape.morphWeights();
  return made;
}

LevelFollower::LevelFollower(const std::shared_ptr<Node>& model,
                             const std::shared_ptr<Node>& copy) {
  pairUp(model, copy);
}

void LevelFollower::pairUp(const std::shared_ptr<Node>& model, const std::shared_ptr<Node>& copy) {
  std::vector open{std::pair(model, copy)};
  while (!open.empty()) {
    const auto [leader, follower] = std::move(open.back());
    open.pop_back();
    const Node& original = *leader;
    const Node& other = *follower;
    if (leader == follower || typeid(original) != typeid(other)) continue;
    if (const auto known = pairs_.find(leader); known != pairs_.end()) {
      // A node that has moved within the model brings its simplified copy along.
      if (known->second.follower != follower) replaceInParents(follower, known->second.follower);
      continue;
    }
    addPair(leader, follower);
    if (const PagedGroup* page = asPage(original)) {
      const std::shared_ptr<Node> standIn = asPage(other)->standIn();
      if (page->standIn() && standIn) open.emplace_back(page->standIn(), standIn);
      continue;
    }
    for (auto& match : matchChildren(original, other)) open.push_back(std::move(match));
  }
}

void LevelFollower::addPair(const std::shared_ptr<Node>& leader,
                            const std::shared_ptr<Node>& follower) {
  Pair& pair = pairs_[leader] = {
      follower, Snapshot::of(*leader), listChildren(*leader), followedProperties(*leader), {}};
  noteLeader(leader, follower);
  if (const PagedGroup* page = asPage(*leader)) {
    pair.properties.push_back(followedProperty(
        *page, &PagedGroup::standIn, [this](PagedGroup& copy, const std::shared_ptr<Node>& node) {
          copy.setStandIn(node ? ensureFollowerOf(node) : nullptr);
        }));
  }
  detachMovers(*follower);
  copyLocalTransform(*leader, *follower);
  if (kindOf(*leader) == Kind::Shape) {
    copyMorphWeights(pair.seen.morphWeights, static_cast<Shape&>(*follower));
  }
  // Each of its levels has a leader now.
  if (kindOf(*leader) == Kind::Lod) static_cast<Lod&>(*follower).setFollowers(0);

  pair.connection = leader->updated().connect([this, &pair, &node = *leader](const Update& update) {
    // The end of a batch does not say what has changed, and its path is empty.
    if (isGroup(node) && update.path.size() > 1) return;
    for (const FollowedProperty& follow : pair.properties) follow(node, *pair.follower);
    if (update.has(Actions::Modified)) followState(node, pair);
    if (update.has(Actions::Added | Actions::Removed)) followChildren();
  });
}

std::shared_ptr<Node> LevelFollower::followerOf(const std::shared_ptr<Node>& leader) const {
  const auto found = pairs_.find(leader);
  return found == pairs_.end() ? leader : found->second.follower;
}

std::shared_ptr<Node> LevelFollower::ensureFollowerOf(const std::shared_ptr<Node>& leader) {
  try {
    if (!pairs_.contains(leader)) pairUp(leader, clone(leader));
  } catch (const UsageError&) {
    return leader;  // What cannot be cloned is shared.
  }
  return followerOf(leader);
}

void LevelFollower::noteLeader(const std::shared_ptr<Node>& leader,
                               const std::shared_ptr<Node>& follower) {
  if (leaders_.size() > 2 * leadersAfterPruning_) {
    std::erase_if(leaders_, [](const auto& entry) { return entry.first.expired(); });
    leadersAfterPruning_ = leaders_.size();
  }
  leaders_[follower] = leader;
}

std::shared_ptr<Node> LevelFollower::leaderOf(const std::shared_ptr<Node>& follower,
                                              const Node& parent, const Node& leadingParent) const {
  if (const auto found = leaders_.find(follower); found != leaders_.end()) {
    return found->second.lock();
  }
  if (follower == holderOfStandIn(parent)) return holderOfStandIn(leadingParent);
  const bool isShared = !slotsBetween(leadingParent, *follower).empty();
  return isShared ? follower : nullptr;
}

void LevelFollower::mapToLeaders(Path& path, std::size_t depth) const {
  const Path coarse = path;
  auto& steps = stepsOf(path);
  for (; depth < steps.size(); ++depth) {
    const Node& parent = *coarse[depth - 1];
    const Node& leadingParent = *steps[depth - 1].node;
    const std::shared_ptr<Node> leader = leaderOf(coarse[depth], parent, leadingParent);
    if (!leader) break;
    // A group may hold one child several times. An edge that has gone leaves the path stale.
    auto& step = steps[depth];
    const std::vector<std::uint32_t> own = slotsBetween(parent, *step.node);
    const std::vector<std::uint32_t> slots = slotsBetween(leadingParent, *leader);
    const auto rank = static_cast<std::size_t>(std::ranges::find(own, step.slot) - own.begin());
    const bool hasEdge = rank < slots.size();
    step.node = leader;
    step.slot = hasEdge ? slots[rank] : 0;
    step.generation = hasEdge ? linkOf(*leader, step.slot).generation : none;
  }
  steps.resize(depth);
}

void LevelFollower::followState(Node& leader, Pair& pair) {
  const Kind kind = kindOf(leader);
  if (!isGroup(leader) && kind != Kind::Shape) {
    // Lights, labels and the like are not simplified, so a new copy loses nothing.
    const std::shared_ptr<Node> old = std::exchange(pair.follower, clone(leader));
    detachMovers(*pair.follower);
    noteLeader(share(leader), pair.follower);
    replaceInParents(old, pair.follower);
    return;
  }
  const Snapshot before = std::exchange(pair.seen, Snapshot::of(leader));
  const Snapshot now = pair.seen;
  Node& follower = *pair.follower;
  if (now.matrix != before.matrix) copyLocalTransform(leader, follower);
  if (kind == Kind::Shape) followShape(static_cast<Shape&>(follower), before, now);
  if (kind == Kind::Instances) {
    const auto& entries = static_cast<const Instances&>(leader).transforms();
    auto& instances = static_cast<Instances&>(follower);
    if (instances.transforms().data() != entries.data()) instances.setTransforms(entries);
  }
}

void LevelFollower::followShape(Shape& follower, const Snapshot& before, const Snapshot& now) {
  // Simplifying takes too long for a setter, so a new mesh is shown as it is.
  const bool remeshed = now.mesh != before.mesh || now.meshRevision != before.meshRevision;
  if (remeshed || now.skin != before.skin) {
    follower.setSkin(nullptr);
    if (remeshed) follower.setMesh(now.mesh);
    follower.setSkin(now.skin);
  }
  if (now.material != before.material) follower.setMaterial(now.material);
  if (remeshed || now.morphWeights != before.morphWeights) {
    copyMorphWeights(now.morphWeights, follower);
  }
}

// All edges go before any comes, or a parent and a child that change places would close a cycle.
void LevelFollower::followChildren() {
  struct Arrival {
    std::shared_ptr<Group> parent;
    std::size_t index;
    std::shared_ptr<Node> leader;
  };
  std::vector<Arrival> arrivals;
  for (auto& [weak, pair] : pairs_) {
    const std::shared_ptr<Node> leader = weak.lock();
    if (!leader || !isGroup(*leader) || asPage(*leader)) continue;
    const auto group = std::static_pointer_cast<Group>(pair.follower);
    const NodeList before = std::exchange(pair.children, listChildren(*leader));
    for (const std::size_t index : indicesNotIn(before, pair.children)) {
      group->removeChild(followerOf(before[index]));
    }
    for (const std::size_t index : indicesNotIn(pair.children, before)) {
      arrivals.push_back({group, index, pair.children[index]});
    }
  }
  for (const auto& [parent, index, leader] : arrivals) {
    parent->insertChild(std::min(index, parent->childCount()), ensureFollowerOf(leader));
  }
  std::erase_if(pairs_, [](const auto& entry) { return entry.first.expired(); });
}

}  // namespace coppice::detail
