#include "io/urdf/kinematics.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <unordered_map>

#include <fmt/core.h>

#include "core/text/suggest.h"
#include "io/urdf/values.h"

namespace coppice::detail::urdf {
namespace {

using IndexByName = std::unordered_map<std::string, std::size_t>;

template <class Entry>
std::string suggestionFrom(const std::vector<Entry>& entries, std::string_view misspelt) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const Entry& entry : entries) names.push_back(entry.name);
  return didYouMean(misspelt, names);
}

template <class Entry>
IndexByName indexByName(const XmlFile& xml, const std::vector<Entry>& entries) {
  IndexByName indices;
  for (const Entry& entry : entries) {
    const auto [first, isNew] = indices.emplace(entry.name, indices.size());
    if (!isNew) {
      xml.fail(entry.element,
               fmt::format("there is already a {} called {}, on {}", entry.element.name(),
                           quote(entry.name), xml.place(entries[first->second].element)));
    }
  }
  return indices;
}

JointKind readJointKind(const XmlFile& xml, pugi::xml_node joint) {
  const std::vector<std::string> names(jointKindNames.begin(), jointKindNames.end());
  const std::string type = toLower(requiredText(xml, joint, "type"));
  const auto named = std::ranges::find(names, type);
  if (named != names.end()) return static_cast<JointKind>(named - names.begin());
  if (type == "spherical") return JointKind::Ball;  // Bullet's word.
  xml.fail(joint, fmt::format("{} is no type of joint{}", quote(type), didYouMean(type, names)));
}

/// A limit may be infinite. Of two, one that is left out is 0.
void readJointLimits(const XmlFile& xml, pugi::xml_node limit, JointData& data) {
  if (!limit.attribute("lower") && !limit.attribute("upper")) return;
  const auto read = [&](const char* name) {
    const std::vector<double> numbers =
        xml.numbers(limit, mendedNumbers(xml, limit, xmlAttribute(limit, name)));
    if (numbers.empty()) return 0.0;
    if (numbers.size() > 1 || std::isnan(numbers.front())) {
      xml.fail(limit, fmt::format("the {} limit must be one number", name));
    }
    return numbers.front();
  };
  data.lower = read("lower");
  data.upper = read("upper");
}

JointData readJointData(const XmlFile& xml, pugi::xml_node joint) {
  const RigidPose origin = originOf(xml, joint);
  JointData data{.kind = readJointKind(xml, joint),
                 .translation = origin.position,
                 .rotation = origin.rotation};
  // Exporters give these an axis of zero.
  if (data.kind == JointKind::Fixed || data.kind == JointKind::Floating ||
      data.kind == JointKind::Ball)
    return data;

  data.axis = vectorOr(xml, joint.child("axis"), "xyz", data.axis);
  if (!std::isnormal(glm::dot(data.axis, data.axis))) {
    xml.warn(joint.child("axis"), fmt::format("the axis of joint {} has no direction, so X is used",
                                              quote(xmlAttribute(joint, "name"))));
    data.axis = unitVector(Axis::X);
  }
  if (data.kind == JointKind::Planar) return data;
  if (data.kind != JointKind::Continuous) readJointLimits(xml, joint.child("limit"), data);
  if (const pugi::xml_node mimic = joint.child("mimic")) {
    data.mimic = Mimic{requiredText(xml, mimic, "joint"), numberOr(xml, mimic, "multiplier", 1),
                       numberOr(xml, mimic, "offset", 0)};
  }
  return data;
}

void readJoints(const XmlFile& xml, Kinematics& robot) {
  const IndexByName links = indexByName(xml, robot.links);
  for (const pugi::xml_node joint : xml.root().children("joint")) {
    const std::string name = requiredText(xml, joint, "name");
    const auto linkAt = [&](const char* end) {
      const pugi::xml_node reference = joint.child(end);
      if (!reference) xml.fail(joint, fmt::format("joint {} has no <{}>", quote(name), end));
      const std::string link = requiredText(xml, reference, "link");
      const auto found = links.find(link);
      if (found == links.end()) {
        xml.fail(reference,
                 fmt::format("the {} of joint {} is {}, but there is no such link{}", end,
                             quote(name), quote(link), suggestionFrom(robot.links, link)));
      }
      return found->second;
    };
    robot.joints.push_back(
        {joint, name, readJointData(xml, joint), linkAt("parent"), linkAt("child")});
    robot.links[robot.joints.back().parent].joints.push_back(robot.joints.size() - 1);
  }
}

