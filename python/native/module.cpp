#include "bindings.h"

// NOLINTNEXTLINE: the macro's own names and arrays.
PYBIND11_MODULE(_native, module) {
  using namespace coppice::python;
  // Classes take their module's name from here, and users know them by the package's.
  const py::object ownName = module.attr("__name__");
  module.attr("__name__") = "coppice";

  for (const auto bind :
       {bindErrors, bindObjects, bindMeshes, bindMaterials, bindGroups, bindDrawables, bindViews,
        bindLights, bindPoses, bindScene, bindFiles, bindPictures, bindGeometry, bindProcedures}) {
    bind(module);
  }
  module.def("thread_count", coppice::threadCount, "How many threads Coppice works on.");
  module.def("set_thread_count", coppice::setThreadCount, "count"_a,
             "Sets that number for the whole process. 0 gives one a core.");

  module.attr("__name__") = ownName;
  module.attr("_VERSION") = COPPICE_VERSION;
  module.attr("_GRAPHS_FROM_PACKAGE") = COPPICE_GRAPHS_FROM_PACKAGE;
  coppice::registerGraphFormat();
}
