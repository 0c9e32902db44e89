#include <cmath>

#include <fmt/core.h>

#include "io/fbx/animation/clips.h"
#include "io/fbx/fbx.h"
#include "io/fbx/left_out.h"
#include "io/fbx/lod_group.h"
#include "io/fbx/objects/attachments.h"
#include "io/loading/error_context.h"
#include "io/text/text_file.h"

namespace coppice::detail::fbx {
namespace {

imported::FileSpace readSettings(const Document& document) {
  const Element& settings = document.settings();
  imported::FileSpace space{.metersPerUnit = settings.number("UnitScaleFactor", 1) / 100};
  if (!std::isnormal(space.metersPerUnit) || space.metersPerUnit < 0) {
    document.fail(*settings.record, "the UnitScaleFactor must be above 0");
  }
  const auto direction = [&](const std::string& key, double fallback) {
    const double axis = settings.number(key, fallback);
    return Vec3(axis == 0, axis == 1, axis == 2) *
           (settings.number(key + "Sign", 1) < 0 ? -1.0 : 1.0);
  };
  const Vec3 right = direction("CoordAxis", 0);
  const Vec3 up = direction("UpAxis", 1);
  // Some files state only the up axis.
  const Vec3 front =
      settings.property("FrontAxis") ? direction("FrontAxis", 2) : glm::cross(right, up);
  if (const Mat3 axes(right, up, front); glm::determinant(axes) != 0) {
    space.yUpFromFile = glm::transpose(axes);
  } else {
    document.warn(*settings.record,
                  "the axes are not three different ones, and are kept as they are");
  }
  return space;
}

void addDrawables(const Element& model, const std::vector<std::shared_ptr<Drawable>>& drawables,
                  Group& node) {
  const Trs geometric = geometricTransform(model);
  const bool moved = !drawables.empty() && toMatrix(geometric) != Mat4(1);
  Group& holder = moved ? *node.add<Transform>(geometric) : node;
  for (const auto& drawable : drawables) holder.addChild(drawable);
}

void addChildModels(const Document& document, const ModelTree& tree, const Rig& rig,
                    std::size_t index) {
  if (!isLodGroup(*tree.keys[index])) {
    for (const std::size_t child : tree.children[index])
      rig.holder(index, child).addChild(rig.frame(child));
    return;
  }
  std::vector<std::shared_ptr<Node>> levels;
  for (const std::size_t child : tree.children[index]) levels.push_back(rig.frame(child));
  addLodLevels(document, *tree.keys[index], levels, rig.magnification(index), *rig.scaled(index));
}

Model readDocument(const Document& document) {
  const imported::FileSpace space = readSettings(document);
  const ModelTree tree(&document.root(),
                       [](const Element* model) { return model->sourcesOf("Model"); });
  const std::vector<std::size_t> order = tree.childrenFirst([&](std::size_t index) {
    document.fail(*tree.keys[index]->record,
                  fmt::format("model {} is its own ancestor, which makes a cycle",
                              quote(tree.keys[index]->name)));
  });
  warnOfWhatIsLeftOut(document, tree.keys);
  Materials materials(document);
  Meshes meshes(document, tree.keys, materials);
  std::vector<Stack> stacks;
  for (const Element* stack : document.all("AnimationStack")) stacks.emplace_back(document, *stack);
  const Rig rig(document, tree, stacks);
  NodesByModel nodes;
  for (const std::size_t index : order) nodes[tree.keys[index]] = rig.scaled(index);

  Visibility visibility(document, tree, order, rig, stacks);
  for (const std::size_t index : order) {
    const Element& model = *tree.keys[index];
    withErrorPlace(document, *model.record, [&] {
      const std::vector<std::shared_ptr<Drawable>> drawables = meshes.drawablesOf(model, nodes);
      addDrawables(model, drawables, visibility.groupFor(index, drawables));
      for (const auto& leaf : readAttachments(document, model, space.metersPerUnit)) {
        visibility.attach(index, leaf);
      }
      addChildModels(document, tree, rig, index);
    });
  }
  std::vector<Clip> clips =
      readClips(document, std::move(stacks), rig, visibility, meshes.morphed());
  materials.decodeImages();
  return imported::finishModel(document.source(), *rig.frame(0), space, std::move(clips));
}

}  // namespace

bool recognizes(std::span<const std::uint8_t> bytes) {
  if (isBinary(bytes)) return true;
  const std::string start = lowerCaseStart(bytes, 2048);
  return start.starts_with("; fbx") || start.starts_with("fbxheaderextension:") ||
         (start.starts_with(';') && start.find("fbxheaderextension:") != std::string::npos);
}

Model read(Source& source) {
  return withErrorSource(source, [&] { return readDocument(Document(source)); });
}

}  // namespace coppice::detail::fbx
