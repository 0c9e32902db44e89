#pragma once

#include "coppice/proc/module.h"

#include "procgeo/elements.h"

namespace coppice::modules::points {

using proc::Context;
using proc::Field;
using proc::NodeBuilder;
using proc::NodeKind;

inline bool selectsAll(const Field<bool>& selection) {
  return selection.isConstant() && selection.constant();
}

void addScatterNodes(proc::Module& module);
void addInstanceNodes(proc::Module& module);

}  // namespace coppice::modules::points
