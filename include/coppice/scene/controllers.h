#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "coppice/scene/behaviour.h"
#include "coppice/scene/camera_controls.h"
#include "coppice/scene/canvas.h"
#include "coppice/scene/transform.h"

/// @file
/// Ready-made behaviours. All are copied with their nodes. Those that work in the world go by the
/// first placement of a node that has several.
namespace coppice {

/// Turns its node about an axis in the parent's space, on top of any rotation that it has.
class Spin : public BehaviourOf<Transform> {
 public:
  Spin(Axis axis, double radiansPerSecond) : Spin(unitVector(axis), radiansPerSecond) {}
  Spin(const Vec3& axis, double radiansPerSecond);

  const Vec3& axis() const { return axis_; }
  double speed() const { return speed_; }
  void setSpeed(double radiansPerSecond);

  bool idle() const override { return speed_ == 0; }

 protected:
  void update(const FrameContext& frame) override;
  std::shared_ptr<Behaviour> duplicate(const CloneMap& map) const override;

 private:
  Vec3 axis_;
  double speed_ = 0;
};

/// What a controller aims at: a point in the world, a node, or one placement of a node. It keeps no
/// node alive.
class Target {
 public:
  Target(const Vec3& point);
  Target(const Node& node);
  template <std::derived_from<Node> T>
  Target(const std::shared_ptr<T>& node) : Target(required(node.get())) {}
  Target(const Path& path);

  /// Nothing while the node is not in `scene`.
  std::optional<Mat4> worldFromTarget(const Scene& scene) const;

  /// The same target for a clone: nodes that were copied give way to their copies.
  Target counterpart(const CloneMap& map) const;

 private:
  struct Step {
    std::weak_ptr<const Node> node;
    std::size_t entry = 0;
  };

  static const Node& required(const Node* node);

  Vec3 point_{0};
  std::vector<Step> upwards_;
};

/// Turns its node so that its −Z points at a target, as a camera's or a light's does, and its +Y
/// leans towards `up`, which by default is the scene's.
class LookAt : public BehaviourOf<Transform> {
 public:
  explicit LookAt(Target target, const std::optional<Vec3>& up = std::nullopt);

  void setTarget(Target target) { target_ = std::move(target); }

  bool idle() const override { return !newRotation(); }

 protected:
  void update(const FrameContext& frame) override;
  std::shared_ptr<Behaviour> duplicate(const CloneMap& map) const override;

 private:
  std::optional<Quat> newRotation() const;  // Nothing if there is no turn to make.

  Target target_;
  std::optional<Vec3> up_;
};

struct FollowOptions {
  Vec3 offset{0};  ///< From the target, in the world's axes.
  /// Take the offset in the target's own space, so as to stay behind it when it turns.
  bool turnWithTarget = false;
  double lag = 0;  ///< The seconds in which the gap shrinks to 1/e. With 0 there is no gap.
};

/// Moves its node to a target.
class Follow : public BehaviourOf<Transform> {
 public:
  explicit Follow(Target target, const FollowOptions& options = {});

  void setTarget(Target target) { target_ = std::move(target); }

  bool idle() const override { return !goal(); }

 protected:
  void update(const FrameContext& frame) override;
  std::shared_ptr<Behaviour> duplicate(const CloneMap& map) const override;

 private:
  std::optional<Vec3> goal() const;  // In the parent's space. Nothing if there is no move to make.

  Target target_;
  FollowOptions options_;
};

/// Calls a function in each `update`. It takes `(const FrameContext&)`, or its node and then that,
/// as in `(Transform& self, const FrameContext& frame)`. Prefer the second to capturing the node:
/// it does not keep the node alive for ever, and in a clone it gets the copy.
class OnUpdate : public Behaviour {
 public:
  template <class Function>
    requires(!std::derived_from<Function, OnUpdate>)
  explicit OnUpdate(Function function) {
    if constexpr (std::invocable<Function&, const FrameContext&>) {
      adopt(std::function<void(const FrameContext&)>(std::move(function)));
    } else if constexpr (requires { std::function(function); }) {
      adopt(std::function(std::move(function)));
    } else {  // With `auto` parameters.
      adopt(std::function<void(Transform&, const FrameContext&)>(std::move(function)));
    }
  }

 protected:
  void update(const FrameContext& frame) override;
  std::shared_ptr<Behaviour> duplicate(const CloneMap& map) const override;

 private:
  void adopt(std::function<void(const FrameContext&)> function);

  template <class NodeType>
  void adopt(std::function<void(NodeType&, const FrameContext&)> function) {
    if (!function) throw UsageError("OnUpdate needs a function");
    suits_ = [](const Node& node) { return dynamic_cast<const NodeType*>(&node) != nullptr; };
    function_ = [function = std::move(function)](Node& node, const FrameContext& frame) {
      function(static_cast<NodeType&>(node), frame);
    };
  }

  bool suits(const Node& node) const override { return suits_ == nullptr || suits_(node); }

  std::function<void(Node&, const FrameContext&)> function_;
  bool (*suits_)(const Node&) = nullptr;
};

/// Calls a function in each `draw`.
class OnDraw : public Behaviour {
 public:
  explicit OnDraw(std::function<void(const FrameContext&, Canvas&)> function);

 protected:
  void draw(const FrameContext& frame, Canvas& canvas) override;
  std::shared_ptr<Behaviour> duplicate(const CloneMap& map) const override;

 private:
  std::function<void(const FrameContext&, Canvas&)> function_;
};

/// `OrbitControls` for a transform that holds a camera. It starts by facing the target, and takes
/// the scene's up axis.
class OrbitCamera : public BehaviourOf<Transform> {
 public:
  explicit OrbitCamera(const OrbitControls& controls = {}) : controls_(controls) {}

  OrbitControls& controls() { return controls_; }

  bool idle() const override { return true; }

 protected:
  void initialize(const FrameContext& frame) override;
  void update(const FrameContext& frame) override;
  std::shared_ptr<Behaviour> duplicate(const CloneMap& map) const override;

 private:
  OrbitControls controls_;
};

/// `FlyControls` for a transform that holds a camera. It takes the scene's up axis.
class FlyCamera : public BehaviourOf<Transform> {
 public:
  explicit FlyCamera(const FlyControls& controls = {}) : controls_(controls) {}

  FlyControls& controls() { return controls_; }

  bool idle() const override { return true; }

 protected:
  void update(const FrameContext& frame) override;
  std::shared_ptr<Behaviour> duplicate(const CloneMap& map) const override;

 private:
  FlyControls controls_;
};

}  // namespace coppice
