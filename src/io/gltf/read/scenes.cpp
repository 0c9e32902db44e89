#include "io/gltf/read/scenes.h"

#include <algorithm>

#include <fmt/core.h>

#include "coppice/scene/animator.h"
#include "coppice/scene/variants.h"

#include "io/gltf/data/variant_names.h"
#include "io/gltf/read/clips.h"
#include "io/gltf/read/nodes.h"
#include "io/gltf/read/skins.h"

namespace coppice::detail::gltf {
namespace {

// Each scene costs a pass over all the nodes and clips.
constexpr std::size_t mostScenesKept = 100;

bool anyHasExtras(const Collection& collection) {
  for (std::size_t index = 0; index < collection.size(); ++index) {
    if (collection[index].is(JsonType::Object) && collection[index]["extras"]) return true;
  }
  return false;
}

}  // namespace

Scenes::Scenes(const Document& document, Buffers& buffers, Images& images)
    : document_(document),
      images_(images),
      accessors_(document, buffers),
      materials_(document, images),
      variantNames_(readVariantNames(document)),
      isInScene_(document.nodes.size()) {}

std::shared_ptr<Group> Scenes::read(std::optional<std::size_t> scene) {
  const NodeOrder order = orderNodes(document_, scene);
  Meshes meshes(document_, accessors_, materials_, variantNames_);
  const Hierarchy hierarchy = readHierarchy(document_, accessors_, meshes, order);
  applySkins(document_, accessors_, hierarchy);
  if (std::vector<Clip> clips = readClips(document_, accessors_, hierarchy); !clips.empty()) {
    hierarchy.root->attach<Animator>(std::move(clips));
  }
  std::vector<MaterialVariant> variants;
  variants.reserve(variantNames_.size());
  for (const std::string& name : variantNames_) variants.push_back({name});
  setVariants(*hierarchy.root, variants);
  for (const std::size_t node : order.childrenFirst) isInScene_[node] = true;
  return hierarchy.root;
}

void Scenes::decodeImages() {
  images_.decodeAll();
  materials_.finish();
}

bool Scenes::keepOthers(Group& root) {
  Source& source = document_.source;
  const std::size_t count = document_.scenes.size();
  if (count < 2) return true;
  const std::size_t chosen = chooseScene(document_).value_or(0);
  if (source.options().scene || source.isNested() || count > mostScenesKept) {
    source.noteUnread(fmt::format("all but scene {} of its {} scenes", chosen, count));
    return false;
  }
  std::vector<std::shared_ptr<const Group>> scenes;
  for (std::size_t scene = 0; scene < count; ++scene) {
    try {
      scenes.push_back(scene == chosen ? nullptr : read(scene));
    } catch (const Error& error) {
      source.throwIfStopped();
      source.noteUnread(fmt::format("scene {}, which is broken ({})", scene, error.what()));
    }
  }
  decodeImages();
  const bool keepsAll = scenes.size() == count;
  if (scenes.size() > 1) editPassthrough(root).scenes = std::move(scenes);
  return keepsAll;
}

void Scenes::skipUnused() const {
  const auto skip = [&](std::size_t count, const Collection& among) {
    if (count == 0) return;
    document_.source.noteUnread(fmt::format("{} of its {} {}, used by nothing that was read", count,
                                            among.size(), among.name()));
  };
  skip(std::count(isInScene_.begin(), isInScene_.end(), false), document_.nodes);
  for (const Collection* each :
       {&document_.meshes, &document_.materials, &document_.textures, &document_.images,
        &document_.cameras, &document_.lights, &document_.skins}) {
    skip(each->unreferencedCount(), *each);
  }
  for (const Collection* each :
       {&document_.accessors, &document_.bufferViews, &document_.buffers}) {
    if (anyHasExtras(*each))
      document_.source.noteUnread(fmt::format("the extras of {}", each->name()));
  }
}

}  // namespace coppice::detail::gltf
