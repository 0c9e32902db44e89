#include "coppice/scene/robot.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <unordered_set>
#include <utility>

#include <fmt/core.h>

#include "coppice/scene/lod.h"

#include "scene/animation/link_frames.h"
#include "scene/animation/name_index.h"
#include "scene/nodes/placements.h"

namespace coppice {

using detail::LinkFrames;
using detail::NameIndex;

struct Robot::Index {
  void add(const std::shared_ptr<Node>& node) {
    if (auto joint = std::dynamic_pointer_cast<Joint>(node)) {
      jointNames.add(node->name(), joints.size());
      valueCount += joint->valueCount();
      joints.push_back(std::move(joint));
    } else if (auto link = std::dynamic_pointer_cast<RobotLink>(node)) {
      linkNames.add(node->name(), links.size());
      links.push_back(std::move(link));
    }
  }

  void findFollowers() {
    followers.resize(joints.size());
    for (std::size_t index = 0; index < joints.size(); ++index) {
      const std::optional<Mimic>& mimic = joints[index]->data().mimic;
      if (!mimic || !joints[index]->hasValue()) continue;
      const std::size_t leader = jointNames.find(mimic->joint);
      if (leader != NameIndex::notFound) followers[leader].push_back(index);
    }
  }

  void moveFollowersOf(std::size_t first) const {
    std::vector<std::size_t> open = followers[first];
    while (!open.empty()) {
      const std::size_t current = open.back();
      open.pop_back();
      // A joint has one leader, so a ring of mimics can only close where it began.
      if (current == first) continue;
      const Mimic& mimic = *joints[current]->data().mimic;
      const double leading = joints[jointNames.at(mimic.joint)]->value();
      joints[current]->setValue(mimic.multiplier * leading + mimic.offset);
      open.insert(open.end(), followers[current].begin(), followers[current].end());
    }
  }

  void turnGimbals() const { frames.turnGimbals(linkNames); }

  std::vector<std::shared_ptr<Joint>> joints;
  std::vector<std::vector<std::size_t>> followers;  // For each joint, those that mimic it.
  std::size_t valueCount = 0;
  std::vector<std::shared_ptr<RobotLink>> links;
  LinkFrames frames;
  NameIndex jointNames{"joint"};
  NameIndex linkNames{"link"};
};

Robot::Robot(NodeRef root) {
  auto index = std::make_shared<Index>();
  std::vector<LinkFrames::Frame> groups;
  std::vector<std::pair<const Node*, std::size_t>> open{{&*root, LinkFrames::noFrame}};
  std::unordered_set<const Node*> seen;
  while (!open.empty()) {
    const auto [node, parent] = open.back();
    open.pop_back();
    if (detail::linksOf(*node).count() > 1 && !seen.insert(node).second) continue;
    // The levels that follow the finest have copies of its joints and links.
    const auto* lod = dynamic_cast<const Lod*>(node);
    const std::size_t copies = lod != nullptr ? lod->followers() : 0;
    const std::span<const detail::Edge> edges = detail::edgesOf(*node);
    for (std::size_t at = edges.size(); at-- > 0;) {
      if ((at == 0 || at > copies) && detail::isGroup(*edges[at].child)) {
        open.emplace_back(edges[at].child.get(), groups.size());
      }
    }
    groups.push_back({detail::share(*node), parent});
    index->add(groups.back().node);
  }
  index->findFollowers();
  index->frames = LinkFrames(groups);
  index_ = std::move(index);
}

std::span<const std::shared_ptr<Joint>> Robot::joints() const { return index_->joints; }

std::span<const std::shared_ptr<RobotLink>> Robot::links() const { return index_->links; }

const std::shared_ptr<Joint>& Robot::joint(std::string_view name) const {
  return index_->joints[index_->jointNames.at(name)];
}

const std::shared_ptr<RobotLink>& Robot::link(std::string_view name) const {
  return index_->links[index_->linkNames.at(name)];
}

void Robot::setJoint(std::string_view name, double value) {
  const std::size_t joint = index_->jointNames.at(name);
  index_->joints[joint]->setValue(value);
  index_->moveFollowersOf(joint);
  index_->turnGimbals();
}

void Robot::setJoint(std::string_view name, std::span<const double> values) {
  const std::size_t joint = index_->jointNames.at(name);
  index_->joints[joint]->setValues(values);
  index_->moveFollowersOf(joint);
  index_->turnGimbals();
}

std::vector<double> Robot::jointValues() const {
  std::vector<double> all;
  all.reserve(index_->valueCount);
  for (const auto& joint : joints()) std::ranges::copy(joint->values(), std::back_inserter(all));
  return all;
}

void Robot::setJointValues(std::span<const double> values) {
  if (values.size() != index_->valueCount) {
    throw UsageError(fmt::format("the robot's joints take {} values, not {}", index_->valueCount,
                                 values.size()));
  }
  const auto forEachJoint = [&](auto member) {
    std::size_t first = 0;
    for (const auto& joint : joints()) {
      const std::size_t count = joint->valueCount();
      std::invoke(member, *joint, values.subspan(first, count));
      first += count;
    }
  };
  forEachJoint(&Joint::checkValues);
  forEachJoint(&Joint::setValues);
  index_->turnGimbals();
}

std::vector<std::string> Robot::keyframes() const {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  for (const auto& joint : joints()) {
    for (const JointKeyframe& keyframe : joint->data().keyframes) {
      if (seen.insert(keyframe.name).second) names.push_back(keyframe.name);
    }
  }
  return names;
}

void Robot::setKeyframe(std::string_view name) {
  NameIndex known("keyframe");
  for (const std::string& each : keyframes()) known.add(each, 0);
  known.at(name);
  for (const auto& joint : index_->joints) {
    for (const JointKeyframe& keyframe : joint->data().keyframes) {
      if (keyframe.name == name) joint->setValues(keyframe.values);
    }
  }
  index_->turnGimbals();
}

Mat4 Robot::linkPose(std::string_view name) const {
  return index_->frames.pose(index_->linkNames.at(name));
}

std::vector<Mat4> Robot::linkPoses() const { return index_->frames.poses(); }

void Robot::setLinkPoses(std::span<const Mat4> poses) {
  index_->frames.setPoses(poses);
  index_->turnGimbals();
}

void Robot::settle() {
  for (std::size_t joint = 0; joint < joints().size(); ++joint) {
    if (!joints()[joint]->data().mimic) index_->moveFollowersOf(joint);
  }
  index_->turnGimbals();
}

}  // namespace coppice
