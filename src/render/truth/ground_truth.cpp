#include "render/truth/ground_truth.h"

#include <algorithm>

#include "coppice/core/parallel.h"
#include "coppice/scene/lens_projection.h"

#include "render/truth/object_shape.h"

namespace coppice::detail::render {
namespace {

bool hasClass(const Node& node) { return node.classId() != 0; }

Mask maskOfRuns(Size size, std::vector<PixelRun>& runs) {
  std::ranges::sort(runs, {}, [](const PixelRun& run) { return std::pair(run.y, run.left); });
  Mask mask{size};
  for (const PixelRun& run : runs) appendRun(mask, run);
  return mask;
}

/// Makes a label for each object that has a silhouette, and returns which object each is.
std::vector<std::uint32_t> listObjects(const Surfaces& surfaces, const Owners& objects,
                                       Silhouettes& silhouettes, Labels& labels) {
  std::vector<std::uint32_t> listed;
  for (std::uint32_t object = 0; object < silhouettes.size(); ++object) {
    if (!silhouettes[object].empty()) listed.push_back(object);
  }
  std::vector<PlacedOwner> ordered = inGraphOrder(objects, listed);
  labels.objects.resize(ordered.size());
  parallelFor(ordered.size(), ordered.size() / 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      auto& [object, path] = ordered[index];
      listed[index] = object;
      ObjectLabel& label = labels.objects[index];
      label = {.path = std::move(path),
               .classId = objects.nodeOf(object).classId(),
               .instance = static_cast<std::uint32_t>(index + 1),
               .visible = {surfaces.size},
               .amodal = maskOfRuns(surfaces.size, silhouettes[object])};
      label.pathText = label.path.toString();
      label.name = label.path.node()->name();
      label.silhouetteArea = label.amodal.area();
      label.silhouetteBox = label.amodal.box();
      describeShape(label, surfaces.view);
    }
  });
  return listed;
}

bool mayCrossEdge(const ObjectLabel& label, const LensProjection& projection) {
  const Size size = projection.intrinsics().size;
  const Vec2 last(size.width - 1, size.height - 1);
  for (int corner = 0; corner < 8 && !label.bounds.empty(); ++corner) {
    const Vec3 point = transformPoint(label.cameraFromObject, label.bounds.corner(corner));
    const std::optional<Vec2> pixel = projection.pixelOf(point * Vec3(1, -1, -1));
    if (!pixel || glm::clamp(*pixel, Vec2(0), last) != *pixel) return true;
  }
  return false;
}

void extendSilhouette(ObjectLabel& label, std::span<const PixelRun> runs) {
  PixelBox& box = label.silhouetteBox;
  for (const auto& [y, left, right] : runs) {
    label.silhouetteArea += right - left;
    const glm::ivec2 corner = glm::min(glm::ivec2(box.x, box.y), {left, y});
    const glm::ivec2 end =
        glm::max(glm::ivec2(box.x + box.width, box.y + box.height), {right, y + 1});
    box = {corner.x, corner.y, end.x - corner.x, end.y - corner.y};
  }
}

/// Of each of `surfaces.rows`.
std::vector<std::uint32_t> instancesOf(const Surfaces& surfaces,
                                       std::span<const std::uint32_t> listed, std::size_t objects) {
  std::vector<std::uint32_t> ofObjects(objects);
  for (std::uint32_t index = 0; index < listed.size(); ++index)
    ofObjects[listed[index]] = index + 1;
  std::vector<std::uint32_t> instances = surfaces.objects;
  for (std::uint32_t& each : instances) each = each != none ? ofObjects[each] : 0;
  return instances;
}

}  // namespace

void GroundTruth::add(std::span<const View> views, const RenderOptions& options,
                      cpu::RasterBackend& rasterizer, Pictures& pictures) {
  const PlacementTable& table = builder_.table();
  std::shared_ptr<const SceneSnapshot> snapshot;
  if (options.outputs.motion) snapshot = snapshots_.take(table);
  for (const View& view : views) {
    Owners objects(table, hasClass);
    Silhouettes silhouettes;
    Surfaces surfaces = finder_.find(view, options, rasterizer, objects, silhouettes);
    if (options.outputs.labels) {
      Labels& labels = pictures.labels.emplace_back();
      const std::vector<std::uint32_t> listed = listObjects(surfaces, objects, silhouettes, labels);
      painter_.paint(surfaces, instancesOf(surfaces, listed, objects.size()), table, labels);
      addTruncatedParts(surfaces, options, rasterizer, objects, listed, labels);
    }
    if (snapshot) {
      pictures.motion.push_back(std::make_shared<Motion>(Motion{std::move(surfaces), snapshot}));
    }
  }
}

void GroundTruth::addTruncatedParts(const Surfaces& surfaces, const RenderOptions& options,
                                    cpu::RasterBackend& rasterizer, const Owners& objects,
                                    std::span<const std::uint32_t> listed, Labels& labels) {
  if (isCurved(surfaces.view.lens)) return;
  const LensProjection projection(surfaces.view.lens, surfaces.size);
  std::vector<std::uint32_t> chosen;
  std::vector<ObjectLabel*> truncated;
  for (ObjectLabel& label : labels.objects) {
    if (!mayCrossEdge(label, projection)) continue;
    chosen.push_back(listed[label.instance - 1]);
    truncated.push_back(&label);
  }
  if (chosen.empty()) return;
  const Silhouettes beyond = finder_.findBeyondEdges(options, rasterizer, objects, chosen);
  for (std::size_t index = 0; index < beyond.size(); ++index) {
    extendSilhouette(*truncated[index], beyond[index]);
  }
}

}  // namespace coppice::detail::render
