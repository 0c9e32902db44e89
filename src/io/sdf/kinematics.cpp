#include "io/sdf/kinematics.h"

#include <cmath>
#include <ranges>
#include <unordered_map>

#include <fmt/core.h>

#include "core/text/suggest.h"
#include "geometry/disjoint_sets.h"
#include "io/loading/error_context.h"
#include "io/sdf/values.h"

namespace coppice::detail::sdf {
namespace {

using FrameKind = FrameGraph::Kind;

/// Reads the one or two `Joint` nodes that a `<joint>` stands for.
class JointReader {
 public:
  JointReader(const FrameGraph& graph, const std::vector<std::string>& names, std::size_t joint)
      : graph_(&graph), names_(&names), frame_(&graph[joint]), name_(names[joint]) {}

  std::shared_ptr<Node> read(std::size_t parent, std::size_t child,
                             std::shared_ptr<Node> below) const {
    const RigidPose tail = frame_->pose.inverse() * (*graph_)[child].pose;
    if (glm::length(tail.position) > 1e-12 || std::abs(tail.rotation.w) < 1 - 1e-15)
      below = placedAt(tail, below);
    auto joints = parts();
    const RigidPose origin = (*graph_)[parent].pose.inverse() * frame_->pose;
    joints.front().second.translation = origin.position;
    joints.front().second.rotation = origin.rotation;
    for (auto& [name, data] : joints | std::views::reverse) {
      const auto joint = make<Joint>(std::move(data));
      joint->setName(name);
      joint->addChild(std::exchange(below, joint));
    }
    return below;
  }

 private:
  std::vector<std::pair<std::string, JointData>> parts() const {
    const RobotElement element = frame_->element;
    const std::string type = toLower(element.requiredAttribute("type"));
    if (type == "fixed") return {{name_, {}}};
    if (type == "ball") return {{name_, {.kind = JointKind::Ball}}};
    if (type == "revolute") return {{name_, about("axis", JointKind::Revolute)}};
    if (type == "continuous") return {{name_, about("axis", JointKind::Continuous)}};
    if (type == "prismatic") return {{name_, about("axis", JointKind::Prismatic)}};
    if (type == "universal" || type == "revolute2") {
      return {{name_, about("axis", JointKind::Revolute)},
              {name_ + " axis2", about("axis2", JointKind::Revolute)}};
    }
    if (type == "screw") {
      const JointData turn = about("axis", JointKind::Revolute);
      return {{name_, turn},
              {name_ + " travel",
               {.kind = JointKind::Prismatic,
                .axis = turn.axis,
                .mimic = Mimic{name_, travelPerRadian()}}}};
    }
    const std::vector<std::string> known{"fixed",     "ball",      "revolute", "continuous",
                                         "prismatic", "universal", "screw"};
    element.fail(fmt::format("{} is no type of joint{}", quote(type), didYouMean(type, known)));
  }

  /// The older `thread_pitch` is in radians a metre, and left-handed.
  double travelPerRadian() const {
    const RobotElement element = frame_->element;
    const double older = numberIn(element.child("thread_pitch"), 0);
    return older != 0 ? -1 / older : numberIn(element.child("screw_thread_pitch"), 1) / (2 * pi);
  }

  JointData about(const char* tag, JointKind kind) const {
    const RobotElement axis = frame_->element.child(tag);
    const RobotElement xyz = axis.child("xyz");
    JointData data{.kind = kind, .axis = vectorIn(xyz, {0, 0, 1})};
    if (!std::isnormal(glm::dot(data.axis, data.axis))) {
      xyz.warn(fmt::format("the axis of joint {} has no direction, so Z is used", quote(name_)));
      data.axis = {0, 0, 1};
    }
    constexpr int firstWithAxisInJoint = 5;
    const bool isInModel = isTrue(axis.child("use_parent_model_frame").text(),
                                  minorVersionOf(frame_->element) < firstWithAxisInJoint);
    const std::string_view space = isInModel ? "__model__" : xyz.attribute("expressed_in");
    if (!space.empty()) {
      const Quat worldFromSpace =
          (*graph_)[graph_->frameNamed(space, frame_->model, xyz)].pose.rotation;
      data.axis = glm::conjugate(frame_->pose.rotation) * worldFromSpace * data.axis;
    }
    if (kind != JointKind::Continuous) {
      readLimit(axis.child("limit").child("lower"), data.lower);
      readLimit(axis.child("limit").child("upper"), data.upper);
    }
    if (const RobotElement mimic = axis.child("mimic")) data.mimic = readMimic(mimic);
    return data;
  }

  static void readLimit(RobotElement element, double& limit) {
    constexpr double meansUnlimited = 1e16;
    if (!element) return;
    const std::vector<double> numbers = element.file->xml().numbers(element.node, element.text());
    if (numbers.size() == 1 && std::abs(numbers[0]) < meansUnlimited) limit = numbers[0];
  }

