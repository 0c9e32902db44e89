#include "io/gltf/writer.h"

#include <unordered_set>

#include "coppice/scene/animator.h"
#include "coppice/scene/background_work.h"

#include "core/text.h"
#include "io/gltf/extension/graph_writer.h"
#include "io/gltf/write/plain_scene.h"

namespace coppice::detail::gltf {
namespace {

Clip withSavedTracks(const Clip& clip, const std::unordered_set<const Node*>& saved,
                     Destination& destination) {
  Clip kept{.name = clip.name};
  for (const Track& track : clip.tracks) {
    const std::shared_ptr<Node> target = track.target.lock();
    if (!target) continue;
    try {
      if (!saved.contains(target.get())) throw UsageError(describe(*target) + " is not saved");
      validate(track);
      kept.tracks.push_back(track);
    } catch (const UsageError& error) {
      destination.warn("a track of the clip " + quote(clip.name) +
                       " is left out: " + error.cause());
    }
  }
  return kept;
}

std::vector<SavedAnimator> findAnimators(Destination& destination) {
  std::vector<SavedAnimator> animators;
  std::unordered_set<const Node*> saved;
  for (const Node* node : destination.nodes()) {
    for (const std::shared_ptr<Behaviour>& behaviour : node->behaviours()) {
      if (const auto* animator = dynamic_cast<const Animator*>(behaviour.get())) {
        if (saved.empty()) saved.insert(destination.nodes().begin(), destination.nodes().end());
        SavedAnimator& copy = animators.emplace_back(SavedAnimator{node});
        for (const Clip& clip : animator->clips()) {
          copy.clips.push_back(withSavedTracks(clip, saved, destination));
        }
      } else if (dynamic_cast<const UnknownType*>(behaviour.get()) == nullptr &&
                 dynamic_cast<const BackgroundWork*>(behaviour.get()) == nullptr) {
        destination.warn("behaviours are not saved");
      }
    }
  }
  return animators;
}

FileSet writeGltf(Destination& destination, bool binary) {
  const bool turned = destination.upAxis() == Axis::Z && !destination.options().keepAxes;
  const std::vector<SavedAnimator> animators = findAnimators(destination);
  Draft draft;
  PlainMeshes meshes(draft);
  addPlainScene(destination, draft, meshes, animators, turned);
  destination.reportProgress(0.4);
  const std::string extension = GraphWriter(destination, draft).write(animators, turned);
  destination.reportProgress(0.6);
  return std::move(draft).finish(extension, binary, destination);
}

}  // namespace

FileSet writeText(Destination& destination) { return writeGltf(destination, false); }
FileSet writeBinary(Destination& destination) { return writeGltf(destination, true); }

}  // namespace coppice::detail::gltf
