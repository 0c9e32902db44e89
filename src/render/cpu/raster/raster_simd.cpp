// Hierarchical culling. Walks each instance's tree of boxes from near to far, and skips what is
// outside the tile, between its samples, or occluded. Every test is conservative.

#include "core/math/reproducible_targets.h"
#include "core/memory/prefetch.h"
#include "render/cpu/raster/raster.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/raster/raster_simd.cpp"
#include <hwy/foreach_target.h>
#include "render/cpu/raster/meshlets_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {
namespace {

/// What boxes are projected onto.
struct Window {
  Rect pixels;
  Vec2f origin;  ///< Where x and y are 0, in subpixels from the corner of pixel (0, 0).
  SamplePoint firstSample;
  SamplePoint lastSample;
};

struct Footprints {
  Int left, top, right, bottom;
  Real nearestDepth;
  Mask shows;
};

/// For boxes in the space of `Screen::rows`. `margin` is in subpixels.
HWY_INLINE Footprints footprintsOf(const Real3& center, const Real3& extent, Real margin,
                                   const Screen& screen, const Window& window) {
  const Real nearestDepth = max(center.z - extent.z, screen.nearDepth);
  const Real farthestDepth = center.z + extent.z;
  Real2 low(center.x - extent.x, center.y - extent.y);
  Real2 high(center.x + extent.x, center.y + extent.y);
  if (screen.perspective) {
    const Real near = 1.0F / nearestDepth;
    const Real far = 1.0F / farthestDepth;
    low = {min(low.x * near, low.x * far), min(low.y * near, low.y * far)};
    high = {max(high.x * near, high.x * far), max(high.y * near, high.y * far)};
  }
  margin = margin + 3.0F;  // For snapping and rounding.
  const Vec2f first = window.origin - Vec2f(window.lastSample);
  const Vec2f last = window.origin - Vec2f(window.firstSample);
  const Real4 bounds = {
      {static_cast<float>(window.pixels.left), static_cast<float>(window.pixels.top),
       static_cast<float>(window.pixels.right)},
      static_cast<float>(window.pixels.bottom)};
  constexpr float toPixels = 1.0F / subpixels;
  // In these orders, what is not a number covers the whole window.
  const Real left = max(floor((low.x - margin + first.x) * toPixels) + 1.0F, bounds.rgb.x);
  const Real top = max(floor((low.y - margin + first.y) * toPixels) + 1.0F, bounds.rgb.y);
  const Real right = min(floor((high.x + margin + last.x) * toPixels) + 1.0F, bounds.rgb.z);
  const Real bottom = min(floor((high.y + margin + last.y) * toPixels) + 1.0F, bounds.a);
  return {roundToInt(left),  roundToInt(top),
          roundToInt(right), roundToInt(bottom),
          nearestDepth,      left < right && top < bottom && !(farthestDepth < screen.nearDepth)};
}

/// What rounding may do to a coordinate that `row` makes of a position of this size.
HWY_INLINE Real roundingOf(const Vec4f& row, const Real3& size) {
  return (dot3(glm::abs(row), size) + std::abs(row.w)) * 1e-6F;
}

class InstanceRasterizer {
 public:
  InstanceRasterizer(Tile& tile, const RasterPass& pass)
      : tile_(tile),
        pass_(pass),
        screen_(tile.bins->screen),
        meshlets_(tile, pass),
        window_{pass.scissor, Vec2f(tileWidth, tileHeight) * (subpixels / 2.0F),
                meshlets_.triangles.filler.firstSample, meshlets_.triangles.filler.lastSample} {}

  void draw(std::span<const std::uint32_t> instances) {
    for (const std::uint32_t instance : instances) draw(instance);
    meshlets_.flush();
    meshlets_.triangles.filler.flushFragments(0);
  }

