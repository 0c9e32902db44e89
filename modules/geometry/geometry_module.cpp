#include "geometry/nodes.h"
#include "procgeo/types.h"

namespace coppice::modules::geometry {
namespace {

void declareModule(proc::Module& module) {
  proc::registerGeometryTypes(module);
  addAttributeNodes(module);
  addMeasureNodes(module);
  addMovingNodes(module);
  addQueryNodes(module);
  addSetNodes(module);
}

}  // namespace
}  // namespace coppice::modules::geometry

COPPICE_MODULE(Geometry, "Geometry, materials and images; attributes, queries and transforms.",
               coppice::modules::geometry::declareModule);
