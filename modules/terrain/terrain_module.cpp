#include "terrain/terrain_nodes.h"

namespace coppice::modules::terrain {
namespace {

void declareModule(proc::Module& module) {
  module.uses("Geometry");
  addErosionNodes(module);
  addMaskNodes(module);
  addMeshNodes(module);
}

}  // namespace
}  // namespace coppice::modules::terrain

COPPICE_MODULE(Terrain, "Erodes height maps, derives masks from them, and makes them into meshes.",
               coppice::modules::terrain::declareModule);
