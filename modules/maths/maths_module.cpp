#include "maths/nodes.h"

namespace coppice::modules::maths {
namespace {

void declareModule(proc::Module& module) {
  addValueNodes(module);
  addFunctionNodes(module);
  addRampNodes(module);
  addStringNodes(module);
  addExpressionNode(module);
}

}  // namespace
}  // namespace coppice::modules::maths

COPPICE_MODULE(Maths, "Arithmetic, logic, vectors, rotations, colours, text and expressions.",
               coppice::modules::maths::declareModule);
