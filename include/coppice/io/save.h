#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "coppice/core/error.h"
#include "coppice/core/math.h"
#include "coppice/core/progress.h"
#include "coppice/scene/node_ref.h"

namespace coppice {

struct SaveOptions {
  /// The axis that is up in what is saved: Y or Z. Without it, that of the root's scene, or else Y.
  std::optional<Axis> upAxis{};
  /// glTF is Y-up, so what is Z-up is turned unless this is set. Other formats are never turned.
  bool keepAxes = false;
  /// Writes a glTF node for each entry of `Instances`, even above 100,000 copies in all.
  bool plainInstances = false;
  /// Lets another thread watch the save, or cancel it.
  Progress* progress = nullptr;
  /// Writes `Instances` with `EXT_mesh_gpu_instancing`, however few. Readers must then support it.
  bool gpuInstances = false;
  /// What a clip has posed is saved in glTF as it stands, in place of its rest pose.
  bool currentPose = false;
};

/// Saves a node and all below it as `.glb`, `.gltf`, `.obj`, `.stl` or `.ply`, and returns warnings
/// of what was left out. `load` gives back an equal scene from the first two. Equal scenes give
/// equal bytes. A failure or a kill leaves the old file, and those that it refers to, as they were.
std::vector<Warning> save(NodeRef root, const std::filesystem::path& file,
                          const SaveOptions& options = {});

struct SavedFile {
  std::vector<std::uint8_t> bytes{};
  std::vector<Warning> warnings{};
};

/// What `save` would put in the file `name`, whose format must need no other: `.glb`, `.stl` or
/// `.ply`. References, such as to a font, are relative to its folder.
SavedFile saveToMemory(NodeRef root, const std::filesystem::path& name,
                       const SaveOptions& options = {});

}  // namespace coppice
