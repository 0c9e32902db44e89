#include "bindings.h"
#include "threads/entry_points.h"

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

/// What needs no graph lock. All else takes it, so a name that is missing here costs only time.
std::set<std::string> plainValues() {
  std::set<std::string> values{"_ArrayMemory", "Data",      "Flow",   "Geometry",
                               "Intrinsics",   "Procedure", "Socket", "View"};
  // So that one thread can use a picture or a hit while another makes the next.
  for (const std::string member : {"color", "depth", "normals", "ids", "size"}) {
    values.insert({"Picture." + member, "Pictures." + member});
  }
  values.insert({"Picture.view", "Picture.save", "Pictures.views", "Pictures.__len__", "Hit.point",
                 "Hit.normal", "Hit.distance", "Hit.element"});
  values.insert({"RayHits.distance", "RayHits.points", "RayHits.normals", "RayHits.ids",
                 "RayHits.triangles", "LidarScan.ranges", "LidarScan.local_points"});
  return values;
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
       {bindErrors,   bindArrayMemory, bindObjects,  bindMeshes,          bindMaterials,
        bindVariants, bindNodeTypes,   bindGroups,   bindDrawables,       bindViews,
        bindLights,   bindRobots,      bindAnimator, bindScene,           bindDependencies,
        bindFiles,    bindLabels,      bindPictures, bindDerivedPictures, bindRenderer,
        bindGeometry, bindProcedures}) {
    bind(module);
  }
  for (const auto bind : {bindRays, bindLidar, bindVideo}) bind(module);
  module.def("thread_count", coppice::threadCount, "How many threads Coppice works on.");
  module.def("set_thread_count", coppice::setThreadCount, "count"_a,
             "Sets that number for the whole process. 0 gives one a core.");

  refusePickling(module);
  guardEntryPoints(module, plainValues());
  guardExitAndFork();
  collectCyclesThroughCpp();
  module.attr("__name__") = ownName;
  module.attr("_VERSION") = COPPICE_VERSION;
  module.attr("_GRAPHS_FROM_PACKAGE") = COPPICE_GRAPHS_FROM_PACKAGE;
  coppice::registerGraphFormat();
}
