#pragma once

#include <variant>

#include "convert/arrays.h"
#include "threads/gil.h"

namespace coppice::python {

using namespace pybind11::literals;
using FilePath = std::filesystem::path;

/// A class whose objects are shared with the scene graph.
template <class T, class... Bases>
using SharedClass = py::class_<T, Bases..., std::shared_ptr<T>>;

/// A path, or a node that has exactly one.
using Placement = std::variant<Path, std::shared_ptr<Node>>;
Path pathOf(const Placement& placement);

/// A scene stands for its root.
using Subtree = std::variant<std::shared_ptr<Node>, Scene*>;
const Node& rootOf(const Subtree& subtree);

/// A list or a dict that refuses edits, since they would be lost.
py::object frozen(const py::object& value);

/// Passes warnings to Python's `warnings` module.
void emitWarnings(const std::vector<Warning>& warnings);

/// A small picture as a PNG, for a notebook.
py::bytes thumbnailOf(Scene& scene);

std::vector<Warning> saveNodes(const Node& root, const FilePath& file, SaveOptions options = {});

/// The class that `bindNodeTypes` made, to add to it.
template <class T>
SharedClass<T> classOf() {
  return py::reinterpret_borrow<SharedClass<T>>(py::type::of<T>());
}

/// A node's constructor, which takes the arguments of `make` and then a name.
template <class T, class... Args>
auto namedInit(std::shared_ptr<T> (*make)(Args...)) {
  return py::init([make](Args... args, const std::string& name) {
    std::shared_ptr<T> node = make(std::forward<Args>(args)...);
    if (!name.empty()) node->setName(name);
    return node;
  });
}

void bindErrors(py::module_& module);
void bindObjects(py::module_& module);
void bindMeshes(py::module_& module);
void bindMaterials(py::module_& module);
void bindVariants(py::module_& module);
void bindNodeTypes(py::module_& module);
void bindGroups(py::module_& module);
void bindDrawables(py::module_& module);
void bindPointProperties(py::module_& module);
void bindViews(py::module_& module);
void bindLights(py::module_& module);
void bindAnimator(py::module_& module);
void bindRobots(py::module_& module);
void bindScene(py::module_& module);
void bindRays(py::module_& module);
void bindLidar(py::module_& module);
void bindVideo(py::module_& module);
void bindDependencies(py::module_& module);
void bindFiles(py::module_& module);
void bindPictures(py::module_& module);
void bindLabels(py::module_& module);
void bindDerivedPictures(py::module_& module);
void bindRenderer(py::module_& module);
void bindGeometry(py::module_& module);
void bindProcedures(py::module_& module);

}  // namespace coppice::python
