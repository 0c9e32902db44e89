#include <map>

#include "io/loading/error_context.h"
#include "io/sdf/cameras_and_lights.h"
#include "io/sdf/geometry.h"
#include "io/sdf/kinematics.h"
#include "io/sdf/lidars.h"
#include "io/sdf/sdf.h"

namespace coppice::detail::sdf {
namespace {

void fillLink(const FrameGraph& graph, std::size_t frame, ShapeUse use, LinkShapes& shapes,
              RobotLink& link) {
  const RobotElement element = graph[frame].element;
  if (use == ShapeUse::Visual) warnOfMisspeltChildren(element, {"pose", "visual", "collision"});
  for (const RobotElement child : element.children()) {
    const std::string_view tag = child.tag();
    const auto pose = [&] {
      return graph[frame].pose.inverse() * graph.poseOf(child, frame, graph[frame].model);
    };
    child.reserve(1, 256);
    if (use == ShapeUse::Collision) {
      if (tag == "collision")
        addCollisionShape(link, child, [&] { return shapes.read(child, pose(), use); });
      continue;
    }
    if (tag == "visual") warnOfMisspeltChildren(child, {"pose", "material", "geometry"});
    const auto node = withErrorPlace(child.file->xml(), child.node, [&]() -> std::shared_ptr<Node> {
      if (tag == "visual") return shapes.read(child, pose(), use);
      if (tag == "sensor" && isLidar(child)) return readLidar(child, pose(), graph, frame);
      if (tag == "light") return readLight(child, pose(), child.attribute("name"));
      return tag == "sensor" && child.child("camera") ? readCamera(child, pose()) : nullptr;
    });
    if (node) link.addChild(node);
  }
}

/// They are listed by their frames.
std::vector<std::shared_ptr<RobotLink>> readLinks(const FrameGraph& graph,
                                                  const std::vector<std::string>& names) {
  constexpr double shareOfLinks = 0.9;
  Source& source = graph[FrameGraph::world].element.source();
  ImageQueue images;
  LinkShapes shapes(images);
  std::vector<std::shared_ptr<RobotLink>> links(names.size());
  for (std::size_t frame = 0; frame < links.size(); ++frame) {
    if (graph[frame].kind != FrameGraph::Kind::Link) continue;
    source.setProgress(shareOfLinks * static_cast<double>(frame) /
                       static_cast<double>(links.size()));
    links[frame] = make<RobotLink>();
    links[frame]->setName(names[frame]);
    fillLink(graph, frame, ShapeUse::Visual, shapes, *links[frame]);
  }
  for (std::size_t frame = 0; frame < links.size(); ++frame) {
    if (links[frame]) fillLink(graph, frame, ShapeUse::Collision, shapes, *links[frame]);
  }
  images.decodeAll(source, shareOfLinks);
  return links;
}

/// In a world, each model is a group of its own.
std::shared_ptr<Group> assemble(const FrameGraph& graph, bool isWorld) {
  const std::vector<std::string> names = distinctNames(graph);
  const std::vector<LinkTree> trees = joinLinks(graph, names, readLinks(graph, names));
  auto root = make<Group>();
  std::map<std::size_t, std::shared_ptr<Group>> groups;
  const auto groupOf = [&](std::size_t frame) -> Group& {
    while (graph[frame].model != FrameGraph::world) frame = graph[frame].model;
    if (!isWorld || graph[frame].kind != FrameGraph::Kind::Model) return *root;
    std::shared_ptr<Group>& group = groups[frame];
    if (!group) {
      group = root->add<Group>();
      group->setName(graph[frame].name);
    }
    return *group;
  };
  for (const auto& [top, link] : trees) groupOf(link).addChild(top);
  for (std::size_t at = 0; at < names.size(); ++at) {
    const FrameGraph::Frame& frame = graph[at];
    if (frame.nodes) groupOf(at).addChild(placedAt(frame.pose, frame.nodes));
    if (frame.kind != FrameGraph::Kind::Light) continue;
    groupOf(at).addChild(withErrorPlace(frame.element.file->xml(), frame.element.node, [&] {
      return readLight(frame.element, frame.pose, frame.name);
    }));
  }
  return root;
}

}  // namespace

bool recognizes(std::span<const std::uint8_t> bytes) { return firstXmlElement(bytes) == "sdf"; }

Model read(Source& source) {
  return readWithIncludes(source, [&] {
    RobotFile file(source, "sdf");
    const RobotElement world = file.root().child("world");
    if (const pugi::xml_node second = world.node.next_sibling("world")) {
      file.xml().warn(second, "only the first <world> is read");
    }
    const FrameGraph graph(world ? world : file.root());
    if (!world && graph.frames().size() == 1)
      file.root().fail("there is no <world>, <model> or <light>");
    return robotModel(source, assemble(graph, static_cast<bool>(world)),
                      world ? world.attribute("name") : graph[1].name);
  });
}

}  // namespace coppice::detail::sdf
