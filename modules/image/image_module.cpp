#include "image/image_nodes.h"

namespace coppice::modules::image {
namespace {

void declareModule(proc::Module& module) {
  module.uses("Geometry");
  addSourceNodes(module);
  addPatternNodes(module);
  addFilterNodes(module);
}

}  // namespace
}  // namespace coppice::modules::image

COPPICE_MODULE(Image, "Makes, reads and filters textures and height maps.",
               coppice::modules::image::declareModule);
