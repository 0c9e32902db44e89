#include "nodes.h"

namespace coppice::modules::scene {
namespace {

void declareModule(proc::Module& module) {
  module.uses("Geometry");
  registerMaterialNodes(module);
  registerObjectNodes(module);
}

}  // namespace
}  // namespace coppice::modules::scene

COPPICE_MODULE(Scene, "Materials, named objects and lights.",
               coppice::modules::scene::declareModule);
