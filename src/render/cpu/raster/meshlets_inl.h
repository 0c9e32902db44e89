// From meshlets to triangles on the screen. Most triangles of a detailed mesh cover no sample, and
// drop out here for a few instructions on bytes. The rest wait in a queue until they fill a vector.
//
// Highway includes this once for each instruction set.

#if defined(COPPICE_MESHLETS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_MESHLETS_INL
#undef COPPICE_MESHLETS_INL
#else
#define COPPICE_MESHLETS_INL
#endif

#include "coppice/core/error.h"

#include "render/cpu/raster/cells_inl.h"
#include "render/cpu/raster/triangles_inl.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {

using Rows = std::array<Vec4f, 3>;

HWY_INLINE Real dot3(const Vec4f& row, const Real3& point) {
  return point.x * row.x + point.y * row.y + point.z * row.z;
}

HWY_INLINE Real3 transformed(const Rows& rows, const Real3& point) {
  return {dot3(rows[0], point) + rows[0].w, dot3(rows[1], point) + rows[1].w,
          dot3(rows[2], point) + rows[2].w};
}

/// `value + high + low` with only one rounding that matters (Knuth's two-sum).
HWY_INLINE Real preciseSum(Real value, float high, float low) {
  const Real sum = value + high;
  const Real taken = sum - value;
  return sum + (((value - (sum - taken)) + (high - taken)) + low);
}

class MeshletRasterizer {
 public:
  MeshletRasterizer(Tile& tile, const RasterPass& pass)
      : triangles(tile, pass),
        tile_(tile),
        pass_(pass),
        screen_(tile.bins->screen),
        origin_((glm::ivec2(tile.area.left, tile.area.top) - screen_.center) * subpixels),
        clipper_(screen_, origin_) {}

  /// The meshlets that follow belong to this instance.
  void begin(std::uint32_t number) {
    const Instance& instance = tile_.bins->instances[number];
    if (pass_.output == Output::Fragments && (draw_ == nullptr || instance.draw != ref_.draw)) {
      flush();
      triangles.filler.flushFragments(instance.draw);
    }
    instance_ = &instance;
    draw_ = &tile_.bins->draws[instance.draw];
    ref_ = {0, number, instance.draw, instance.id};
    sides_ = draw_->draw->mirrored ? Clockwise : CounterClockwise;
    if (pass_.twoSided || !draw_->material->frontOnly) sides_ = BothSides;

    const Rows& local = instance.relativeFromLocal;
    int zeros = 0;
    for (int row = 0; row < 3; ++row) {
      const Vec4f& view = screen_.rows[row];
      screenFromLocal[row] =
          local[0] * view.x + local[1] * view.y + local[2] * view.z + Vec4f(0, 0, 0, view.w);
      zeros += int{local[row].x == 0} + int{local[row].y == 0} + int{local[row].z == 0};
    }
    alongAxes_ = zeros >= 6;
  }

  void draw(std::uint32_t number) {
    const Meshlet& meshlet = draw_->geometry->layout->meshlets[number];
    ref_.firstPrimitive = meshlet.firstPrimitive;
    referenced_ = false;
    const MeshletPositions& positions = draw_->geometry->positions[number];
    if (draw_->draw->kind == Kind::LineSet) {
      drawSegments(meshlet, positions);
    } else if (draw_->draw->kind == Kind::PointSet) {
      drawPoints(meshlet, positions);
    } else {
      drawTriangles(meshlet, positions);
    }
  }

  /// Draws all that is in the queue.
  void flush() {
    drawQueued(queued_);
    queued_ = 0;
  }

  /// The tile's corner, in subpixels from the screen's centre.
  glm::ivec2 origin() const { return origin_; }

  TriangleRasterizer triangles;
  Rows screenFromLocal{};

 private:
  // Vertices go round a ring of groups, and a queued triangle is a word of these fields.
  static constexpr int groupCount = 8;
  static constexpr int cornerBits = 6;
  static constexpr int primitiveShift = 18;
  static constexpr int sidesShift = 25;
  static constexpr int groupShift = 27;

  struct Projected {
    Int x, y;
    Real z;
    Mask inside;  // The near plane and the guard band.
  };

