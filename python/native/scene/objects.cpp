#include "coppice/scene/lod.h"

#include "bindings.h"

namespace coppice::python {
namespace {

Fit fitOf(bool tight) { return tight ? Fit::Vertices : Fit::Boxes; }

/// Nothing but the path may be left to hold its root.
Path withRootKept(Path path) {
  keepWhileHeld(path[0]);
  return path;
}

std::vector<Path> keptPathsTo(const Node& node) {
  std::vector<Path> paths = pathsTo(node);
  for (Path& path : paths) path = withRootKept(std::move(path));
  return paths;
}

py::list nodesOfType(const Node& start, const std::string& name, const py::object& type) {
  py::list found;
  for (const auto& node : findAll(start, name)) {
    const py::object wrapped = py::cast(node);
    if (type.is_none() || py::isinstance(wrapped, type)) found.append(wrapped);
  }
  return found;
}

void addNodeMembers(SharedClass<Node, Object>& type) {
  type.def_property("visible", &Node::visible, &Node::setVisible)
      .def_property("enabled", &Node::enabled, &Node::setEnabled)
      .def_property("layers", &Node::layers, &Node::setLayers, "One bit for each of 32 layers.")
      .def_property("fixed_id", &Node::fixedId, &Node::setFixedId,
                    "What the subtree shows in id pictures. With 0, each placement has its own.")
      .def_property("class_id", &Node::classId, &Node::setClassId,
                    "Above 0, each placement is an object of this class in a picture's labels.")
      .def_property_readonly("parents", &Node::parents)
      .def_property_readonly(
          "animator", [](const Node& node) { return node.behaviour<Animator>(); },
          "What plays a loaded model's clips, or None if it has none.")
      .def("detach", &Node::detach, "Removes the node from all its parents.")
      .def(
          "clone",
          [](const Node& node, bool meshes, bool materials) {
            return clone(node, {.meshes = meshes, .materials = materials});
          },
          py::kw_only(), "meshes"_a = false, "materials"_a = false,
          "Copies the node and all below it. Meshes and materials stay shared unless asked for.")
      .def(
          "find",
          [](const Node& node, const std::string& name, const py::object& wanted) -> py::object {
            const py::list found = nodesOfType(node, name, wanted);
            return found.empty() ? py::object(py::none()) : found[0];
          },
          "name"_a = "", py::kw_only(), "type"_a = py::none(), "The first of `find_all`, or None.")
      .def("find_all", nodesOfType, "name"_a = "", py::kw_only(), "type"_a = py::none(),
           "The nodes at and below this one, depth first. The name may be of the form `a/b/c`.")
      .def("paths", keptPathsTo, "One for each placement.")
      .def(
          "world_transform", [](const Node& node) { return worldTransform(node); },
          "From the node's own space to the world. It must have just one path.")
      .def(
          "local_bounds",
          [](const Node& node, bool tight) { return localBounds(node, fitOf(tight)); },
          py::kw_only(), "tight"_a = false,
          "The least and greatest corner around what is shown, in the node's own space, or None.")
      .def(
          "world_bounds",
          [](const Node& node, bool tight) { return worldBounds(node, fitOf(tight)); },
          py::kw_only(), "tight"_a = false, "The same in the world.")
      .def(
          "contents",
          [](const Node& node) {
            const Contents counts = countContents(node);
            return py::dict("shapes"_a = counts.shapes, "triangles"_a = counts.triangles,
                            "lines"_a = counts.lines, "points"_a = counts.points);
          },
          "Counts what is shown, once for each placement.");
}

void addPathMembers(py::class_<Path>& type) {
  type.def(py::init([](const Node& node) { return withRootKept(node); }), "node"_a,
           "The only path to a node.")
      .def_property_readonly("node", &Path::node, "The last one.")
      .def_property_readonly("nodes",
                             [](const Path& path) {
                               std::vector<std::shared_ptr<Node>> nodes(path.size());
                               for (std::size_t depth = 0; depth < nodes.size(); ++depth)
                                 nodes[depth] = path[depth];
                               return nodes;
                             })
      .def_property_readonly("stale", &Path::stale, "Whether one of its edges has gone.")
      .def("entry", &Path::entry, "depth"_a,
           "Which entry of the `Instances` above holds the node at this depth.")
      .def(
          "in_model", [](const Path& path) { return withRootKept(pathInModel(path)); },
          "The model's own placement, if this one is in a coarser level made by `make_lod`.")
      .def("world_transform", worldTransform)
      .def(
          "world_bounds",
          [](const Path& path, bool tight) { return worldBounds(path, fitOf(tight)); },
          py::kw_only(), "tight"_a = false)
      .def(
          "__eq__", [](const Path& path, const Path& other) { return path == other; },
          py::is_operator())
      .def("__hash__",
           [](const Path& path) { return std::hash<std::shared_ptr<Node>>()(path.node()); })
      .def("__str__", [](const Path& path) { return textOf(path.toString()); })
      .def("__repr__",
           [](const Path& path) { return textOf("<NodePath " + path.toString() + ">"); });
}

}  // namespace

Path pathOf(const Placement& placement) {
  return std::visit([](const auto& given) { return Path(given); }, placement);
}

const Node& rootOf(const Subtree& subtree) {
  Scene* const* scene = std::get_if<Scene*>(&subtree);
  if (scene && *scene) return (*scene)->root();
  return *NodeRef(scene ? nullptr : std::get<0>(subtree).get());
}

py::object frozen(const py::object& value) {
  return py::module_::import("coppice._values").attr("frozen")(value);
}

void bindObjects(py::module_& module) {
  SharedClass<Object>(module, "Object",
                      "A node, or a resource such as a mesh. It is named and shared.")
      .def_property(
          "name", [](const Object& object) { return textOf(object.name()); }, &Object::setName)
      .def_property(
          "user_data", [](const Object& object) { return frozen(toPython(object.userData())); },
          [](Object& object, const py::object& data) { object.setUserData(toValue(data)); },
          "Anything that JSON can hold. It is saved as glTF's `extras`.")
      .def("__repr__", [](const py::object& self) {
        const py::object type = py::type::of(self).attr("__name__");
        return py::str("<{} {!r}>").format(type, self.attr("name"));
      });

  SharedClass<Node, Object> node(module, "Node",
                                 "A member of the graph, with any number of parents.");
  py::class_<Path> path(module, "NodePath",
                        "One placement of a node: the edges to it from the root.");
  addNodeMembers(node);
  addPathMembers(path);

  module.def(
      "transform_between",
      [](const Placement& source, const Placement& target) {
        return transformBetween(pathOf(source), pathOf(target));
      },
      "source"_a, "target"_a, "From the space of `source` to that of `target`.");
  module.def(
      "reparent",
      [](const Placement& moved, const Placement& parent) {
        return withRootKept(reparent(pathOf(moved), pathOf(parent)));
      },
      "moved"_a, "parent"_a, "Keeps the node's pose in the world, and returns its new path.");
}

}  // namespace coppice::python
