#include "curve/curve_nodes.h"

namespace coppice::modules::curve {
namespace {

void declareModule(proc::Module& module) {
  module.uses("Geometry");
  addShapeNodes(module);
  addOperatorNodes(module);
  addLSystemNode(module);
}

}  // namespace
}  // namespace coppice::modules::curve

COPPICE_MODULE(Curve, "Makes and changes curves, and makes meshes and plants of them.",
               coppice::modules::curve::declareModule);
