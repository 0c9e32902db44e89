#include "points/nodes.h"

namespace coppice::modules::points {
namespace {

void declareModule(proc::Module& module) {
  module.uses("Geometry");
  addScatterNodes(module);
  addInstanceNodes(module);
}

}  // namespace
}  // namespace coppice::modules::points

COPPICE_MODULE(Points, "Scatters points, and puts copies of geometry on them.",
               coppice::modules::points::declareModule);
