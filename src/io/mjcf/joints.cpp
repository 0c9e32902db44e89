#include "io/mjcf/joints.h"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "io/loading/error_context.h"

namespace coppice::detail::mjcf {
namespace {

struct JointEntry {
  const PlacedElement* placed = nullptr;
  JointData data{};
  std::vector<double> rest{};
};

/// A body's joints, each of which moves those after it, and the way from the last to the body.
struct JointChain {
  std::vector<JointEntry> joints{};
  RigidPose tail{};
};

JointKind kindOfJoint(const Attributes& joint) {
  if (joint.element().tag() == "freejoint") return JointKind::Floating;
  if (joint.text("type") == "fixed") return JointKind::Fixed;  // Only Bullet has it.
  const std::string_view type = joint.choice("type", {"hinge", "slide", "ball", "free"});
  if (type == "hinge") return JointKind::Revolute;
  if (type == "slide") return JointKind::Prismatic;
  return type == "ball" ? JointKind::Ball : JointKind::Floating;
}

/// The body stands as it is written when the joint is at `ref`, and `data` is for a value of 0.
void readHingeOrSlide(JointEntry& entry, const Compiler& compiler) {
  const Attributes& given = entry.placed->attributes;
  const Placement& space = entry.placed->space;
  JointData& data = entry.data;
  const Vec3 axis = given.direction("axis", {0, 0, 1});
  const bool slides = data.kind == JointKind::Prismatic;
  const double unit = slides ? space.along(axis) : compiler.radiansPerUnit;
  const double reference = given.number("ref") * unit;
  data.axis = space.pose.rotation * axis;
  entry.rest = {reference};
  if (slides) {
    data.translation -= data.rotation * data.axis * reference;
  } else {
    data.rotation *= glm::angleAxis(-reference, data.axis);
  }
  const bool isEndless = given.text("range").find("inf") != std::string_view::npos;
  const Vec2 range = isEndless ? Vec2(0) : given.pair("range") * unit;
  const std::string_view limited = given.choice("limited", {"auto", "true", "false"});
  if (range.x < range.y && (limited == "true" || (limited == "auto" && compiler.hasAutoLimits))) {
    data.lower = range.x;
    data.upper = range.y;
  } else if (!slides) {
    data.kind = JointKind::Continuous;
  }
}

JointChain readChain(const BodyTree& tree, const Body& body) {
  JointChain chain{.tail = body.parentFromBody};
  for (const PlacedElement& placed : body.joints) {
    JointEntry& entry =
        chain.joints.emplace_back(JointEntry{&placed, {.kind = kindOfJoint(placed.attributes)}});
    if (entry.data.kind == JointKind::Floating) {
      // Its values are the body's whole pose.
      const auto [at, turn] = std::exchange(chain.tail, {});
      entry.rest = {at.x, at.y, at.z, turn.w, turn.x, turn.y, turn.z};
      continue;
    }
    const RigidPose anchor{
        (placed.space * RigidPose{placed.attributes.vector("pos")}).pose.position};
    const RigidPose origin = std::exchange(chain.tail, anchor.inverse()) * anchor;
    entry.data.translation = origin.position;
    entry.data.rotation = origin.rotation;
    if (entry.data.kind == JointKind::Ball) {
      entry.rest = {1, 0, 0, 0};
    } else if (entry.data.kind != JointKind::Fixed) {
      readHingeOrSlide(entry, tree.modelOf(placed).compiler);
    }
  }
  return chain;
}

/// What a key leaves off the end of its `qpos` is at rest.
void addKeyframe(RobotElement key, const std::string& name,
                 const std::vector<JointEntry*>& joints) {
  const std::vector<double> qpos = Attributes(key).list("qpos");
  std::size_t count = 0;
  for (const JointEntry* joint : joints) count += joint->rest.size();
  if (qpos.size() > count) {
    key.warn(fmt::format("the keyframe has {} values, but the joints take {}, so it is left out",
                         qpos.size(), count));
    return;
  }
  key.reserve(joints.size(), 256 + name.size());
  if (!key.attribute("mpos").empty() || !key.attribute("mquat").empty()) {
    key.warn("the keyframe's poses of mocap bodies are left out");
  }
  auto next = qpos.begin();
  for (JointEntry* joint : joints) {
    std::vector<double> values = joint->rest;
    for (auto value = values.begin(); value != values.end() && next != qpos.end();)
      *value++ = *next++;
    // MuJoCo takes a quaternion of zero for no turn.
    if (values.size() >= 4 &&
        std::all_of(values.end() - 4, values.end(), [](double each) { return each == 0; })) {
      *(values.end() - 4) = 1;
    }
    joint->data.keyframes.push_back({name, std::move(values)});
  }
}

/// An attached model's keyframes set its own joints.
void addKeyframes(const BodyTree& tree, std::vector<JointChain>& chains) {
  std::vector<std::vector<JointEntry*>> jointsOfInstances(tree.instances.size());
  for (JointChain& chain : chains) {
    for (JointEntry& joint : chain.joints) {
      for (std::size_t at = joint.placed->instance; at != 0; at = tree.instances[at].parent) {
        jointsOfInstances[at].push_back(&joint);
      }
      jointsOfInstances[0].push_back(&joint);
    }
  }
  std::size_t number = 0;
  for (std::size_t at = 0; at < tree.instances.size(); ++at) {
    const Instance& instance = tree.instances[at];
    if (!instance.isFirstReplica ||
        (at > 0 && instance.model == tree.instances[instance.parent].model))
      continue;
    for (const RobotElement section : instance.model->document.sections("keyframe")) {
      for (const RobotElement key : instance.model->document.children(section)) {
        const std::string name(key.attribute("name"));
        addKeyframe(key, name.empty() ? fmt::format("key {}", number) : instance.prefix + name,
                    jointsOfInstances[at]);
        ++number;
      }
    }
  }
}

/// A body without joints gets a transform in any case, through which a simulator can move it.
std::shared_ptr<Node> makeChain(JointChain& chain, std::shared_ptr<Node> below) {
  if (chain.joints.empty() || chain.tail != RigidPose()) below = placedAt(chain.tail, below);
  for (JointEntry& entry : chain.joints | std::views::reverse) {
    const auto joint = make<Joint>(std::move(entry.data));
    joint->setName(entry.placed->name);
    joint->setValues(entry.rest);
    joint->addChild(std::exchange(below, joint));
  }
  return below;
}

}  // namespace

void joinBodies(const BodyTree& tree, const std::vector<std::shared_ptr<RobotLink>>& links) {
  std::vector<JointChain> chains;
  std::vector<std::vector<std::size_t>> children(tree.bodies.size());
  for (const Body& body : tree.bodies) {
    if (!chains.empty()) children[body.parent].push_back(chains.size());
    chains.push_back(readChain(tree, body));
  }
  addKeyframes(tree, chains);
  // Children come before their parents, so that no new edge has ancestors to check or tell.
  for (std::size_t parent = links.size(); parent-- > 0;) {
    for (const std::size_t child : children[parent]) {
      const RobotElement body = tree.bodies[child].element;
      links[parent]->addChild(withErrorPlace(
          body.file->xml(), body.node, [&] { return makeChain(chains[child], links[child]); }));
    }
  }
}

}  // namespace coppice::detail::mjcf
