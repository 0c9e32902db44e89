#pragma once

#include <string>

#include "coppice/io/save.h"

#include "command.h"

namespace coppice::cli {

/// `options` must outlive the result.
inline OptionGroup instancingOptions(SaveOptions& options) {
  return {"Instances in glTF (by default, plain nodes up to 100,000 copies)",
          {{"--gpu-instances", "", "Use EXT_mesh_gpu_instancing, which readers must then support",
            [&options](const std::string&) { options.gpuInstances = true; }},
           {"--plain-instances",
            "",
            "Write a node for each copy, however many",
            [&options](const std::string&) { options.plainInstances = true; },
            {"--gpu-instances"}}}};
}

}  // namespace coppice::cli