  std::optional<Mimic> readMimic(RobotElement mimic) const {
    const auto leader = graph_->jointNamed(mimic.attribute("joint"), frame_->model);
    if (!leader) {
      mimic.warn(fmt::format("joint {} mimics {}, but there is no such joint", quote(name_),
                             quote(mimic.attribute("joint"))));
      return std::nullopt;
    }
    const double multiplier = numberIn(mimic.child("multiplier"), 1);
    return Mimic{
        (*names_)[*leader] + (mimic.attribute("axis") == "axis2" ? " axis2" : ""), multiplier,
        numberIn(mimic.child("offset"), 0) - multiplier * numberIn(mimic.child("reference"), 0)};
  }

  const FrameGraph* graph_;
  const std::vector<std::string>* names_;
  const FrameGraph::Frame* frame_;
  std::string name_;
};

/// For each link, the joint above it and the link above that.
struct JointAbove {
  std::optional<std::size_t> joint{};
  std::size_t parent = FrameGraph::world;
};

std::vector<JointAbove> spanningTree(const FrameGraph& graph) {
  std::vector<JointAbove> above(graph.frames().size());
  DisjointSets joined(above.size());
  for (std::size_t at = 0; at < above.size(); ++at) {
    const FrameGraph::Frame& joint = graph[at];
    // A gearbox only ties the turns of two other joints together.
    if (joint.kind != FrameKind::Joint || joint.element.attribute("type") == "gearbox") continue;
    const auto linkAt = [&](const char* end) {
      const RobotElement named = joint.element.child(end);
      if (named.text().empty())
        joint.element.fail(fmt::format("joint {} has no <{}>", quote(joint.name), end));
      return static_cast<std::uint32_t>(
          graph.linkOf(graph.frameNamed(named.text(), joint.model, named)));
    };
    const std::uint32_t parent = linkAt("parent");
    const std::uint32_t child = linkAt("child");
    const char* fault = child == FrameGraph::world                  ? "has no link as its child"
                        : joined.find(parent) == joined.find(child) ? "closes a loop"
                        : above[child].joint ? "gives its child a second parent"
                                             : nullptr;
    if (fault != nullptr) {
      joint.element.warn(fmt::format("joint {} {}, and is left out", quote(joint.name), fault));
      continue;
    }
    joined.merge(parent, child);
    above[child] = {at, parent};
  }
  return above;
}

}  // namespace

std::vector<std::string> distinctNames(const FrameGraph& graph) {
  std::vector<std::string> names(graph.frames().size());
  for (const FrameKind kind : {FrameKind::Link, FrameKind::Joint}) {
    std::vector<std::pair<std::size_t, std::size_t>> open;  // A frame, and its next model out.
    for (std::size_t at = 0; at < names.size(); ++at) {
      if (graph[at].kind != kind) continue;
      names[at] = graph[at].name;
      open.emplace_back(at, graph[at].model);
    }
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
      std::unordered_map<std::string, int> uses;
      for (const auto& entry : open) ++uses[names[entry.first]];
      for (auto& [frame, model] : open) {
        while (graph[model].isMerged()) model = graph[model].model;
        if (model == FrameGraph::world || uses[names[frame]] < 2) continue;
        graph[frame].element.reserve(graph[model].name.size(), 2);
        names[frame].insert(0, graph[model].name + "::");
        model = graph[model].model;
        hasGrown = true;
      }
    }
  }
  return names;
}

std::vector<LinkTree> joinLinks(const FrameGraph& graph, const std::vector<std::string>& names,
                                const std::vector<std::shared_ptr<RobotLink>>& links) {
  const std::vector<JointAbove> above = spanningTree(graph);
  std::vector<std::vector<std::size_t>> children(above.size());
  for (std::size_t link = 0; link < links.size(); ++link) {
    if (links[link]) children[above[link].parent].push_back(link);
  }
  std::vector<std::size_t> rootFirst{FrameGraph::world};
  for (std::size_t next = 0; next < rootFirst.size(); ++next) {
    std::ranges::copy(children[rootFirst[next]], std::back_inserter(rootFirst));
  }
  // Children come before their parents, so that no new edge has ancestors to check or tell.
  std::vector<LinkTree> trees;
  for (const std::size_t parent : rootFirst | std::views::reverse) {
    for (const std::size_t child : children[parent]) {
      const std::optional<std::size_t> joint = above[child].joint;
      const RobotElement element = graph[joint.value_or(child)].element;
      std::shared_ptr<Node> top =
          withErrorPlace(element.file->xml(), element.node, [&]() -> std::shared_ptr<Node> {
            if (!joint) return placedAt(graph[child].pose, links[child]);
            return JointReader(graph, names, *joint).read(parent, child, links[child]);
          });
      if (parent == FrameGraph::world) {
        trees.push_back({std::move(top), child});
      } else {
        links[parent]->addChild(std::move(top));
      }
    }
  }
  return trees;
}

}  // namespace coppice::detail::sdf
