#include "io/mjcf/bodies.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/text/suggest.h"

namespace coppice::detail::mjcf {
namespace {

constexpr int mostElements = 1'000'000;
constexpr int deepestAttachment = 16;
constexpr std::size_t longestAffix = 1000;

/// What an element takes from those around it.
struct Surroundings {
  std::size_t instance = 0;
  std::size_t body = 0;
  Placement space{};
  const DefaultClass* active = nullptr;
  std::string suffix{};
  double copies = 1;
  bool isFirstReplica = true;
};

/// How far a `<replicate>` has come.
struct Replicas {
  RobotElement element{};
  int count = 0;
  int next = 0;
  Vec3 position{0};
};

/// Sibling elements that are being visited. With `replicas`, it opens a level for each of those.
struct Level {
  Surroundings around{};
  std::vector<RobotElement> elements{};
  std::size_t next = 0;
  std::optional<Replicas> replicas{};
};

/// A misspelt `pos` would otherwise give another robot without a word. Each version of MuJoCo adds
/// attributes, so only what is one slip from these is a fault.
void warnOfMisspeltAttributes(RobotElement element) {
  static const std::vector<std::string> drawn{"pos",   "quat",   "euler", "axisangle",  "xyaxes",
                                              "zaxis", "name",   "class", "childclass", "type",
                                              "size",  "fromto", "rgba",  "mesh",       "material",
                                              "axis",  "range",  "group", "hfield",     "ref"};
  constexpr auto similar =
      std::to_array<std::string_view>({"mass", "mode", "gap", "dir", "user", "fuse", "sep", "scale",
                                       "body", "frame", "target", "count", "mocap"});
  for (const pugi::xml_attribute attribute : element.node.attributes()) {
    const std::string_view name = attribute.name();
    if (std::ranges::count(drawn, name) > 0 || std::ranges::count(similar, name) > 0) continue;
    if (const std::string hint = didYouMean(name, drawn); !hint.empty()) {
      element.warn(fmt::format("{} in <{}> is not known, and is ignored{}", quote(name),
                               element.tag(), hint));
    }
  }
}

class Unroller {
 public:
  explicit Unroller(Description& model) {
    tree_.instances.push_back({&model});
    tree_.bodies.push_back({model.document.root(), "world"});
    Level& top = levels_.emplace_back();
    top.around.active = &model.defaults.main();
    top.elements = worldOf(model);
  }

  BodyTree run() {
    while (!levels_.empty()) {
      Level& level = levels_.back();
      if (level.replicas && level.replicas->next < level.replicas->count) {
        openReplica(level);
      } else if (level.next < level.elements.size()) {
        visit(level.elements[level.next++], Surroundings(level.around));
      } else {
        levels_.pop_back();
      }
    }
    return std::move(tree_);
  }

 private:
  static std::vector<RobotElement> worldOf(const Description& model) {
    std::vector<RobotElement> elements;
    for (const RobotElement world : model.document.sections("worldbody")) {
      std::ranges::copy(model.document.children(world), std::back_inserter(elements));
    }
    return elements;
  }

  Description& modelOf(const Surroundings& around) const {
    return *tree_.instances[around.instance].model;
  }

  std::string nameOf(std::string_view written, const Surroundings& around) const {
    if (written.empty()) return {};
    return fmt::format("{}{}{}", tree_.instances[around.instance].prefix, written, around.suffix);
  }

  void countElement(RobotElement element, double copies) {
    if (++elements_ > mostElements || copies > mostElements) {
      element.fail(
          fmt::format("the model unrolls to more than the limit of {} elements", mostElements));
    }
    element.reserve(1, 1024 + element.attribute("name").size());
    if (elements_ % 4096 == 0) element.source().throwIfStopped();
  }

  void visit(RobotElement element, Surroundings around) {
    countElement(element, around.copies);
    const std::string_view tag = element.tag();
    if (around.isFirstReplica) warnOfMisspeltAttributes(element);
    if (tag == "body" || tag == "frame") {
      openGroup(element, std::move(around));
    } else if (tag == "replicate") {
      const int count = Attributes(element).integer("count", 0, 1, mostElements);
      around.copies *= count;
      levels_.push_back({.around = std::move(around), .replicas = Replicas{element, count}});
    } else if (tag == "attach") {
      openAttachment(element, std::move(around));
    } else if (tag == "joint" || tag == "freejoint") {
      if (around.body == 0) element.fail("the world cannot have a joint");
      tree_.bodies[around.body].joints.push_back(placed(element, around));
    } else if (tag == "geom" || tag == "site" || tag == "camera" || tag == "light") {
      tree_.bodies[around.body].contents.push_back(placed(element, around));
    } else if (tag == "composite" || tag == "flexcomp") {
      element.warn(
          fmt::format("<{}> is left out, with the bodies and joints that MuJoCo makes of it", tag));
    } else if (tag != "inertial" && tag != "plugin") {
      const std::vector<std::string> known{"body", "geom",   "joint", "freejoint",
                                           "site", "camera", "light", "frame"};
      element.warn(fmt::format("<{}> is not known, and is ignored{}", tag, didYouMean(tag, known)));
    }
  }

