#include "render/truth/surfaces.h"

#include <algorithm>

#include "coppice/core/parallel.h"

#include "render/lens/lens_pass.h"
#include "scene/frame/draw_grouper.h"

namespace coppice::detail::render {
namespace {

/// Beside `list.rows`. What has no id in a picture has no object either.
std::vector<std::uint32_t> objectsOf(const DrawList& list, Owners& objects) {
  std::vector<std::uint32_t> found(list.rows.size(), none);
  for (const Draw& draw : list.draws) {
    if (draw.style.bounding) continue;
    for (std::uint32_t index = draw.first; index < draw.first + draw.count; ++index) {
      found[index] = objects.of(list.rows[index]);
    }
  }
  return found;
}

/// Leaves what lies outside the picture, in the picture's own pixels.
void keepMargins(std::vector<PixelRun>& runs, const cpu::Rect& picture) {
  std::vector<PixelRun> kept;
  const auto keep = [&](int y, int left, int right) {
    if (left < right) kept.push_back({y - picture.top, left - picture.left, right - picture.left});
  };
  for (const auto& [y, left, right] : runs) {
    if (y < picture.top || y >= picture.bottom) {
      keep(y, left, right);
    } else {
      keep(y, left, std::min(right, picture.left));
      keep(y, std::max(left, picture.right), right);
    }
  }
  runs = std::move(kept);
}

}  // namespace

Surfaces SurfaceFinder::find(const View& view, const RenderOptions& options,
                             cpu::RasterBackend& rasterizer, Owners& objects,
                             Silhouettes& silhouettes) {
  frame_ = &builder_.look(view, layoutSize(options), true);
  const DrawList& list = frame_->world;
  Surfaces found{frame_->view, options.size, {list.rows.begin(), list.rows.end()}};
  const std::size_t pixels = static_cast<std::size_t>(options.size.width) * options.size.height;
  cpu::TruthJob job{*frame_, list, viewpointOf(frame_->view, options.size, options.pixelRatio),
                    numbers_.acquire(found.numbers, pixels)};
  if (options.outputs.motion) {
    job.primitives = primitives_.acquire(found.primitives, pixels);
    job.depth = depths_.acquire(found.depth, pixels);
  }
  if (options.outputs.labels) found.objects = objectsOf(list, objects);
  silhouettes.resize(objects.size());
  job.objects = found.objects;
  job.silhouettes = silhouettes;
  if (isCurved(view.lens)) {
    drawThroughLens(job, options, rasterizer);
  } else {
    rasterizer.draw(job);
  }
  return found;
}

void SurfaceFinder::drawThroughLens(const cpu::TruthJob& whole, const RenderOptions& options,
                                    cpu::RasterBackend& rasterizer) {
  const std::shared_ptr<const LensMap> map = LensMap::of(frame_->view.lens, options.size);
  if (std::exchange(map_, map) != map) masks_.reset();
  const std::vector<View> sources = map->dataViews(frame_->view);
  const Size size = map->dataSize();
  const std::size_t samples = static_cast<std::size_t>(size.width) * size.height;
  const auto roomIn = [&](auto& stack, bool wanted, std::size_t source) {
    stack.resize(wanted ? samples * sources.size() : 0);
    return wanted ? std::span(stack).subspan(samples * source, samples) : std::span(stack);
  };
  for (std::size_t source = 0; source < sources.size(); ++source) {
    cpu::TruthJob job = whole;
    job.camera = viewpointOfSource(sources[source], *frame_, size,
                                   options.pixelRatio * LensMap::dataDensity);
    job.surfaces = roomIn(sourceNumbers_, true, source);
    job.primitives = roomIn(sourcePrimitives_, !whole.primitives.empty(), source);
    job.depth = roomIn(sourceDepths_, !whole.depth.empty(), source);
    job.firstRow = static_cast<int>(source) * size.height;
    rasterizer.draw(job);
  }

  takeNearest<1>(*map, sourceNumbers_.data(), whole.surfaces);
  takeNearest<1>(*map, sourcePrimitives_.data(), whole.primitives);
  if (!whole.depth.empty()) map->resampleDepth(sourceDepths_, whole.depth);
  if (!whole.silhouettes.empty() && !masks_) masks_.emplace(*map, options.size);
  const std::size_t count = whole.silhouettes.size();
  parallelFor(count, count / 64, [&](std::size_t begin, std::size_t end) {
    for (std::vector<PixelRun>& runs : whole.silhouettes.subspan(begin, end - begin)) {
      runs = masks_->inPicture(runs);
    }
  });
}

Silhouettes SurfaceFinder::findBeyondEdges(const RenderOptions& options,
                                           cpu::RasterBackend& rasterizer, const Owners& objects,
                                           std::span<const std::uint32_t> chosen) {
  const PlacementTable& table = builder_.table();
  std::vector<std::array<std::uint32_t, 3>> drawn;  // The key, the row, and which of `chosen`.
  for (std::uint32_t index = 0; index < chosen.size(); ++index) {
    objects.forEachRow(chosen[index], [&](std::uint32_t row) {
      const Row& own = table.store().rows[row];
      if (own.indexed() && isSeen(table.batches(), own.key, frame_->view.layers) &&
          builder_.isOnChosenLevel(row)) {
        drawn.push_back({own.key, row, index});
      }
    });
  }
  std::ranges::sort(drawn);
  DrawList list;
  std::vector<std::uint32_t> owners;
  for (const auto& [key, row, index] : drawn) {
    list.append(drawOf(table.batches(), key, static_cast<std::uint32_t>(list.rows.size()), 1),
                table.batches()[batchOf(key)].key.item.pose);
    list.rows.push_back(row);
    owners.push_back(index);
  }

  const auto [width, height] = options.size;
  const int left = std::min(width, (cpu::maxPictureSide - width) / 2);
  const int top = std::min(height, (cpu::maxPictureSide - height) / 2);
  const Size wider{width + 2 * left, height + 2 * top};
  Viewpoint camera = viewpointOf(frame_->view, options.size, options.pixelRatio);
  const Vec3 scale(static_cast<double>(width) / wider.width,
                   static_cast<double>(height) / wider.height, 1);
  camera.clipFromCamera = toMatrix({.scale = scale}) * camera.clipFromCamera;
  camera.size = wider;

  Silhouettes silhouettes(chosen.size());
  cpu::TruthJob job{.frame = *frame_,
                    .list = list,
                    .camera = camera,
                    .objects = owners,
                    .silhouettes = silhouettes,
                    .skipped = {left, top, left + width, top + height}};
  rasterizer.draw(job);
  for (std::vector<PixelRun>& runs : silhouettes) keepMargins(runs, job.skipped);
  return silhouettes;
}

}  // namespace coppice::detail::render
