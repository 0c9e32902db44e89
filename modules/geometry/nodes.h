#pragma once

#include "coppice/proc/module.h"

#include "procgeo/elements.h"

namespace coppice::modules::geometry {

using proc::Context;
using proc::Field;
using proc::NodeBuilder;
using proc::NodeKind;

/// `Context::hiddenName`, for a field whose type is a setting.
inline std::string hiddenNameOf(const Context& context, proc::Output<proc::Data> output) {
  return context.hiddenName(proc::Output<Field<float>>{output.index});
}

void addAttributeNodes(proc::Module& module);
void addMeasureNodes(proc::Module& module);
void addMovingNodes(proc::Module& module);
void addQueryNodes(proc::Module& module);
void addSetNodes(proc::Module& module);

}  // namespace coppice::modules::geometry
