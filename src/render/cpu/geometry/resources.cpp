#include "render/cpu/geometry/resources.h"

#include <algorithm>
#include <atomic>

#include "coppice/core/parallel.h"
#include "coppice/scene/vertex_sets.h"

#include "render/view/skin_scale.h"
#include "scene/graph/object_state.h"
#include "scene/nodes/pose.h"

namespace coppice::detail::render::cpu {
namespace {

using Quality = Meshlets::Quality;

bool isLabel(const Draw& draw) { return draw.kind == Kind::Text || draw.kind == Kind::Sprite; }

/// Vertices that a pose may move apart cannot be welded.
Quality bestQualityFor(const Draw& draw) {
  if (draw.kind != Kind::Shape) return Quality::Sorted;
  const MeshData& mesh = static_cast<const Mesh&>(*draw.geometry).data();
  return mesh.influences.empty() && mesh.targets.empty() ? Quality::Welded : Quality::Sorted;
}

}  // namespace

void Resources::beginJob() {
  ++job_;
  tasks_.clear();
  poseTasks_.clear();
  atlases_.freeOrphans();
  geometry_.freeOrphans();
  poses_.freeOrphans();
  for (auto& images : images_) images.freeOrphans();
  for (auto& maps : maps_) maps.freeOrphans();
  masks_.freeOrphans();
  maskMaps_.freeOrphans();
  rareMaps_.freeOrphans();
}

std::vector<RasterDraw> Resources::drawsOf(std::span<const Batch> batches, const DrawList& list,
                                           bool shaded) {
  std::vector<RasterDraw> draws;
  draws.reserve(batches.size());
  for (const auto& [draw, material] : batches) {
    const CachedGeometry& cached = geometryOf(*draw);
    RasterDraw whole{.draw = draw,
                     .material = &material,
                     .geometry = &cached.geometry,
                     .first = draw->first,
                     .count = draw->count};
    findMaps(whole, shaded);
    if (!draw->posed) {
      draws.push_back(whole);
      continue;
    }
    for (std::uint32_t index = draw->first; index < draw->first + draw->count; ++index) {
      if (index == draw->first || list.poses[index] != list.poses[index - 1]) {
        whole.geometry =
            &geometryOf(*list.poses[index], static_cast<const Mesh&>(*draw->geometry), cached);
        whole.first = index;
        whole.count = 0;
        draws.push_back(whole);
      }
      ++draws.back().count;
    }
  }
  return draws;
}

std::size_t Resources::prepare() {
  std::atomic<std::size_t> bytes = 0;
  for (std::vector<Task>* tasks : {&tasks_, &poseTasks_}) {
    parallelFor(tasks->size(), 1,
                [&](std::size_t index, std::size_t /*end*/) { bytes += (*tasks)[index](); });
    tasks->clear();
  }
  return bytes;
}

std::size_t Resources::size() const {
  return geometry_.size() + poses_.size() + images_[0].size() + images_[1].size() + masks_.size();
}

template <class Make>
void Resources::queue(std::vector<Task>& tasks, Prepared& prepared, Make make) {
  if (!prepared.stale || std::exchange(prepared.queuedIn, job_) == job_) return;
  tasks.emplace_back([&prepared, make] {
    const std::size_t bytes = make();
    prepared.stale = false;
    return bytes;
  });
}

void Resources::noteChange(CachedGeometry& cached, const Draw& draw,
                           std::optional<std::uint32_t> since) {
  cached.keptPoints.reset();
  if (draw.kind == Kind::PointSet && since && !cached.stale) {
    const std::size_t count = cached.geometry.arrays.positions.size();
    const auto runs = pointsChangedSince(static_cast<const PointSet&>(*draw.geometry), *since);
    if (runs && std::ranges::all_of(*runs, [&](PointRun run) { return run.first >= count; })) {
      cached.keptPoints = count;
    }
  }
  cached.stale = true;
  cached.firstJob = job_;
  cached.hasChanged = since.has_value();
  cached.uses = 0;
  if (draw.kind == Kind::Sprite) cached.mesh = meshOfSprite();
  if (draw.kind == Kind::Text) {
    const auto& text = static_cast<const Text&>(*draw.geometry);
    cached.mesh = meshOfText(text, atlases_.of(text.font()));
  }
}

Resources::CachedGeometry& Resources::geometryOf(const Draw& draw) {
  CachedGeometry& cached = geometry_.get(
      *draw.geometry, [&](CachedGeometry& old, auto since) { noteChange(old, draw, since); });
  cached.uses += draw.count;
  // Optimising the meshlets costs about what thirty draws save. So a first picture does without,
  // and geometry that has changed before waits for that many.
  const auto isWorthOptimizing = [&cached, job = job_] {
    return cached.uses >= 30 || (!cached.hasChanged && job - cached.firstJob >= 2);
  };
  if (!cached.stale && isWorthOptimizing()) {
    const Meshlets& layout = *cached.geometry.layout;
    cached.stale = layout.meshlets.size() > 1 && layout.quality < bestQualityFor(draw);
  }
  queue(tasks_, cached, [&cached, &draw, isWorthOptimizing] {
    const bool isSet = draw.kind == Kind::LineSet || draw.kind == Kind::PointSet;
    return (isSet ? makeVertexSet : makeMesh)(cached, draw, isWorthOptimizing());
  });
  return cached;
}

std::size_t Resources::makeVertexSet(CachedGeometry& cached, const Draw& draw, bool optimize) {
  RasterGeometry& geometry = cached.geometry;
  const auto& set = static_cast<const VertexSet&>(*draw.geometry);
  const VertexArrays arrays{set.positions(), set.colors()};
  if (const std::optional<std::size_t> kept = std::exchange(cached.keptPoints, std::nullopt)) {
    const std::size_t before = geometry.layout->meshlets.size();
    appendPoints(*geometry.layout, arrays.positions, *kept);
    geometry.setVertices(arrays, false, before);
    if (!geometry.isScattered()) {
      return (geometry.positions.size() - before) * sizeof(MeshletPositions);
    }
    cached.scattered = true;
  }
  const auto cut = [&](Quality quality) {
    geometry.layout = std::make_shared<Meshlets>(
        draw.kind == Kind::PointSet
            ? meshletsOfPoints(arrays.positions, quality)
            : meshletsOfSegments(arrays.positions, static_cast<const LineSet&>(set).segments(),
                                 quality));
    geometry.setVertices(arrays, false);
  };
  if (!optimize && !cached.scattered) {
    cut(Quality::AsGiven);
    cached.scattered = geometry.isScattered();
  }
  if (optimize || cached.scattered) cut(Quality::Sorted);
  return geometry.bytes();
}

std::size_t Resources::makeMesh(CachedGeometry& cached, const Draw& draw, bool optimize) {
  RasterGeometry& geometry = cached.geometry;
  const auto* shared = isLabel(draw) ? nullptr : static_cast<const Mesh*>(draw.geometry);
  const MeshData& mesh = shared != nullptr ? shared->data() : cached.mesh;
  const auto cut = [&](Quality chosen) {
    geometry.layout = nullptr;
    geometry.layout =
        std::make_shared<Meshlets>(meshletsOfTriangles(mesh.positions, mesh.triangles, chosen));
    cached.mesh.triangles = mesh.triangles;
  };
  const bool stillFits = shared != nullptr && !optimize && geometry.layout &&
                         geometry.layout->quality != Quality::Welded &&
                         cached.mesh.triangles == mesh.triangles;
  if (!stillFits)
    cut(optimize ? bestQualityFor(draw) : cached.scattered ? Quality::Sorted : Quality::AsGiven);
  geometry.setVertices(VertexArrays::of(mesh), true);
  if (geometry.layout->quality == Quality::AsGiven && geometry.isScattered()) {
    cached.scattered = true;
    cut(Quality::Sorted);
    geometry.setVertices(VertexArrays::of(mesh), true);
  }
  cached.influences.clear();
  if (!mesh.influences.empty()) cached.influences = deformerOf(*shared)->normalizedInfluences();
  return geometry.bytes();
}

const RasterGeometry& Resources::geometryOf(const Pose& pose, const Mesh& mesh,
                                            const CachedGeometry& rest) {
  CachedPose& cached = poses_.get(pose.shape(), [](CachedPose& old, auto) { old.stale = true; });
  const Pose::State& state = pose.state();
  cached.stale |= std::exchange(cached.version, state.version) != state.version || rest.stale;
  queue(poseTasks_, cached, [&cached, &mesh, &rest, &state] {
    cached.geometry.layout = rest.geometry.layout;
    cached.geometry.skinScale = skinScaleOf(state.deformation);
    cached.geometry.setVertices(
        cached.vertices.pose(mesh.data(), rest.influences, state.deformation), true);
    return cached.geometry.bytes();
  });
  return cached.geometry;
}

const MipChain* Resources::chainOf(const Image& image, TextureEncoding encoding, int maskLevel) {
  CachedImage& cached = maskLevel > 0
                            ? masks_.get(image, maskLevel)
                            : images_[static_cast<std::size_t>(encoding)].get(
                                  image, [](CachedImage& old, auto) { old.stale = true; });
  queue(tasks_, cached, [&cached, &image, encoding, maskLevel] {
    cached.chain = {};
    cached.chain = MipChain(image.data(), encoding, maskLevel);
    return std::span(cached.chain.texels()).size_bytes();
  });
  return &cached.chain;
}

void Resources::findMaps(RasterDraw& draw, bool shaded) {
  if (draw.draw->kind == Kind::Text) {
    draw.atlas = &atlases_.of(static_cast<const Text&>(*draw.draw->geometry).font());
  } else if (draw.draw->kind == Kind::Sprite) {
    const auto& sprite = static_cast<const Sprite&>(*draw.draw->geometry);
    if (!sprite.image() || sprite.image()->data().empty()) return;
    Map& map =
        maps_[0].get(sprite, [](Map& old, auto) { old.sampler = {Wrap::Clamp, Wrap::Clamp}; });
    map.image = chainOf(*sprite.image(), TextureEncoding::SrgbColor);
    draw.coreMaps[0] = &map;
    draw.maps = bitOf(TextureSlot::BaseColor);
  }
  const ShadingMaterial& material = *draw.material;
  const MapBits forAlpha =
      material.alphaMode != AlphaMode::Opaque ? bitOf(TextureSlot::BaseColor) : 0;
  const MapBits wanted = material.maps & (shaded ? ~0U : forAlpha);
  RareMaps* rare = nullptr;
  if ((wanted >> coreTextureSlotCount) != 0) {
    draw.rareMaps = rare = &rareMaps_.get(*material.extended, [](RareMaps&, auto) {});
  }
  draw.maps |= wanted;
  forEachSlot(wanted, [&](std::size_t slot) {
    const Texture& texture = material.map(slot);
    const TextureEncoding encoding = textureProperties[slot].encoding;
    Map& map = maps_[static_cast<std::size_t>(encoding)].get(texture, [&](Map& old, auto) {
      old = {nullptr, texture.sampler(), glm::mat3x2(glm::mat3(texture.transform().matrix())),
             texture.uvSet()};
    });
    if (slot == 0 && material.maskLevel > 0) {
      Map& mask = maskMaps_.get(*draw.draw->material, [](Map&, auto) {}) = map;
      mask.image = chainOf(*texture.image(), encoding, material.maskLevel);
      draw.coreMaps[0] = &mask;
      return;
    }
    map.image = chainOf(*texture.image(), encoding);
    (slot < coreTextureSlotCount ? draw.coreMaps[slot] : rare->at(slot - coreTextureSlotCount)) =
        &map;
  });
}

}  // namespace coppice::detail::render::cpu
