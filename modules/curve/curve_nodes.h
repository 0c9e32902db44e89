#pragma once

#include "coppice/proc/module.h"

namespace coppice::modules::curve {

void addShapeNodes(proc::Module& module);
void addOperatorNodes(proc::Module& module);
void addLSystemNode(proc::Module& module);

}  // namespace coppice::modules::curve