  HWY_INLINE Real3 onScreen(const MeshletPositions& positions, int first) const {
    const auto& [x, y, z] = positions.coordinates;
    const Real3 local(load(&x[first]), load(&y[first]), load(&z[first]));
    if (!alongAxes_) return transformed(screenFromLocal, local);
    // Meshes that are only translated can meet exactly. Their shared vertices must then
    // round alike, whatever each one's origin.
    const Rows& rows = instance_->relativeFromLocal;
    const Vec3f& low = instance_->positionLow;
    return transformed(screen_.rows, {preciseSum(dot3(rows[0], local), rows[0].w, low.x),
                                      preciseSum(dot3(rows[1], local), rows[1].w, low.y),
                                      preciseSum(dot3(rows[2], local), rows[2].w, low.z)});
  }

  HWY_INLINE Projected projected(Real3 point) const {
    const Mask ahead = point.z >= screen_.nearDepth;
    Real z = -point.z;
    if (screen_.perspective) {
      z = 1.0F / point.z;
      point.x = point.x * z;
      point.y = point.y * z;
    }
    return {roundToInt(point.x) - origin_.x, roundToInt(point.y) - origin_.y, z,
            ahead && abs(point.x) < guardBand && abs(point.y) < guardBand};
  }

  /// The id of the meshlet's first primitive.
  HWY_INLINE std::int32_t firstId() {
    if (pass_.output == Output::Depth) return 0;
    if (!std::exchange(referenced_, true)) {
      if (tile_.meshletRefs.size() == std::size_t{1} << (31 - MeshletRef::shift)) {
        throw Error("more than 16 million meshlets show in one tile of the picture");
      }
      tile_.meshletRefs.push_back(ref_);
    }
    return static_cast<std::int32_t>(tile_.meshletRefs.size() - 1) << MeshletRef::shift;
  }

  /// The vertices of the next group, which no queued triangle uses.
  HWY_INLINE ScreenVertex* freeGroup() {
    if (queued_ > 0 && codes_[0] >> groupShift == group_) flush();
    return ring_ + group_ * Meshlet::maxVertices;
  }

  HWY_INLINE void closeGroup() {
    group_ = (group_ + 1) % groupCount;
    const int whole = queued_ & -lanes;
    if (whole == 0) return;
    drawQueued(whole);
    store(load(codes_ + whole), codes_);
    store(load(firstIds_ + whole), firstIds_);
    queued_ -= whole;
  }

  HWY_INLINE void drawQueued(int count) {
    for (int first = 0; first < count; first += lanes) {
      const Int code = selectInt(laneNumbers() < count - first, load(codes_ + first), 0);
      const Int group = code >> groupShift << cornerBits;
      const Int corners[3] = {group | (code & 63), group | (code >> cornerBits & 63),
                              group | (code >> 2 * cornerBits & 63)};
      triangles.draw(ring_, corners, code >> sidesShift & BothSides,
                     load(firstIds_ + first) | (code >> primitiveShift & 127));
    }
  }

  /// The triangles whose boxes hold this sample of some pixel.
  HWY_INLINE PrimitiveBits aroundSample(const Meshlet& meshlet, SamplePoint point) {
    const Rect& scissor = pass_.scissor;
    for (int first = 0; first < meshlet.vertexCount; first += lanes) {
      const Int column = columnFrom(load(xs_ + first), point.x);
      const Int row = rowFrom(load(ys_ + first), point.y);
      storeBytes(minInt(maxInt(column, scissor.left), scissor.right), &columns_[first]);
      storeBytes(minInt(maxInt(row, scissor.top), scissor.bottom), &rows_[first]);
    }
    return spanningCells(meshlet, columns_, rows_);
  }

  /// The triangles whose boxes meet the scissor. Each vertex within it is a cell of its own.
  HWY_INLINE PrimitiveBits withinScissor(const Meshlet& meshlet) {
    const Rect& scissor = pass_.scissor;
    for (int first = 0; first < meshlet.vertexCount; first += lanes) {
      const Int own = laneNumbers() + (first + 1);
      const Int x = load(xs_ + first) >> subpixelBits;
      const Int y = load(ys_ + first) >> subpixelBits;
      storeBytes(selectInt(x < scissor.left, 0, selectInt(x < scissor.right, own, 255)),
                 &columns_[first]);
      storeBytes(selectInt(y < scissor.top, 0, selectInt(y < scissor.bottom, own, 255)),
                 &rows_[first]);
    }
    return spanningCells(meshlet, columns_, rows_);
  }

