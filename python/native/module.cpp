#include "bindings.h"

namespace coppice::python {
namespace {

/// pybind11 would abort under the oldest protocols.
void refusePickling(const py::module_& module) {
  for (const auto [name, type] : py::dict(module.attr("__dict__"))) {
    if (!py::isinstance<py::type>(type) || type.attr("__dict__").contains("__reduce__")) continue;
    const std::string cause = "a coppice." + std::string(py::str(name)) +
                              " cannot be pickled or copied: see clone and save_to_memory";
    type.attr("__reduce__") = py::cpp_function(
        [cause](const py::object& /*self*/) { throw py::type_error(cause); }, py::is_method(type));
  }
}

}  // namespace
}  // namespace coppice::python

// NOLINTNEXTLINE: the macro's own names and arrays.
PYBIND11_MODULE(_native, module) {
  using namespace coppice::python;
  // Classes take their module's name from here, and users know them by the package's.
  const py::object ownName = module.attr("__name__");
  module.attr("__name__") = "coppice";

  for (const auto bind :
       {bindErrors, bindObjects, bindMeshes, bindMaterials, bindGroups, bindDrawables, bindViews,
        bindLights, bindPoses, bindScene, bindDependencies, bindFiles, bindPictures, bindRenderer,
        bindGeometry, bindProcedures}) {
    bind(module);
  }
  module.def("thread_count", coppice::threadCount, "How many threads Coppice works on.");
  module.def("set_thread_count", coppice::setThreadCount, "count"_a,
             "Sets that number for the whole process. 0 gives one a core.");

  refusePickling(module);
  stopWorkAtExit();
  finishRendersAtFork();
  module.attr("__name__") = ownName;
  module.attr("_VERSION") = COPPICE_VERSION;
  module.attr("_GRAPHS_FROM_PACKAGE") = COPPICE_GRAPHS_FROM_PACKAGE;
  coppice::registerGraphFormat();
}