  PlacedElement placed(RobotElement element, const Surroundings& around) const {
    const Attributes attributes = modelOf(around).defaults.attributesOf(element, *around.active);
    return {attributes, nameOf(element.attribute("name"), around), around.instance, around.space,
            nameOf(attributes.text("target"), around)};
  }

  void openGroup(RobotElement element, Surroundings around) {
    const Description& model = modelOf(around);
    const Attributes given(element);
    around.active = &model.defaults.ofChildren(element, *around.active);
    around.space = around.space * model.compiler.pose(given);
    if (element.tag() == "body") {
      const RigidPose world = tree_.bodies[around.body].worldFromBody * around.space.pose;
      tree_.bodies.push_back({element, nameOf(element.attribute("name"), around), around.body,
                              around.space.pose, world});
      around.body = tree_.bodies.size() - 1;
      around.space.pose = model.compiler.isGlobal ? world.inverse() : RigidPose();
    } else if (given.has("scale")) {
      const Vec3 scale =
          given.list("scale").size() == 1 ? Vec3(given.number("scale")) : given.vector("scale");
      if (!(std::min({scale.x, scale.y, scale.z}) > 0))
        element.fail("a frame's scale must be above 0");
      around.space.stretch *= scale;
    }
    levels_.push_back({std::move(around), model.document.children(element)});
  }

  /// MuJoCo multiplies the angles, and steps along the axes of the replica before.
  void openReplica(Level& level) {
    Replicas& replicas = *level.replicas;
    const RobotElement element = replicas.element;
    countElement(element, level.around.copies);
    const Description& model = modelOf(level.around);
    const Attributes given(element);
    const Quat rotation =
        model.compiler.eulerRotation(given.vector("euler") * static_cast<double>(replicas.next));
    Surroundings around = level.around;
    around.active = &model.defaults.ofChildren(element, *around.active);
    around.space = around.space * RigidPose{replicas.position, rotation};
    around.suffix.insert(0, fmt::format("{}{:0{}}", given.text("sep"), replicas.next,
                                        std::to_string(replicas.count).size()));
    requireShort(around.suffix, element);
    around.isFirstReplica &= replicas.next == 0;
    replicas.position += rotation * given.vector("offset");
    ++replicas.next;
    levels_.push_back({std::move(around), model.document.children(element)});
  }

  void openAttachment(RobotElement element, Surroundings around) {
    const Instance outer = tree_.instances[around.instance];
    if (outer.depth == deepestAttachment) {
      element.fail(
          fmt::format("models are attached more than {} deep, or in a circle", deepestAttachment));
    }
    const std::string_view name = element.attribute("model");
    Description& model = name.empty() ? *outer.model : outer.model->submodel(name, element);
    tree_.instances.push_back({&model, outer.prefix + element.node.attribute("prefix").value(),
                               around.instance, outer.depth + 1, around.isFirstReplica});
    requireShort(tree_.instances.back().prefix, element);
    around.instance = tree_.instances.size() - 1;
    around.active = &model.defaults.main();
    const char* tag = element.attribute("body").empty() ? "frame" : "body";
    const std::string_view part = element.attribute(tag);
    if (part.empty() || part == "world") {
      levels_.push_back({std::move(around), worldOf(model)});
    } else {
      const auto [top, active] = model.subtree(tag, part, element);
      around.active = active;
      levels_.push_back({std::move(around), {top}});
    }
  }

  static void requireShort(const std::string& affix, RobotElement element) {
    if (affix.size() <= longestAffix) return;
    element.fail(fmt::format("names would grow by more than {} letters", longestAffix));
  }

  BodyTree tree_;
  std::vector<Level> levels_;
  int elements_ = 0;
};

/// What has no name goes by its number in MuJoCo.
void completeNames(BodyTree& tree) {
  std::set<std::pair<std::string_view, std::string_view>> seen;
  const auto complete = [&](std::string& name, const char* kind, std::size_t number,
                            RobotElement element) {
    if (name.empty()) name = fmt::format("{} {}", kind, number);
    if (!seen.emplace(kind, name).second)
      element.fail(fmt::format("there is already a {} called {}", kind, quote(name)));
  };
  std::size_t bodies = 0;
  std::size_t joints = 0;
  for (Body& body : tree.bodies) {
    complete(body.name, "body", bodies++, body.element);
    for (PlacedElement& joint : body.joints)
      complete(joint.name, "joint", joints++, joint.attributes.element());
  }
}

}  // namespace

BodyTree unrollBodies(Description& model) {
  BodyTree tree = Unroller(model).run();
  completeNames(tree);
  return tree;
}

}  // namespace coppice::detail::mjcf
