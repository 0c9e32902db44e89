#include <algorithm>

#include <fmt/core.h>

#include "coppice/scene/backdrop.h"
#include "coppice/scene/bounds.h"

#include "io/loading/error_context.h"
#include "io/mjcf/bodies.h"
#include "io/mjcf/cameras_and_lights.h"
#include "io/mjcf/geoms.h"
#include "io/mjcf/joints.h"
#include "io/mjcf/mjcf.h"

namespace coppice::detail::mjcf {
namespace {

/// How far a camera sees, which MuJoCo states in multiples of the model's extent.
struct ClipRange {
  double nearest = 0.01;
  double farthest = 50;
};

ClipRange clipRangeOf(const Document& document, const Box& bounds) {
  const Vec3 sides = bounds.empty() ? Vec3(0) : bounds.size();
  double extent = std::max({sides.x, sides.y, sides.z});
  if (!(extent > 0)) extent = 1;
  for (const RobotElement section : document.sections("statistic")) {
    extent = Attributes(section).number("extent", extent);
  }
  ClipRange range;
  for (const RobotElement section : document.sections("visual")) {
    for (const RobotElement child : document.children(section)) {
      if (child.tag() != "map") continue;
      range = {Attributes(child).number("znear", range.nearest),
               Attributes(child).number("zfar", range.farthest)};
    }
  }
  return {range.nearest * extent, range.farthest * extent};
}

/// Gives each link its geoms, sites, cameras and lights.
class LinkFiller {
 public:
  LinkFiller(const BodyTree& tree, ImageQueue& images) : tree_(&tree), geoms_(images) {}

  std::vector<std::shared_ptr<RobotLink>> run() {
    constexpr double shareOfBodies = 0.9;
    const Document& document = tree_->instances.front().model->document;
    Box bounds;
    for (const Body& body : tree_->bodies) {
      document.root().source().setProgress(shareOfBodies * static_cast<double>(links_.size()) /
                                           static_cast<double>(tree_->bodies.size()));
      RobotLink& link = *links_.emplace_back(make<RobotLink>());
      link.setName(body.name);
      fill(body, link, false);
      const auto& [position, rotation] = body.worldFromBody;
      bounds.extend(position);
      bounds.extend(localBounds(link).transformed(toMatrix({position, rotation})));
    }
    range_ = clipRangeOf(document, bounds);
    for (std::size_t body = 0; body < links_.size(); ++body)
      fill(tree_->bodies[body], *links_[body], true);
    return std::move(links_);
  }

 private:
  void fill(const Body& body, RobotLink& link, bool knowsExtent) {
    for (const PlacedElement& placed : body.contents) {
      const RobotElement element = placed.attributes.element();
      const bool isPlane = placed.attributes.text("type") == "plane";
      if ((isPlane || element.tag() == "camera") != knowsExtent) continue;
      withErrorPlace(element.file->xml(), element.node, [&] {
        if (element.tag() == "camera" || element.tag() == "light") {
          addCameraOrLight(placed, body, link);
        } else {
          addGeom(placed, link, isPlane);
        }
      });
    }
  }

  void addGeom(const PlacedElement& placed, RobotLink& link, bool isPlane) {
    const Attributes& given = placed.attributes;
    const Description& model = tree_->modelOf(placed);
    if (model.compiler.discardsVisuals && given.number("contype", 1) == 0 &&
        given.number("conaffinity", 1) == 0)
      return;
    const auto [node, isShown] = geoms_.read(model, given, placed.space, range_.farthest);
    if (!node) return;
    node->setName(placed.name);
    if (given.element().tag() == "site") {
      addHidden(link, RobotLink::sitesName, node);
    } else if (!isShown) {
      addHidden(link, RobotLink::collisionsName, node);
    } else if (isPlane) {
      link.add<Backdrop>()->addChild(node);
    } else {
      link.addChild(node);
    }
  }

  void addCameraOrLight(const PlacedElement& placed, const Body& body, RobotLink& link) const {
    const Attributes& given = placed.attributes;
    const bool isCamera = given.element().tag() == "camera";
    const RigidPose local = isCamera ? tree_->modelOf(placed).compiler.pose(given)
                                     : RigidPose{given.vector("pos"),
                                                 rotationAlong(given.direction("dir", {0, 0, -1}))};
    const RigidPose pose = (placed.space * local).pose;
    const std::shared_ptr<Node> node =
        isCamera ? std::shared_ptr<Node>(readCamera(given, range_.nearest, range_.farthest))
                 : readLight(given);
    if (!node) return;
    node->setName(placed.name);

    const std::string_view mode =
        given.choice("mode", {"fixed", "track", "trackcom", "targetbody", "targetbodycom"});
    if (mode == "fixed" || (mode.starts_with("target") && placed.target.empty())) {
      link.addChild(placedAt(pose, node));
      return;
    }
    const auto gimbal = link.add<Gimbal>();
    if (mode.starts_with("track")) {
      gimbal->addChild(placedAt(RigidPose{.rotation = body.worldFromBody.rotation} * pose, node));
    } else {
      gimbal->setTrs({pose.position, pose.rotation});
      gimbal->setTarget(targetOf(placed));
      gimbal->addChild(node);
    }
  }

  static Quat rotationAlong(const Vec3& direction) {
    return glm::quat_cast(Mat3(lookAlong(Vec3(0), direction)));
  }

  /// A target that is not replicated with the camera has no suffix.
  std::string targetOf(const PlacedElement& placed) const {
    if (bodyNames_.empty()) {
      for (const Body& body : tree_->bodies) bodyNames_.insert(body.name);
    }
    std::string plain =
        tree_->instances[placed.instance].prefix + std::string(placed.attributes.text("target"));
    if (bodyNames_.contains(placed.target)) return placed.target;
    if (!bodyNames_.contains(plain))
      placed.attributes.element().fail(fmt::format("there is no body {} to aim at", quote(plain)));
    return plain;
  }

  const BodyTree* tree_;
  Geoms geoms_;
  ClipRange range_;
  std::vector<std::shared_ptr<RobotLink>> links_;
  mutable std::set<std::string_view> bodyNames_;
};

void warnOfDeformables(const Document& document) {
  for (const char* tag : {"asset", "deformable"}) {
    for (const RobotElement section : document.sections(tag)) {
      for (const RobotElement child : document.children(section)) {
        if (child.tag() == "skin" || child.tag() == "flex")
          child.warn(fmt::format("<{}> is left out", child.tag()));
      }
    }
  }
}

}  // namespace

bool recognizes(std::span<const std::uint8_t> bytes) {
  const std::string root = firstXmlElement(bytes);
  return root == "mujoco" || root == "mujocoinclude";
}

Model read(Source& source) {
  return readWithIncludes(source, [&] {
    const bool isPart = firstXmlElement(source.bytes()) == "mujocoinclude";
    Description model(std::make_unique<RobotFile>(source, isPart ? "mujocoinclude" : "mujoco"));
    const RobotElement top = model.document.root();
    if (isPart && model.document.sections("worldbody").empty()) {
      top.fail("this is a part of a MuJoCo model: open the file that includes it");
    }
    warnOfDeformables(model.document);
    const BodyTree tree = unrollBodies(model);
    ImageQueue images;
    const std::vector<std::shared_ptr<RobotLink>> links = LinkFiller(tree, images).run();
    images.decodeAll(source, 0.9);
    joinBodies(tree, links);
    auto root = make<Group>();
    root->addChild(placedAt({}, links.front()));
    return robotModel(source, root, top.attribute("model"));
  });
}

}  // namespace coppice::detail::mjcf
