#pragma once

#include "coppice/proc/module.h"

#include "modeling/image/raster.h"

namespace coppice::modules::image {

void addSourceNodes(proc::Module& module);
void addPatternNodes(proc::Module& module);
void addFilterNodes(proc::Module& module);

inline proc::ChoiceInput<modeling::Border> wrapInput(proc::NodeBuilder& node) {
  return node.choice<modeling::Border>("wrap", {"repeat", "clamp"},
                                       "What lies beyond an edge: the opposite side, so that tiles "
                                       "stay seamless, or the last pixel.");
}

inline proc::Input<proc::Field<Vec3f>> uvInput(proc::NodeBuilder& node) {
  return node.input<proc::Field<Vec3f>>("uv", proc::attributeField<Vec3f>("uv"),
                                        "Where to look: x and y run from 0, 0 at the top left to "
                                        "1, 1. By default, the attribute uv.");
}

}  // namespace coppice::modules::image
