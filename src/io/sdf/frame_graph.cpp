#include "io/sdf/frame_graph.h"

#include <ranges>

#include <fmt/core.h>

#include "coppice/scene/clone.h"

#include "core/text/suggest.h"
#include "io/sdf/values.h"
#include "scene/nodes/placements.h"

namespace coppice::detail::sdf {
namespace {

constexpr std::size_t mostFrames = 1'000'000;
constexpr int deepestModel = 32;
constexpr int longestAttachment = 1000;

/// A pose, and the frame that it is relative to.
struct RelativePose {
  RigidPose pose{};
  std::size_t base = FrameGraph::world;
};

RelativePose statedPose(const FrameGraph& graph, std::size_t index) {
  const FrameGraph::Frame& frame = graph[index];
  // An include's pose replaces the model's own, which cannot refer to the file that includes it.
  const RobotElement replacement = frame.include.child("pose");
  const RobotElement pose = replacement ? replacement : frame.element.child("pose");
  std::string_view base = frame.include && !replacement ? "" : baseOf(pose);
  RobotElement user = pose;
  if (base.empty() && frame.kind == FrameGraph::Kind::Joint) {
    user = frame.element.child("child");
    base = user.text();
    if (base.empty()) frame.element.fail(fmt::format("joint {} has no <child>", quote(frame.name)));
  } else if (base.empty() && frame.kind == FrameGraph::Kind::Frame) {
    user = frame.element;
    base = user.attribute("attached_to");
  }
  return {poseIn(pose), base.empty() ? frame.model : graph.frameNamed(base, frame.model, user)};
}

/// A model with a placement frame is placed so that this frame has the pose, and not its own.
void applyPlacementFrame(const FrameGraph& graph, std::size_t model,
                         std::vector<RelativePose>& stated) {
  const FrameGraph::Frame& frame = graph[model];
  const RobotElement given = frame.include.child("placement_frame");
  const std::string_view name = given ? given.text() : frame.element.attribute("placement_frame");
  if (name.empty()) return;
  const RobotElement user = given ? given : frame.element;
  RigidPose inModel;
  int steps = 0;
  for (std::size_t at = graph.frameNamed(name, model, user); at != model; at = stated[at].base) {
    if (++steps > longestAttachment)
      user.fail("the placement frame is not placed within its model");
    inModel = stated[at].pose * inModel;
  }
  stated[model].pose = stated[model].pose * inModel.inverse();
}

}  // namespace

bool FrameGraph::Frame::isMerged() const { return isTrue(include.attribute("merge")); }

FrameGraph::FrameGraph(RobotElement top) {
  frames_.push_back({.element = top});
  scopes_[world] = {};
  addContents(world);
  resolvePoses();
}

void FrameGraph::addContents(std::size_t model) {
  static const std::map<std::string_view, Kind> kinds{{"model", Kind::Model},
                                                      {"link", Kind::Link},
                                                      {"joint", Kind::Joint},
                                                      {"frame", Kind::Frame},
                                                      {"light", Kind::Light}};
  for (const RobotElement element : frames_[model].element.children()) {
    const std::string_view tag = element.tag();
    if (const auto kind = kinds.find(tag); kind != kinds.end()) {
      add({kind->second, element, element.requiredAttribute("name"), model});
    } else if (tag == "include") {
      addIncluded(element, model);
    } else if (tag == "actor" || tag == "population" || tag == "road") {
      element.warn(fmt::format("<{}> is left out", tag));
    } else if (tag == "state" && element.child("model")) {
      element.warn("<state> is not applied, so each model stands where its own <pose> puts it");
    } else if (const auto hint =
                   didYouMean(tag, std::array<std::string, 4>{"link", "joint", "model", "include"});
               !hint.empty() && tag != "wind") {
      element.warn(fmt::format("<{}> is not known, and is ignored{}", tag, hint));
    }
  }
}

void FrameGraph::addIncluded(RobotElement include, std::size_t model) {
  const auto [element, nodes] = includes_.open(include);
  if (element.tag() == "actor") {
    include.warn("<actor> is left out");
    return;
  }
  // A model that is missing still has a place, to which others may refer.
  std::string name(include.child("name").text());
  if (name.empty() && element) name = element.requiredAttribute("name");
  if (name.empty() && nodes) name = nodes->name();
  if (name.empty()) {
    name = pathAsText(
        (pathFromText(localUri(include.child("uri").text())) / "").parent_path().filename());
  }
  if (nodes) include.reserve(countPlacements(*nodes), 512);
  add({element.tag() == "light" ? Kind::Light : Kind::Model, element, name, model, include,
       nodes ? clone(nodes) : nullptr});
}

void FrameGraph::add(Frame frame) {
  const RobotElement place = frame.include ? frame.include : frame.element;
  if (frames_.size() > mostFrames) {
    place.fail(fmt::format("there are more than the limit of {} models, links, joints and frames",
                           mostFrames));
  }
  place.reserve(1, 1024 + frame.name.size());
  const std::size_t index = frames_.size();
  // The contents of a merged model belong to the one around it too.
  for (std::size_t model = frame.model; frame.kind != Kind::Light; model = frames_[model].model) {
    Scope& scope = scopes_.at(model);
    const bool isNew =
        (frame.kind == Kind::Joint ? scope.joints : scope.frames).emplace(frame.name, index).second;
    if (!isNew && frame.kind != Kind::Model) {
      place.fail(fmt::format("there is already a {} called {}", place.tag(), quote(frame.name)));
    }
    if (!isNew && !frame.isMerged()) {
      frame.name = fmt::format("{} {}", frame.name, scope.frames.size());
      place.warn(
          fmt::format("another model has this one's name, so it is called {}", quote(frame.name)));
      scope.frames.emplace(frame.name, index);
    }
    if (frame.kind == Kind::Link && !scope.firstLink) scope.firstLink = index;
    if (frame.kind == Kind::Model && !scope.firstModel) scope.firstModel = index;
    if (!frames_[model].isMerged()) break;
  }
  frames_.push_back(std::move(frame));
  if (frames_.back().kind != Kind::Model) return;
  const int depth = scopes_.at(frames_.back().model).depth + 1;
  if (depth > deepestModel) {
    place.fail(fmt::format("models are nested more than {} deep, or include each other in a circle",
                           deepestModel));
  }
  scopes_[index].depth = depth;
  addContents(index);
}

std::optional<std::size_t> FrameGraph::findIn(std::string_view name, std::size_t model,
                                              bool jointsOnly) const {
  // The links of a model that is missing, or in another format, stand at its own frame.
  if (name == "__model__" || !frames_[model].element) return model;
  const Scope& scope = scopes_.at(model);
  if (const auto found = scope.frames.find(name); found != scope.frames.end() && !jointsOnly)
    return found->second;
  if (const auto found = scope.joints.find(name); found != scope.joints.end()) return found->second;
  const std::size_t split = name.find("::");
  const auto inner = split == std::string_view::npos ? scope.frames.end()
                                                     : scope.frames.find(name.substr(0, split));
  if (inner == scope.frames.end() || !scopes_.contains(inner->second)) return std::nullopt;
  return findIn(name.substr(split + 2), inner->second, jointsOnly);
}

/// Gazebo Classic also looks in the models around this one.
std::optional<std::size_t> FrameGraph::findFrom(std::string_view name, std::size_t model,
                                                bool jointsOnly) const {
  for (;; model = frames_[model].model) {
    if (const auto found = findIn(name, model, jointsOnly)) return found;
    if (model == world) return std::nullopt;
  }
}

std::size_t FrameGraph::frameNamed(std::string_view name, std::size_t model,
                                   RobotElement user) const {
  if (name == "world" && !scopes_.at(model).frames.contains(name)) return world;
  if (const auto found = findFrom(name, model, false)) return *found;
  std::vector<std::string> known;
  for (const auto& entry : scopes_.at(model).frames) known.push_back(entry.first);
  user.fail(fmt::format("there is no link or frame {}{}", quote(name), didYouMean(name, known)));
}

std::size_t FrameGraph::attachmentOf(std::size_t index) const {
  const Frame& frame = frames_[index];
  if (frame.kind == Kind::Model) {
    const std::string_view canonical = frame.element.attribute("canonical_link");
    if (!canonical.empty()) return frameNamed(canonical, index, frame.element);
    const Scope& scope = scopes_.at(index);
    return scope.firstLink.value_or(scope.firstModel.value_or(world));
  }
  const std::string_view name = frame.kind == Kind::Joint ? frame.element.child("child").text()
                                                          : frame.element.attribute("attached_to");
  return name.empty() ? frame.model : frameNamed(name, frame.model, frame.element);
}

std::size_t FrameGraph::linkOf(std::size_t frame) const {
  for (int steps = 0; frame != world && frames_[frame].kind != Kind::Link; ++steps) {
    if (steps > longestAttachment) {
      frames_[frame].element.fail(
          fmt::format("{} is attached in a cycle, and to no link", quote(frames_[frame].name)));
    }
    frame = attachmentOf(frame);
  }
  return frame;
}

void FrameGraph::resolvePoses() {
  std::vector<RelativePose> stated(frames_.size());
  for (std::size_t at = 1; at < frames_.size(); ++at) stated[at] = statedPose(*this, at);
  for (std::size_t at = frames_.size(); --at > world;) {
    if (frames_[at].kind == Kind::Model) applyPlacementFrame(*this, at, stated);
  }
  std::vector<bool> isKnown(frames_.size());
  isKnown[world] = true;
  std::vector<std::size_t> waiting;
  for (std::size_t start = 1; start < frames_.size(); ++start) {
    waiting.clear();
    for (std::size_t at = start; !isKnown[at]; at = stated[at].base) {
      if (waiting.size() > frames_.size()) {
        const Frame& frame = frames_[at];
        (frame.include ? frame.include : frame.element)
            .fail(fmt::format("the pose of {} is relative to itself, through a cycle of frames",
                              quote(frame.name)));
      }
      waiting.push_back(at);
    }
    for (const std::size_t at : waiting | std::views::reverse) {
      frames_[at].pose = frames_[stated[at].base].pose * stated[at].pose;
      isKnown[at] = true;
    }
  }
}

RigidPose FrameGraph::poseOf(RobotElement element, std::size_t base, std::size_t model) const {
  const RobotElement pose = element.child("pose");
  if (const std::string_view name = baseOf(pose); !name.empty())
    base = frameNamed(name, model, pose);
  return frames_[base].pose * poseIn(pose);
}

}  // namespace coppice::detail::sdf
