#pragma once

#include <functional>
#include <variant>

#include "arrays.h"

namespace coppice::python {

using namespace pybind11::literals;
using FilePath = std::filesystem::path;

/// A class whose objects are shared with the scene graph.
template <class T, class... Bases>
using SharedClass = py::class_<T, Bases..., std::shared_ptr<T>>;

/// A path, or a node that has exactly one.
using Placement = std::variant<Path, std::shared_ptr<Node>>;
Path pathOf(const Placement& placement);

/// Does `work` without the interpreter's lock. Ctrl-C cancels it.
void interruptibly(const std::function<void(Progress&)>& work);

/// Passes warnings to Python's `warnings` module.
void issue(const std::vector<Warning>& warnings);

/// Decodes text from a file, which need not be UTF-8.
py::str textOf(const std::string& text);

/// A small picture as a PNG, for a notebook.
py::bytes thumbnailOf(Scene& scene);

std::vector<Warning> saveNodes(const Node& root, const FilePath& file, SaveOptions options = {});

void bindErrors(py::module_& module);
void bindObjects(py::module_& module);
void bindMeshes(py::module_& module);
void bindMaterials(py::module_& module);
void bindGroups(py::module_& module);
void bindDrawables(py::module_& module);
void bindViews(py::module_& module);
void bindLights(py::module_& module);
void bindPoses(py::module_& module);
void bindScene(py::module_& module);
void bindFiles(py::module_& module);
void bindPictures(py::module_& module);
void bindGeometry(py::module_& module);
void bindProcedures(py::module_& module);

}  // namespace coppice::python
