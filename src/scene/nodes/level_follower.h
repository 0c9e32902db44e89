#pragma once

#include <map>
#include <memory>
#include <vector>

#include "coppice/scene/shape.h"

namespace coppice::detail {

/// Keeps a coarse copy of a model in step with it. Each node of the model *leads* the node at the
/// same place in the copy. Only what changes in a leader is passed on, so the copy keeps its own
/// meshes, and whatever else was made different there.
class LevelFollower {
 public:
  /// The copy takes the model's pose, and loses the behaviours that would move it a second time.
  LevelFollower(const std::shared_ptr<Node>& model, const std::shared_ptr<Node>& copy);
  LevelFollower(const LevelFollower&) = delete;
  LevelFollower& operator=(const LevelFollower&) = delete;
  ~LevelFollower() = default;

  bool joins(const std::shared_ptr<Node>& model, const std::shared_ptr<Node>& copy) const {
    return model != copy && followerOf(model) == copy;
  }

 private:
  /// What a leader was like when its follower last caught up.
  struct Snapshot {
    static Snapshot of(const Node& node);

    bool visible = true;
    bool enabled = true;
    Layers layers = allLayers;
    std::uint32_t fixedId = 0;
    Mat4 matrix{1};
    std::shared_ptr<Mesh> mesh{};
    std::uint32_t meshRevision = 0;
    std::shared_ptr<Material> material{};
    std::shared_ptr<Skin> skin{};
    std::vector<float> morphWeights{};
  };

  struct Pair {
    std::shared_ptr<Node> follower;
    Snapshot seen;
    std::vector<std::shared_ptr<Node>> children;  // The leader's, as last seen.
    Connection connection;
  };

  void pairUp(const std::shared_ptr<Node>& model, const std::shared_ptr<Node>& copy);
  void addPair(const std::shared_ptr<Node>& leader, const std::shared_ptr<Node>& follower);
  /// The node itself if it has none.
  std::shared_ptr<Node> followerOf(const std::shared_ptr<Node>& leader) const;
  std::shared_ptr<Node> ensureFollowerOf(const std::shared_ptr<Node>& leader);

  static void followState(const Node& leader, Pair& pair);
  static void followShape(Shape& follower, const Snapshot& before, const Snapshot& now);
  void followChildren();

  std::map<std::weak_ptr<Node>, Pair, std::owner_less<>> pairs_;  // By leader.
};

}  // namespace coppice::detail
