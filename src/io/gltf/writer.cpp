#include <fmt/core.h>

#include "core/text/text.h"
#include "io/gltf/extension/graph_writer.h"
#include "io/gltf/gltf.h"
#include "io/gltf/write/plain_scene.h"
#include "io/gltf/write/plain_variants.h"
#include "scene/nodes/placements.h"

namespace coppice::detail::gltf {
namespace {

void warnOfHiddenNodes(Destination& destination) {
  const Node* example = nullptr;
  std::size_t count = 0;
  for (const Node* node : destination.nodes()) {
    if (isShown(*node)) continue;
    if (example == nullptr || example->name().empty()) example = node;
    ++count;
  }
  if (const std::size_t scenes = passthroughOf(destination.root()).scenes.size(); scenes > 1) {
    destination.warn(
        fmt::format("the file also holds the other scenes of the model ({}), as they were loaded. "
                    "To leave them out, load only one scene",
                    scenes - 1));
  }
  if (example == nullptr) return;
  destination.warn(fmt::format(
      "hidden nodes are in the file, for anyone who looks: {}{}. Remove what must stay private",
      describe(*example), count > 1 ? fmt::format(" and {} more", count - 1) : ""));
}

void warnOfLostPassthrough(Destination& destination) {
  for (const Node* node : destination.nodes()) {
    if (node != &destination.root() && !passthroughOf(*node).scenes.empty()) {
      destination.warn(
          fmt::format("the other scenes that were loaded with {} are left out: they "
                      "are saved only if it is the root",
                      describe(*node)));
    }
    const Object* owner = vertexOwnerOf(*node);
    if (owner == nullptr || !extraAttributesOf(*owner).empty()) continue;
    for (const ExtraAttribute& attribute : passthroughOf(*owner).attributes) {
      destination.warn(fmt::format("the attribute {} of {} is left out: its vertices have changed",
                                   quote(attribute.name), describe(*node)));
    }
  }
}

/// All the copyright notices, and the first extras.
Provenance jointProvenance(Destination& destination) {
  Provenance joint;
  const auto join = [&](Value& kept, const Value& extras) {
    if (kept.isNull()) kept = extras;
    if (extras.isNull() || extras == kept) return;
    destination.warn("several loaded files have extras for the whole file: only one's are saved");
  };
  for (const Provenance* each : provenancesOf(destination.nodes())) {
    if (joint.copyright.find(each->copyright) == std::string::npos) {
      joint.copyright.append(joint.copyright.empty() ? "" : "; ").append(each->copyright);
    }
    join(joint.assetExtras, each->assetExtras);
    join(joint.rootExtras, each->rootExtras);
  }
  return joint;
}

/// The scenes that were loaded with the root stay around it, in their order. They are still Y-up.
void addPlainScenes(Destination& destination, const SceneAnimation& animation, bool turned,
                    PlainMeshes& meshes, AssetBuilder& asset) {
  std::vector<std::shared_ptr<const Group>> scenes = passthroughOf(destination.root()).scenes;
  if (scenes.empty()) scenes.emplace_back();
  addPlainVariants(asset, destination.nodes());
  PlainAnimations animations;
  for (const std::shared_ptr<const Group>& scene : scenes) {
    if (scene) {
      Destination other(*scene, destination.file(), destination.options());
      addPlainVariants(asset, other.nodes());
      addPlainScene(other, asset, meshes, animations, findAnimation(other), false);
    } else {
      asset.mainScene = asset.size("scenes");
      addPlainScene(destination, asset, meshes, animations, animation, turned);
    }
  }
  animations.writeTo(asset);
}

FileSet writeGltf(Destination& destination, bool binary) {
  const bool turned = destination.upAxis() == Axis::Z && !destination.options().keepAxes;
  warnOfHiddenNodes(destination);
  warnOfLostPassthrough(destination);
  const SceneAnimation animation = findAnimation(destination);
  AssetBuilder asset;
  asset.provenance = jointProvenance(destination);
  PlainMeshes meshes(asset);
  addPlainScenes(destination, animation, turned, meshes, asset);
  destination.reportProgress(0.4);
  const std::string extension = GraphWriter(destination, asset, animation).write(turned);
  destination.reportProgress(0.6);
  return std::move(asset).finish(extension, binary, destination);
}

}  // namespace

FileSet writeText(Destination& destination) { return writeGltf(destination, false); }
FileSet writeBinary(Destination& destination) { return writeGltf(destination, true); }

}  // namespace coppice::detail::gltf
