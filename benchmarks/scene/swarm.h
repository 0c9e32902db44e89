#pragma once

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "scene/recipe.h"

namespace bench {

inline constexpr Orbit swarmOrbit{.radius = -1000, .farClip = 1000};

enum class Allocation { InOrder, Shuffled };

/// A thousand binary trees of a hundred joints, all of which turn each frame. Joint `j` of tree `t`
/// is shape `100 t + j`. A shuffled swarm is turned through the side's batch setter, if it has one.
template <class Engine>
class Swarm {
 public:
  Swarm(Engine& engine, Allocation allocation) : engine_(engine), allocation_(allocation) {
    std::vector<std::uint32_t> order(size);
    std::iota(order.begin(), order.end(), 0);
    if (allocation == Allocation::Shuffled) std::ranges::shuffle(order, std::mt19937(1));
    for (const std::uint32_t i : order) nodes_[i] = makeShape(engine, i, positionOf(i));
    for (std::uint32_t i = 0; i < size; ++i) parentOf(i).addChild(nodes_[i]);
  }

  /// Runs frames in each of which five random limbs are made anew, and five pairs of limbs change
  /// trees. The outline of the swarm stays as it was.
  void age(int frames) {
    std::uint32_t n = 0;
    for (int frame = 0; frame < frames; ++frame) {
      for (int edit = 0; edit < 5; ++edit, ++n) {
        regrow(choose(size, n, 4));
        const std::uint32_t joint = choose(joints, n, 5);
        exchange((joints * choose(trees, n, 6)) + joint, (joints * choose(trees, n, 7)) + joint);
      }
      engine_.runFrame(swarmOrbit.at(frame));
    }
  }

  void plan(int frame) {
    for (std::uint32_t i = 0; i < size; ++i) turns_[i] = turnOf(i) + frame;
  }

  void edit() {
    if (allocation_ == Allocation::Shuffled) {
      engine_.setRotations(nodes_, turns_);
    } else {
      for (std::uint32_t i = 0; i < size; ++i) engine_.setRotation(*nodes_[i], turns_[i]);
    }
  }

 private:
  static constexpr std::uint32_t trees = 1000;
  static constexpr std::uint32_t joints = 100;
  static constexpr std::uint32_t size = trees * joints;

  static Point positionOf(std::uint32_t i) {
    if (i % joints != 0) return {i % 2 == 1 ? 2.0 : -2.0, 0, 2};
    const std::uint32_t tree = i / joints;
    const std::uint32_t row = tree / 40;
    return {25 * ((tree % 40) - 19.5), 25 * (row - 12.0), 0};
  }

  /// Calls `visit` for shape `i` and all below it, parents first.
  template <class Visit>
  static void forLimb(std::uint32_t i, const Visit& visit) {
    visit(i);
    const std::uint32_t joint = i % joints;
    for (const std::uint32_t child : {(2 * joint) + 1, (2 * joint) + 2}) {
      if (child < joints) forLimb(i - joint + child, visit);
    }
  }

  Engine::Group& parentOf(std::uint32_t i) {
    const std::uint32_t joint = i % joints;
    if (joint == 0) return engine_.root();
    return *nodes_[i - joint + ((joint - 1) / 2)];
  }

  void regrow(std::uint32_t limb) {
    parentOf(limb).removeChild(nodes_[limb]);
    forLimb(limb, [this](std::uint32_t i) {
      nodes_[i] = makeShape(engine_, i, positionOf(i));
      parentOf(i).addChild(nodes_[i]);
    });
  }

  void exchange(std::uint32_t one, std::uint32_t other) {
    if (one == other) return;
    for (const std::uint32_t limb : {one, other}) parentOf(limb).removeChild(nodes_[limb]);
    forLimb(one, [&](std::uint32_t i) { std::swap(nodes_[i], nodes_[i - one + other]); });
    for (const std::uint32_t limb : {one, other}) {
      engine_.setPose(*nodes_[limb], positionOf(limb), turnOf(limb));
      parentOf(limb).addChild(nodes_[limb]);
    }
  }

  Engine& engine_;
  Allocation allocation_;
  std::vector<typename Engine::Node> nodes_ = std::vector<typename Engine::Node>(size);
  std::vector<Turn> turns_ = std::vector<Turn>(size);
};

}  // namespace bench
