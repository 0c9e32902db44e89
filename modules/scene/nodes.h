#pragma once

#include "coppice/proc/module.h"

namespace coppice::modules::scene {

void registerSettingNodes(proc::Module& module);
void registerLevelNodes(proc::Module& module);
void registerMaterialNodes(proc::Module& module);
void registerObjectNodes(proc::Module& module);

}  // namespace coppice::modules::scene
