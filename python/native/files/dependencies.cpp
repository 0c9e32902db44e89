// What batches need to tell whether an item's files are still current.

#include <atomic>
#include <mutex>

#include "bindings.h"

namespace coppice::python {
namespace {

/// What the loads of a scene and of its pages have depended on. Pages add to it from their threads.
struct DependencyLog {
  std::mutex mutex;
  std::vector<Dependency> entries;
};

/// The program named this scene's pages and fonts, so they may lie anywhere. What those pages name
/// in turn is held to the usual places.
py::tuple loadOwnScene(const py::bytes& data, const FilePath& name) {
  const std::string_view text = data;
  const auto log = std::make_shared<DependencyLog>();
  const auto isLoading = std::make_shared<std::atomic<bool>>(true);
  LoadOptions options{.mayRead = [isLoading](const FilePath& /*file*/,
                                             bool byDefault) { return byDefault || *isLoading; },
                      .onDependency =
                          [log](const Dependency& dependency) {
                            const std::scoped_lock lock(log->mutex);
                            log->entries.push_back(dependency);
                          }};
  Model model;
  interruptibly([&](Progress& progress) {
    options.progress = &progress;
    model = loadFromMemory({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}, name,
                           options);
  });
  *isLoading = false;
  return py::make_tuple(model.root, log);
}

}  // namespace

void bindDependencies(py::module_& module) {
  py::class_<Dependency>(module, "_Dependency")
      .def(py::init<FilePath, bool, std::string>())
      .def_readonly("file", &Dependency::file)
      .def_readonly("missing", &Dependency::missing)
      .def_readonly("state", &Dependency::state)
      .def("is_current", [](const Dependency& dependency) { return areCurrent({&dependency, 1}); });
  SharedClass<DependencyLog>(module, "_DependencyLog").def("entries", [](DependencyLog& log) {
    const std::scoped_lock lock(log.mutex);
    return log.entries;
  });
  module.def("_load_own_scene", loadOwnScene);
}

}  // namespace coppice::python
