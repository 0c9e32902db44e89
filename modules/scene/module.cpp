#include "nodes.h"

namespace coppice::modules::scene {
namespace {

void declareModule(proc::Module& module) {
  module.uses("Geometry");
  registerMaterialNodes(module);
  registerObjectNodes(module);
  registerSettingNodes(module);
  registerLevelNodes(module);
}

}  // namespace
}  // namespace coppice::modules::scene

COPPICE_MODULE(Scene, "Materials, named objects, lights, cameras, skies and levels of detail.",
               coppice::modules::scene::declareModule);