  HWY_INLINE PrimitiveBits survivorsOf(const Meshlet& meshlet) {
    PrimitiveBits bits = aroundSample(meshlet, pass_.samples[0]);
    if (pass_.samples.size() == 1) return bits;
    // Where one sample keeps so many, the others would keep nearly all the rest.
    if (3 * (std::popcount(bits[0]) + std::popcount(bits[1])) > meshlet.primitiveCount) {
      return withinScissor(meshlet);
    }
    for (const SamplePoint& point : pass_.samples.subspan(1)) {
      const PrimitiveBits more = aroundSample(meshlet, point);
      bits = {bits[0] | more[0], bits[1] | more[1]};
    }
    return bits;
  }

  HWY_INLINE void drawTriangles(const Meshlet& meshlet, const MeshletPositions& positions) {
    ScreenVertex* vertices = freeGroup();
    std::uint64_t outside = 0;
    for (int first = 0; first < meshlet.vertexCount; first += lanes) {
      const auto [x, y, z, inside] = projected(onScreen(positions, first));
      outside |= std::uint64_t{laneBits(!inside)} << first;
      storeQuads({{realOfBits(x), realOfBits(y), z}, z},
                 reinterpret_cast<float*>(vertices + first));
      store(x, xs_ + first);
      store(y, ys_ + first);
    }
    PrimitiveBits survivors = survivorsOf(meshlet);
    if (HWY_UNLIKELY(outside != 0)) drawClipped(meshlet, positions, vertices, outside, survivors);
    if ((survivors[0] | survivors[1]) == 0) return;

    const std::int32_t id = firstId();
    const Int common =
        laneNumbers() << primitiveShift | (sides_ << sidesShift | group_ << groupShift);
    int queued = queued_;
    for (int first = 0; first < meshlet.primitiveCount; first += lanes) {
      const Int code = (common + (first << primitiveShift)) |
                       loadBytes(&meshlet.corners[0][first]) |
                       loadBytes(&meshlet.corners[1][first]) << cornerBits |
                       loadBytes(&meshlet.corners[2][first]) << 2 * cornerBits;
      const Mask chosen = maskOfBits(survivors[first / 64] >> first % 64);
      pack(code, chosen, codes_ + queued);
      store(Int(id), firstIds_ + queued);
      queued += countOf(chosen);
    }
    queued_ = queued;
    closeGroup();
  }

  using Points = std::array<Vec4f, Meshlet::maxVertices>;

  HWY_INLINE void findPoints(const Meshlet& meshlet, const MeshletPositions& positions,
                             Points& points) const {
    for (int first = 0; first < meshlet.vertexCount; first += lanes) {
      storeQuads({onScreen(positions, first), 0.0F}, &points[first].x);
    }
  }

  /// Draws the triangles that have a vertex `outside`, and takes them from `survivors`.
  HWY_NOINLINE void drawClipped(const Meshlet& meshlet, const MeshletPositions& positions,
                                const ScreenVertex* vertices, std::uint64_t outside,
                                PrimitiveBits& survivors) {
    Points points;
    findPoints(meshlet, positions, points);
    for (int index = 0; index < meshlet.primitiveCount; ++index) {
      std::array<ClipVertex, 3> corners;
      int inside = 0;
      for (int corner = 0; corner < 3; ++corner) {
        const int vertex = meshlet.corners[corner][index];
        corners[corner].position = Vec3f(points[vertex]);
        if ((outside >> vertex & 1) != 0) continue;
        corners[corner].projected = vertices[vertex];
        ++inside;
      }
      if (inside == 3) continue;
      survivors[index / 64] &= ~(std::uint64_t{1} << index % 64);
      const Polygon polygon = clipper_.clip(corners);
      for (int next = 2; next < polygon.count; ++next) {
        triangles.draw(polygon.corners[0], polygon.corners[next - 1], polygon.corners[next], sides_,
                       firstId() | index);
      }
    }
  }

  // Lines and points become quadrilaterals.