 private:
  void draw(std::uint32_t number) {
    const Instance& instance = tile_.bins->instances[number];
    draw_ = &tile_.bins->draws[instance.draw];
    const auto& [pixels, nearestDepth] = tile_.bins->footprints[number];
    const Rect& area = tile_.area;
    const Rect& scissor = pass_.scissor;
    if (isHidden({std::max(pixels.left - area.left, scissor.left),
                  std::max(pixels.top - area.top, scissor.top),
                  std::min(pixels.right - area.left, scissor.right),
                  std::min(pixels.bottom - area.top, scissor.bottom)},
                 nearestDepth)) {
      return;
    }
    meshlets_.begin(number);
    const RasterGeometry& geometry = *draw_->geometry;
    if (geometry.positions.size() == 1) {
      meshlets_.draw(0);
      return;
    }

    // Boxes are measured from the tile's middle, where perspective does not widen them.
    const Vec2f middle = Vec2f(meshlets_.origin()) + window_.origin;
    rows_ = meshlets_.screenFromLocal;
    const Vec4f w = screen_.perspective ? rows_[2] : Vec4f(0, 0, 0, 1);
    rows_[0] -= w * middle.x;
    rows_[1] -= w * middle.y;
    const Rows& local = instance.relativeFromLocal;
    const Real3 size = glm::abs(Vec3f(local[0].w, local[1].w, local[2].w));
    rounding_ = {roundingOf(screen_.rows[0], size), roundingOf(screen_.rows[1], size),
                 roundingOf(screen_.rows[2], size)};
    margin_ = instance.margin;
    drawNode(static_cast<int>(geometry.levels.size()) - 1, 0);
  }

  struct Children {
    HWY_ALIGN std::int32_t left[BoxNode::fanOut];
    HWY_ALIGN std::int32_t top[BoxNode::fanOut];
    HWY_ALIGN std::int32_t right[BoxNode::fanOut];
    HWY_ALIGN std::int32_t bottom[BoxNode::fanOut];
    HWY_ALIGN float nearestDepth[BoxNode::fanOut];
    HWY_ALIGN std::int32_t keys[BoxNode::fanOut];  // No two are equal, and the nearest is least.
    std::uint8_t order[BoxNode::fanOut];
  };

  /// Returns how many show.
  HWY_INLINE int project(const BoxNode& node, int count, Children& children) const {
    unsigned shown = 0;
    for (int first = 0; first < count; first += lanes) {
      const auto& [x, y, z] = node.centers;
      const auto& [width, height, length] = node.extents;
      const Real3 half(load(&width[first]), load(&height[first]), load(&length[first]));
      const Real3 extent(dot3(glm::abs(rows_[0]), half), dot3(glm::abs(rows_[1]), half),
                         dot3(glm::abs(rows_[2]), half));
      const Real3 center = transformed(rows_, {load(&x[first]), load(&y[first]), load(&z[first])});
      const Footprints found = footprintsOf(center, extent + rounding_, margin_, screen_, window_);
      const Mask shows = found.shows && laneNumbers() < count - first;
      store(found.left, children.left + first);
      store(found.top, children.top + first);
      store(found.right, children.right + first);
      store(found.bottom, children.bottom + first);
      store(found.nearestDepth, children.nearestDepth + first);
      const Int bits = bitsOf(center.z);
      const Int key = ((bits ^ (bits >> 31 & INT32_MAX)) >> 5 << 4) | (laneNumbers() + first);
      store(selectInt(shows, key, INT32_MAX), children.keys + first);
      shown |= laneBits(shows) << first;
    }
    for (unsigned bits = shown; bits != 0; bits &= bits - 1) {
      const int child = std::countr_zero(bits);
      int nearer = 0;
      for (int first = 0; first < count; first += lanes) {
        nearer += countOf(load(children.keys + first) < children.keys[child]);
      }
      children.order[nearer] = static_cast<std::uint8_t>(child);
    }
    return std::popcount(shown);
  }

