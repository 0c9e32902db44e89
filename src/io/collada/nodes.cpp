#include "io/collada/nodes.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text/numbers.h"
#include "io/collada/attachments.h"
#include "io/collada/transforms.h"
#include "io/imported/hierarchy.h"
#include "io/loading/error_context.h"

namespace coppice::detail::collada {
namespace {

bool isMeshInstance(pugi::xml_node element) {
  return isElement(element, "instance_geometry") || isElement(element, "instance_controller");
}

/// Also tells `meshes` what the node instances.
std::vector<pugi::xml_node> childNodesOf(const Library& library, pugi::xml_node node,
                                         Meshes& meshes) {
  std::vector<pugi::xml_node> children;
  for (pugi::xml_node child : node.children()) {
    if (isMeshInstance(child)) meshes.addInstance(child);
    if (isElement(child, "instance_node")) child = library.follow(child, "url", "node");
    if (isElement(child, "node")) children.push_back(child);
  }
  return children;
}

/// The exporters of Maya and 3ds Max say so in an `<extra>`.
bool isHiddenNode(pugi::xml_node node) {
  return !node.find_child([](pugi::xml_node extra) {
                if (!isElement(extra, "extra")) return false;
                const std::string_view stated = trim(descendant(extra, "visibility").child_value());
                return stated == "false" || (!stated.empty() && stated.find_first_not_of("0.") ==
                                                                    std::string_view::npos);
              })
              .empty();
}

void warnOfLensShift(const XmlFile& xml, pugi::xml_node camera) {
  for (const char* tag : {"shiftx", "shifty"}) {
    if (descendant(camera, tag).text().as_double() == 0) continue;
    xml.warn(camera,
             fmt::format("the lens shift of camera {} is left out", quote(labelOf(camera))));
    return;
  }
}

void addLeaves(const Library& library, pugi::xml_node element, Meshes& meshes, double metersPerUnit,
               Group& node) {
  for (const pugi::xml_node instance : element.children()) {
    if (isMeshInstance(instance)) {
      for (const auto& drawable : meshes.drawablesOf(instance)) node.addChild(drawable);
    }
    const bool isCamera = isElement(instance, "instance_camera");
    if (!isCamera && !isElement(instance, "instance_light")) continue;
    const pugi::xml_node described = library.follow(instance, "url", isCamera ? "camera" : "light");
    if (!described) continue;
    if (isCamera) warnOfLensShift(library.xml(), described);
    const auto leaf = (isCamera ? readCamera : readLight)(library, described, metersPerUnit);
    if (leaf) node.addChild(leaf);
  }
}

/// Finds the nodes that a skin names.
class JointFinder {
 public:
  JointFinder(const Library& library, const NodesByElement& nodes)
      : library_(library), nodes_(nodes) {
    for (const auto& [element, node] : nodes) {
      bySid_[xmlAttribute(element, "sid")].push_back(element);
      byName_[xmlAttribute(element, "name")].push_back(element);
    }
  }

  /// A name should be the sid of a node below one of the instance's skeletons, or else an id.
  std::shared_ptr<Group> find(std::string_view name, bool isId, pugi::xml_node instance) {
    pugi::xml_node element = isId ? library_.find("node", name) : pugi::xml_node();
    if (!element) element = choose(bySid_[name], instance);
    if (!element) element = library_.find("node", name);
    if (!element) element = choose(byName_[name], instance);
    if (const auto found = nodes_.find(element); found != nodes_.end()) return found->second;
    library_.xml().warn(
        instance, fmt::format("joint {} is not in the scene, and moves nothing", quote(name)));
    return nullptr;
  }

 private:
  pugi::xml_node choose(const std::vector<pugi::xml_node>& candidates,
                        pugi::xml_node instance) const {
    if (candidates.size() < 2) return candidates.empty() ? pugi::xml_node() : candidates.front();
    std::set<pugi::xml_node> roots;
    for (const pugi::xml_node skeleton : instance.children("skeleton")) {
      roots.insert(library_.find("node", trim(skeleton.child_value())));
    }
    for (const pugi::xml_node candidate : candidates) {
      for (pugi::xml_node above = candidate; above; above = above.parent()) {
        if (roots.contains(above)) return candidate;
      }
    }
    return std::ranges::min(candidates, {}, &pugi::xml_node::offset_debug);
  }

  const Library& library_;
  const NodesByElement& nodes_;
  std::map<std::string_view, std::vector<pugi::xml_node>> bySid_;
  std::map<std::string_view, std::vector<pugi::xml_node>> byName_;
};

std::shared_ptr<Skin> makeSkin(const Library& library, JointFinder& finder,
                               const SkinnedShape& skinned) {
  const pugi::xml_node list = library.sourceOf(skinned.skin.child("joints"), "JOINT");
  const std::vector<std::string_view> names = Library::names(list);
  const bool areIds = !list.child("IDREF_array").empty();
  std::vector<std::shared_ptr<Group>> joints;
  std::vector<Mat4> inverseBinds;
  for (const Bone& bone : skinned.bones) {
    joints.push_back(finder.find(names.at(bone.number), areIds, skinned.instance));
    inverseBinds.push_back(bone.inverseBind);
  }
  return make<Skin>(joints, std::move(inverseBinds));
}

}  // namespace

NodesByElement readNodes(const Library& library, pugi::xml_node scene, Meshes& meshes,
                         const std::set<pugi::xml_node>& animated, double metersPerUnit) {
  const XmlFile& xml = library.xml();
  const imported::NodeGraph graph(
      scene, [&](pugi::xml_node node) { return childNodesOf(library, node, meshes); });
  const std::vector<std::size_t> order = graph.childrenFirst([&](std::size_t node) {
    xml.fail(graph.keys[node],
             fmt::format("node {} is instanced inside itself, which makes a cycle",
                         quote(labelOf(graph.keys[node]))));
  });
  meshes.importAll();

  NodesByElement nodes;
  for (const std::size_t index : order) {
    const pugi::xml_node element = graph.keys[index];
    withErrorPlace(xml, element, [&] {
      const Mat4 matrix = productOf(readTransformSteps(xml, element));
      const std::shared_ptr<Group> node = animated.contains(element)
                                              ? make<Transform>(imported::nearestTrs(matrix))
                                              : imported::transformFrom(matrix);
      node->setName(labelOf(element));
      node->setVisible(!isHiddenNode(element));
      addLeaves(library, element, meshes, metersPerUnit, *node);
      for (const std::size_t child : graph.children[index]) {
        node->addChild(nodes.at(graph.keys[child]));
      }
      nodes.emplace(element, node);
    });
  }
  return nodes;
}

void attachSkins(const Library& library, const NodesByElement& nodes,
                 const std::vector<SkinnedShape>& shapes) {
  if (shapes.empty()) return;
  JointFinder finder(library, nodes);
  std::map<pugi::xml_node, std::shared_ptr<Skin>> skins;  // By instance.
  for (const SkinnedShape& skinned : shapes) {
    std::shared_ptr<Skin>& skin = skins[skinned.instance];
    if (!skin) skin = makeSkin(library, finder, skinned);
    skinned.shape->setSkin(skin);
  }
}

}  // namespace coppice::detail::collada