  /// `used` counts the vertices of the open group.
  HWY_INLINE void addQuad(const Quad& corners, int primitive, int& used) {
    constexpr int count = 4;
    if (used + count > Meshlet::maxVertices) {
      closeGroup();
      used = 0;
    }
    ScreenVertex* vertices = used == 0 ? freeGroup() : ring_ + group_ * Meshlet::maxVertices;
    for (int corner = 0; corner < count; ++corner) {
      const auto [x, y, z] = corners[corner];
      vertices[used + corner] = {x, y, z * draw_->zScale + draw_->zOffset};
    }
    const std::int32_t id = firstId();
    const std::int32_t common =
        used | primitive << primitiveShift | BothSides << sidesShift | group_ << groupShift;
    for (int next = used + 2; next < used + count; ++next) {
      codes_[queued_] = common | (next - 1) << cornerBits | next << 2 * cornerBits;
      firstIds_[queued_++] = id;
    }
    used += count;
  }

  HWY_NOINLINE void drawSegments(const Meshlet& meshlet, const MeshletPositions& positions) {
    Points points;
    findPoints(meshlet, positions, points);
    int used = 0;
    for (int index = 0; index < meshlet.primitiveCount; ++index) {
      std::array<Quad, 3> quads;
      const int count = clipper_.widen(Vec3f(points[2 * index]), Vec3f(points[2 * index + 1]),
                                       draw_->width, quads);
      for (const Quad& quad : std::span(quads).first(count)) addQuad(quad, index, used);
    }
    if (used > 0) closeGroup();
  }

  HWY_NOINLINE void drawPoints(const Meshlet& meshlet, const MeshletPositions& positions) {
    const auto half = static_cast<int>(std::lround(draw_->width * (subpixels / 2.0F)));
    const Rect& scissor = pass_.scissor;
    int used = 0;
    for (int first = 0; first < meshlet.vertexCount; first += lanes) {
      const auto [x, y, z, inside] = projected(onScreen(positions, first));
      const Mask shows =
          inside && laneNumbers() < meshlet.vertexCount - first &&
          x > scissor.left * subpixels - half && x < scissor.right * subpixels + half &&
          y > scissor.top * subpixels - half && y < scissor.bottom * subpixels + half;
      if (!anyLane(shows)) continue;
      const Real biased = z * draw_->zScale + draw_->zOffset;
      if (triangles.takesSquares(2 * half) &&
          !anyLane(shows && triangles.filler.mayBeInNearSphere(biased))) {
        triangles.drawSquares(x, y, half, biased, laneNumbers() + (firstId() + first), shows);
        continue;
      }
      ScreenVertex centers[lanes];
      storeQuads({{realOfBits(x), realOfBits(y), z}, z}, reinterpret_cast<float*>(centers));
      for (unsigned bits = laneBits(shows); bits != 0; bits &= bits - 1) {
        const int lane = std::countr_zero(bits);
        const ScreenVertex& at = centers[lane];
        const Quad square{{{at.x - half, at.y - half, at.z},
                           {at.x + half, at.y - half, at.z},
                           {at.x + half, at.y + half, at.z},
                           {at.x - half, at.y + half, at.z}}};
        addQuad(square, first + lane, used);
      }
    }
    if (used > 0) closeGroup();
  }

  Tile& tile_;
  const RasterPass& pass_;
  const Screen& screen_;
  glm::ivec2 origin_;
  Clipper clipper_;

  const Instance* instance_ = nullptr;
  const RasterDraw* draw_ = nullptr;
  MeshletRef ref_{};
  bool referenced_ = false;
  bool alongAxes_ = false;
  int sides_ = BothSides;

  alignas(64) std::int32_t xs_[Meshlet::maxVertices];
  alignas(64) std::int32_t ys_[Meshlet::maxVertices];
  alignas(64) Cells columns_{};
  alignas(64) Cells rows_{};
  alignas(64) ScreenVertex ring_[groupCount * Meshlet::maxVertices];
  alignas(64) std::int32_t codes_[Meshlet::maxPrimitives + 2 * lanes];
  alignas(64) std::int32_t firstIds_[Meshlet::maxPrimitives + 2 * lanes];
  int queued_ = 0;
  int group_ = 0;
};

}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