  void drawNode(int level, std::uint32_t number) {
    const RasterGeometry& geometry = *draw_->geometry;
    const auto [firstNode, boxCount] = geometry.levels[level];
    const std::uint32_t first = number * BoxNode::fanOut;
    Children children;
    const int count = project(geometry.nodes[firstNode + number],
                              std::min<int>(boxCount - first, BoxNode::fanOut), children);
    for (int index = 0; index < count; ++index) {
      const int child = children.order[index];
      if (isHidden({children.left[child], children.top[child], children.right[child],
                    children.bottom[child]},
                   children.nearestDepth[child])) {
        continue;
      }
      if (level > 0) {
        drawNode(level - 1, first + child);
        continue;
      }
      if (index + 1 < count) fetchMeshlet(geometry, first + children.order[index + 1]);
      meshlets_.draw(first + child);
    }
  }

  static HWY_INLINE void fetchMeshlet(const RasterGeometry& geometry, std::uint32_t number) {
    prefetchRange(&geometry.positions[number], sizeof(MeshletPositions));
    prefetchRange(&geometry.layout->meshlets[number], offsetof(Meshlet, vertices));
  }

  /// Whether every sample in these pixels already holds something nearer.
  HWY_INLINE bool isHidden(const Rect& pixels, float nearestDepth) const {
    float z = screen_.perspective ? 1 / nearestDepth : -nearestDepth;
    z = z * draw_->zScale + draw_->zOffset;
    z += std::abs(z) * 1e-5F;
    const int planes = static_cast<int>(pass_.samples.size());
    for (int y = pixels.top & -stampHeight; y < pixels.bottom; y += stampHeight) {
      const Mask inRows = stampY() >= pixels.top - y && stampY() < pixels.bottom - y;
      for (int x = pixels.left & -stampWidth; x < pixels.right; x += stampWidth) {
        const int pixel = cpu::rowPart(y) + cpu::columnPart(x);
        Real farthest = load(&tile_.z[pass_.firstPlane][pixel]);
        for (int sample = 1; sample < planes; ++sample) {
          farthest = min(farthest, load(&tile_.z[pass_.firstPlane + sample][pixel]));
        }
        if (anyLane(inRows && stampX() >= pixels.left - x && stampX() < pixels.right - x &&
                    !(farthest > z))) {
          return false;
        }
      }
    }
    return true;
  }

  Tile& tile_;
  const RasterPass& pass_;
  const Screen& screen_;
  MeshletRasterizer meshlets_;
  Window window_;
  const RasterDraw* draw_ = nullptr;
  Rows rows_{};
  Real3 rounding_;
  float margin_ = 0;
};

}  // namespace

void rasterize(Tile& tile, const RasterPass& pass, std::span<const std::uint32_t> instances) {
  InstanceRasterizer rasterizer(tile, pass);
  rasterizer.draw(instances);
}

void clearPlanes(Tile& tile, int count, bool withIds) {
  const Rect area = tile.area;
  const float farZ = tile.bins->screen.farZ;
  const bool ragged = (area.width() | area.height()) % 4 != 0;
  for (int plane = 0; plane < count; ++plane) {
    forEachStamp(area, [&](int pixel) HWY_ATTR {
      Real z = farZ;
      if (ragged) {
        const Int each = laneNumbers() + pixel;
        z = select(columnOf(each) < area.width() && rowOf(each) < area.height(), z,
                   std::numeric_limits<float>::infinity());
      }
      store(z, &tile.z[plane][pixel]);
      if (withIds) store(Int(0), &tile.ids[plane][pixel]);
    });
  }
  tile.meshletRefs.assign(1, MeshletRef{});
}

