#include "io/fbx/objects/meshes.h"

#include <mutex>

#include <fmt/core.h>

#include "coppice/core/parallel.h"

#include "io/fbx/objects/model_pose.h"
#include "io/loading/error_context.h"

namespace coppice::detail::fbx {
namespace {

std::vector<float> restWeightsOf(const GeometryData& geometry) {
  std::vector<double> weights(geometry.targetCount);
  for (const BlendChannel& channel : geometry.channels) channel.blend(channel.restPercent, weights);
  return {weights.begin(), weights.end()};
}

}  // namespace

Meshes::Meshes(const Document& document, const std::vector<const Element*>& models,
               Materials& materials)
    : document_(&document), materials_(&materials) {
  std::map<std::pair<const Element*, std::size_t>, std::size_t> numbers;
  for (const Element* model : models) {
    const std::size_t materialCount = model->sourcesOf("Material").size();
    for (const Element* geometry : model->sourcesOf("Geometry")) {
      if (geometry->subkind() != "Mesh" && geometry->subkind() != "Line") {
        document.warn(*geometry->record,
                      fmt::format("{} is left out: only meshes and lines are read, and it is a {}",
                                  quote(model->name), quote(geometry->subkind())));
        continue;
      }
      document.reserve(*model->record, materialCount + 1, sizeof(imported::SubmeshData));
      const auto [known, isNew] = numbers.try_emplace({geometry, materialCount}, entries_.size());
      if (isNew) entries_.push_back({geometry, materialCount});
      numbersByModel_[model].push_back(known->second);
    }
  }
  std::mutex progressMutex;
  double done = 0;
  parallelFor(entries_.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
    Entry& entry = entries_[index];
    entry.data = withErrorPlace(document, *entry.geometry->record, [&] {
      return readGeometry(document, *entry.geometry, entry.materialCount);
    });
    const std::scoped_lock lock(progressMutex);
    document.source().setProgress(0.2 + 0.6 * ++done / static_cast<double>(entries_.size()));
  });
  for (Entry& entry : entries_) {
    withErrorPlace(document, *entry.geometry->record, [&] { finish(entry); });
  }
}

void Meshes::finish(Entry& entry) const {
  for (const Record* layer : entry.data.unfitLayers) {
    document_->warn(*layer, fmt::format("{} does not fit mesh {}, and is left out", layer->name,
                                        quote(entry.geometry->name)));
  }
  for (imported::SubmeshData& data : std::exchange(entry.data.submeshes, {})) {
    entry.submeshes.push_back(imported::makeSubmesh(std::move(data), entry.geometry->name));
  }
}

std::vector<std::shared_ptr<Drawable>> Meshes::drawablesOf(const Element& model,
                                                           const NodesByModel& nodes) {
  const MaterialList materials = model.sourcesOf("Material");
  Drawables all;
  for (const std::size_t number : numbersByModel_[&model]) {
    Entry& entry = entries_[number];
    const std::size_t deformers = entry.data.clusters.size() + entry.data.targetCount;
    document_->reserve(*model.record, entry.submeshes.size(), 64 + 256 * deformers);
    // A pose belongs to a shape, so models cannot share one that has any.
    Drawables& drawables = entry.shared[materials];
    if (deformers > 0 || drawables.empty()) {
      drawables = draw(entry, materials, skinOf(entry, model, nodes));
    }
    all.insert(all.end(), drawables.begin(), drawables.end());
  }
  return all;
}

Meshes::Drawables Meshes::draw(const Entry& entry, const MaterialList& materials,
                               const std::shared_ptr<Skin>& skin) {
  Drawables all;
  if (!entry.data.loosePoints.empty()) {
    all.push_back(imported::makeLoosePoints(entry.data.loosePoints, entry.geometry->name));
  }
  MorphedShapes morphed{.geometry = &entry.data};
  for (std::size_t index = 0; index < entry.submeshes.size(); ++index) {
    const imported::Submesh& submesh = entry.submeshes[index];
    const std::size_t slot = entry.data.materialSlots[index];
    if (!submesh.mesh && submesh.lines.segments.empty()) continue;
    const bool hasMaterial = slot < materials.size() && entry.geometry->subkind() == "Mesh";
    const Drawables drawables = imported::drawablesOf(
        submesh, hasMaterial ? materials_->at(*materials[slot], entry.data.secondUvSet) : nullptr);
    all.insert(all.end(), drawables.begin(), drawables.end());
    if (!submesh.mesh) continue;
    const auto shape = std::static_pointer_cast<Shape>(drawables.front());
    if (!submesh.mesh->data().influences.empty()) shape->setSkin(skin);
    if (entry.data.channels.empty()) continue;
    shape->setMorphWeights(restWeightsOf(entry.data));
    morphed.shapes.push_back(shape);
  }
  if (!morphed.shapes.empty()) morphed_.push_back(std::move(morphed));
  return all;
}

std::shared_ptr<Skin> Meshes::skinOf(const Entry& entry, const Element& model,
                                     const NodesByModel& nodes) const {
  if (entry.data.clusters.empty()) return nullptr;
  const Mat4 modelFromGeometry = toMatrix(geometricTransform(model));
  std::vector<std::shared_ptr<Group>> joints;
  std::vector<Mat4> inverseBinds;
  for (const Cluster& cluster : entry.data.clusters) {
    const std::vector<const Element*> linked = cluster.element->sourcesOf("Model");
    const auto joint = linked.empty() ? nodes.end() : nodes.find(linked.front());
    if (joint == nodes.end()) {
      document_->warn(*cluster.element->record,
                      "the cluster's joint is not in the scene, and moves nothing");
    }
    joints.push_back(joint == nodes.end() ? nullptr : joint->second);
    inverseBinds.push_back(cluster.jointFromModel * modelFromGeometry);
  }
  return make<Skin>(joints, std::move(inverseBinds));
}

}  // namespace coppice::detail::fbx
