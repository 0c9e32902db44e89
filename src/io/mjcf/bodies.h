#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "io/mjcf/description.h"
#include "io/mjcf/placement.h"

namespace coppice::detail::mjcf {

/// One use of a model: the file's own, or what an `<attach>` brings in.
struct Instance {
  Description* model = nullptr;
  std::string prefix{};
  std::size_t parent = 0;
  int depth = 0;
  bool isFirstReplica = true;
};

/// An element at one of its places, once frames, replicas and attachments have been unrolled.
struct PlacedElement {
  Attributes attributes;
  std::string name{};  ///< Empty if it has none.
  std::size_t instance = 0;
  Placement space{};
  std::string target{};  ///< The body that a camera or a light is aimed at.
};

struct Body {
  RobotElement element{};
  std::string name{};
  std::size_t parent = 0;
  RigidPose parentFromBody{};
  RigidPose worldFromBody{};
  std::vector<PlacedElement> joints{};
  std::vector<PlacedElement> contents{};  ///< Geoms, sites, cameras and lights.
};

struct BodyTree {
  std::vector<Instance> instances{};
  std::vector<Body> bodies{};  ///< Depth first, from the world.

  const Description& modelOf(const PlacedElement& placed) const {
    return *instances[placed.instance].model;
  }
};

BodyTree unrollBodies(Description& model);

}  // namespace coppice::detail::mjcf