void takeCoverage(Tile& tile, const Rect& drawn, TileBits& bits) {
  for (int y = drawn.top & -4; y < drawn.bottom; y += 4) {
    std::fill_n(&bits[y], 4, TileBits::value_type{});
    for (int x = drawn.left & -4; x < drawn.right; x += 4) {
      const int block = cpu::rowPart(y) + cpu::columnPart(x);
      std::uint64_t covered = 0;
      for (int first = 0; first < 16; first += lanes) {
        float* z = &tile.z[0][block + first];
        const Real clear = load(&tile.z[1][block + first]);
        covered |= std::uint64_t{laneBits(load(z) > clear)} << first;
        store(clear, z);
      }
      for (int row = 0; row < 4; ++row)
        bits[y + row][x >> 6] |= (covered >> 4 * row & 15) << (x & 63);
    }
  }
}

void findFootprints(const Screen& screen, std::span<const Instance> instances,
                    Footprint* footprints) {
  const Window window{{0, 0, screen.size.width, screen.size.height},
                      Vec2f(screen.center * subpixels),
                      SamplePoint(0),
                      SamplePoint(subpixels)};
  const int count = static_cast<int>(instances.size());
  for (int first = 0; first < count; first += lanes) {
    const Spilled<std::int32_t> numbers(minInt(laneNumbers() + first, count - 1));
    const Indices each(numbers.values, false);
    const Real4 rows[3] = {each.quads(instances.data(), 0), each.quads(instances.data(), 4),
                           each.quads(instances.data(), 8)};
    const Real3 center = each.quads(instances.data(), offsetof(Instance, center) / 4).rgb;
    const Real4 extent = each.quads(instances.data(), offsetof(Instance, extent) / 4);
    const Real3 size = abs(Real3(rows[0].a, rows[1].a, rows[2].a));
    Real centers[3];
    Real extents[3];
    for (int axis = 0; axis < 3; ++axis) {
      const Vec4f& view = screen.rows[axis];
      const Real4 row = rows[0] * view.x + rows[1] * view.y + rows[2] * view.z;
      centers[axis] = dot(row.rgb, center) + row.a + view.w;
      extents[axis] = dot(abs(row.rgb), extent.rgb) + roundingOf(view, size);
    }
    const Footprints found =
        footprintsOf({centers[0], centers[1], centers[2]}, {extents[0], extents[1], extents[2]},
                     extent.a, screen, window);
    Rect rects[lanes];
    storeQuads({{realOfBits(found.left), realOfBits(found.top),
                 realOfBits(selectInt(found.shows, found.right, found.left))},
                realOfBits(found.bottom)},
               reinterpret_cast<float*>(rects));
    const Spilled<float> depths(min(found.nearestDepth, std::numeric_limits<float>::max()));
    for (int lane = 0; lane < lanes && first + lane < count; ++lane) {
      footprints[first + lane] = {rects[lane], depths[lane]};
    }
  }
}

const char* instructionSet() { return hwy::TargetName(HWY_TARGET); }

}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail::render::cpu {

HWY_EXPORT(rasterize);
HWY_EXPORT(clearPlanes);
HWY_EXPORT(takeCoverage);
HWY_EXPORT(findFootprints);
HWY_EXPORT(instructionSet);

void rasterize(Tile& tile, const RasterPass& pass, std::span<const std::uint32_t> instances) {
  if (!instances.empty()) HWY_DYNAMIC_DISPATCH(rasterize)(tile, pass, instances);
}

void clearPlanes(Tile& tile, int count, bool withIds) {
  HWY_DYNAMIC_DISPATCH(clearPlanes)(tile, count, withIds);
}

void takeCoverage(Tile& tile, const Rect& drawn, TileBits& bits) {
  HWY_DYNAMIC_DISPATCH(takeCoverage)(tile, drawn, bits);
}

void findFootprints(const Screen& screen, std::span<const Instance> instances,
                    Footprint* footprints) {
  HWY_DYNAMIC_DISPATCH(findFootprints)(screen, instances, footprints);
}

const char* instructionSet() { return HWY_DYNAMIC_DISPATCH(instructionSet)(); }

}  // namespace coppice::detail::render::cpu
#endif
