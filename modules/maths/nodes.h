#pragma once

#include <string>

#include "coppice/proc/module.h"

#include "maths/functions.h"

namespace coppice::modules::maths {

void addFunctionNodes(proc::Module& module);
void addValueNodes(proc::Module& module);
void addRampNodes(proc::Module& module);
void addStringNodes(proc::Module& module);
void addExpressionNode(proc::Module& module);

/// Declares an input for each parameter, and the output `output`.
void declareFunction(proc::NodeBuilder& node, const Function& function,
                     proc::FieldRole outputRole = proc::FieldRole::Allowed);

}  // namespace coppice::modules::maths