using JointAbove = std::vector<const Kinematics::JointEntry*>;

JointAbove findJointsAbove(const XmlFile& xml, const Kinematics& robot) {
  JointAbove above(robot.links.size());
  for (const Kinematics::JointEntry& joint : robot.joints) {
    if (above[joint.child]) {
      xml.fail(joint.element,
               fmt::format("link {} is the child of both joint {} and joint {}, but a robot must "
                           "be a tree, with no loop",
                           quote(robot.links[joint.child].name), quote(above[joint.child]->name),
                           quote(joint.name)));
    }
    above[joint.child] = &joint;
  }
  return above;
}

void orderLinks(const XmlFile& xml, Kinematics& robot) {
  const JointAbove above = findJointsAbove(xml, robot);
  std::vector<std::size_t>& order = robot.rootFirst;
  for (std::size_t link = 0; link < above.size(); ++link) {
    if (above[link]) continue;
    if (!order.empty()) {
      xml.fail(robot.links[link].element,
               fmt::format("links {} and {} are both roots: no joint connects them",
                           quote(robot.links[order.front()].name), quote(robot.links[link].name)));
    }
    order.push_back(link);
  }
  std::vector<bool> reached(above.size());
  for (std::size_t next = 0; next < order.size(); ++next) {
    reached[order[next]] = true;
    for (const std::size_t joint : robot.links[order[next]].joints) {
      order.push_back(robot.joints[joint].child);
    }
  }
  for (std::size_t link = 0; link < above.size(); ++link) {
    if (reached[link]) continue;
    // What the root does not reach hangs from a cycle, so enough steps upwards end within that.
    for (std::size_t step = 0; step < above.size(); ++step) link = above[link]->parent;
    xml.fail(above[link]->element,
             fmt::format("joint {} closes a cycle: link {} is its own ancestor",
                         quote(above[link]->name), quote(robot.links[link].name)));
  }
}

void checkMimics(const XmlFile& xml, Kinematics& robot) {
  const IndexByName joints = indexByName(xml, robot.joints);
  for (Kinematics::JointEntry& joint : robot.joints) {
    if (!joint.data.mimic || joints.contains(joint.data.mimic->joint)) continue;
    const std::string& leader = joint.data.mimic->joint;
    xml.warn(joint.element.child("mimic"),
             fmt::format("joint {} mimics {}, but there is no such joint{}", quote(joint.name),
                         quote(leader),
                         xml.source().keepsWarnings() ? suggestionFrom(robot.joints, leader) : ""));
    joint.data.mimic.reset();
  }
  std::vector<std::optional<std::size_t>> reachedFrom(robot.joints.size());
  for (std::size_t start = 0; start < robot.joints.size(); ++start) {
    std::size_t current = start;
    while (!reachedFrom[current] && robot.joints[current].data.mimic) {
      reachedFrom[current] = start;
      current = joints.at(robot.joints[current].data.mimic->joint);
    }
    if (reachedFrom[current] == start) {
      xml.fail(robot.joints[current].element.child("mimic"),
               fmt::format("the mimics form a cycle: joint {} follows itself",
                           quote(robot.joints[current].name)));
    }
  }
}

}  // namespace

Kinematics readKinematics(const XmlFile& xml) {
  Kinematics robot;
  for (const pugi::xml_node link : xml.root().children("link")) {
    robot.links.push_back({link, requiredText(xml, link, "name")});
  }
  if (robot.links.empty()) xml.fail(xml.root(), "the robot has no <link>");
  readJoints(xml, robot);
  checkMimics(xml, robot);
  orderLinks(xml, robot);
  return robot;
}

}  // namespace coppice::detail::urdf
