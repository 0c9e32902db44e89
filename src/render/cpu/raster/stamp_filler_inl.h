// One triangle at a time, a stamp at a time. Samples lie on sixteenths of a pixel, so edge
// functions are kept in those steps, which changes no sign and spares four bits.
//
// Highway includes this once for each instruction set.

#if defined(COPPICE_STAMP_FILLER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_STAMP_FILLER_INL
#undef COPPICE_STAMP_FILLER_INL
#else
#define COPPICE_STAMP_FILLER_INL
#endif

#include <algorithm>

#include "render/cpu/raster/stamp_inl.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {

/// A clockwise triangle. Its z is `(z + dzdy · (y − from.y)) + dzdx · (x − from.x)`.
struct Triangle {
  std::array<std::int32_t, 3> x;
  std::array<std::int32_t, 3> y;
  glm::ivec2 from;
  float z;
  float dzdx;
  float dzdy;
  float zMax;
  std::int32_t id;
};

class StampFiller {
 public:
  StampFiller(Tile& tile, const RasterPass& pass)
      : tile_(tile),
        pass_(pass),
        planes_(static_cast<int>(pass.samples.size())),
        nearSphereZ_(tile.bins->screen.nearSphereZ) {
    for (const SamplePoint& point : pass.samples) {
      firstSample = glm::min(firstSample, point);
      lastSample = glm::max(lastSample, point);
    }
  }

  /// Unless it is `Large`, the triangle's edge functions fit 32 bits anywhere in the tile.
  template <bool Large>
  HWY_INLINE void fill(const Triangle& triangle) {
    if (HWY_UNLIKELY(triangle.zMax > nearSphereZ_) && fillBeyondNearSphere(triangle)) return;
    if (pass_.output == Output::Fragments) {
      walk<Large, Output::Fragments, false>(triangle);
    } else if (pass_.output == Output::Depth) {
      walk<Large, Output::Depth, false>(triangle);
    } else if (planes_ > 1) {
      walk<Large, Output::DepthAndIds, false>(triangle);
    } else {
      walk<Large, Output::DepthAndIds, true>(triangle);
    }
  }

  /// Only `fill` clips to the near sphere, so what may lie inside it must come there.
  HWY_INLINE Mask mayBeInNearSphere(Real z) const { return z > nearSphereZ_; }

  /// Hands over the fragments so far. Those that follow belong to `draw`.
  void flushFragments(std::uint32_t draw) {
    if (fragments_.count > 0) pass_.consume(fragments_);
    fragments_.count = 0;
    fragments_.draw = draw;
  }

  /// The corners of the box around the pass's samples.
  SamplePoint firstSample{subpixels};
  SamplePoint lastSample{0};

 private:
  /// At the top left corners of a stamp's pixels.
  struct Stamp {
    Int steps[3];
    Int edges[3];
    Real across, down;
    std::int32_t sampleSteps[Tile::maxPlanes][3];
    std::int32_t maxSteps[3];  // To any sample.
  };

  struct Edge {
    std::int64_t value;  // At the tile's corner.
    std::int32_t dx;
    std::int32_t dy;
    double inverse;  // Of a pixel's step in x, or 0.
  };

  static HWY_INLINE Edge edgeOf(const Triangle& triangle, int from) {
    const int to = (from + 1) % 3;
    const std::int32_t a = triangle.y[from] - triangle.y[to];
    const std::int32_t b = triangle.x[to] - triangle.x[from];
    const int bias = (a > 0) | ((a == 0) & (b < 0)) ? 0 : -1;
    return {(bias - std::int64_t{a} * triangle.x[from] - std::int64_t{b} * triangle.y[from]) >> 4,
            a, b, a != 0 ? 1 / (16.0 * a) : 0};
  }

  /// Narrows a row of stamps to the columns that may lie inside an edge.
  static HWY_INLINE void narrow(const Edge& edge, int y, int& left, int& right) {
    const int deepest = 16 * (y + (edge.dy > 0 ? stampHeight : 0));
    const auto reach = static_cast<double>(edge.value + std::int64_t{edge.dy} * deepest);
    const int crossing = static_cast<int>(std::clamp(-reach * edge.inverse, -4.0, tileWidth + 4.0));
    if (edge.dx > 0) left = std::max(left, crossing);
    if (edge.dx < 0) right = std::min(right, crossing + 1);
    if (edge.dx == 0 && reach < 0) right = 0;
  }

  HWY_INLINE Rect pixelsOf(const Triangle& triangle) const {
    const auto [x0, x1, x2] = triangle.x;
    const auto [y0, y1, y2] = triangle.y;
    const Rect& scissor = pass_.scissor;
    return {std::max(columnFrom(std::min({x0, x1, x2}), lastSample.x), scissor.left),
            std::max(rowFrom(std::min({y0, y1, y2}), lastSample.y), scissor.top),
            std::min(columnFrom(std::max({x0, x1, x2}), firstSample.x), scissor.right),
            std::min(rowFrom(std::max({y0, y1, y2}), firstSample.y), scissor.bottom)};
  }

  HWY_INLINE void setSteps(const Edge (&edges)[3], int samples, Stamp& stamp) const {
    for (int index = 0; index < 3; ++index) {
      const Edge& edge = edges[index];
      stamp.steps[index] = (stampX() << 4) * edge.dx + (stampY() << 4) * edge.dy;
      for (int sample = 0; sample < samples; ++sample) {
        const SamplePoint point = pass_.samples[sample] >> 4;
        stamp.sampleSteps[sample][index] = edge.dx * point.x + edge.dy * point.y;
      }
      stamp.maxSteps[index] = 15 * (std::max(edge.dx, 0) + std::max(edge.dy, 0));
    }
  }

  template <bool Large>
  static HWY_INLINE void moveTo(const Edge (&edges)[3], int x, int y, Stamp& stamp) {
    for (int index = 0; index < 3; ++index) {
      const Edge& edge = edges[index];
      std::int64_t value =
          edge.value + (std::int64_t{edge.dx} * x + std::int64_t{edge.dy} * y) * 16;
      // No step within a stamp can change the sign of a value that this cuts short.
      if (Large) value = std::clamp<std::int64_t>(value, -(1 << 30), (1 << 30) - 1);
      stamp.edges[index] = stamp.steps[index] + static_cast<std::int32_t>(value);
    }
  }

  /// The square of the near sphere's z at places in the tile, in subpixels.
  HWY_INLINE Real squaredNearSphereZ(Real x, Real y) const {
    const Screen& screen = tile_.bins->screen;
    const Vec2f first(screen.firstSlopes +
                      screen.slopeStep * Vec2(tile_.area.left, tile_.area.top));
    const Vec2f step(screen.slopeStep / double{subpixels});
    const Real right = x * step.x + first.x;
    const Real up = y * step.y + first.y;
    return (right * right + up * up + 1.0F) * (nearSphereZ_ * nearSphereZ_);
  }

  /// Gives false and draws nothing if the triangle comes so near only outside the tile, as a floor
  /// that passes below the eye does.
  HWY_NOINLINE bool fillBeyondNearSphere(const Triangle& triangle) {
    const glm::ivec2 nearest(triangle.dzdx > 0 ? tileWidth : 0, triangle.dzdy > 0 ? tileHeight : 0);
    const Vec2f way(nearest * subpixels - triangle.from);
    if ((triangle.z + triangle.dzdy * way.y) + triangle.dzdx * way.x <= nearSphereZ_) return false;
    if (pass_.output == Output::Fragments) {
      walk<true, Output::Fragments, false, true>(triangle);
    } else if (pass_.output == Output::Depth) {
      walk<true, Output::Depth, false, true>(triangle);
    } else {
      walk<true, Output::DepthAndIds, false, true>(triangle);
    }
    return true;
  }

  template <bool Large, Output Writes, bool Single, bool ClipsToSphere = false>
  HWY_NOINLINE void walk(const Triangle& triangle) {
    const Rect box = pixelsOf(triangle);
    if (box.empty()) return;
    const Edge edges[3] = {edgeOf(triangle, 0), edgeOf(triangle, 1), edgeOf(triangle, 2)};
    Stamp stamp;
    setSteps(edges, Single ? 1 : planes_, stamp);
    for (int y = box.top & -stampHeight; y < box.bottom; y += stampHeight) {
      int left = box.left;
      int right = box.right;
      for (int index = 0; Large && index < 3; ++index) narrow(edges[index], y, left, right);
      stamp.down = Real((stampY() << subpixelBits) + (y * subpixels - triangle.from.y));
      for (int x = left & -stampWidth; x < right; x += stampWidth) {
        moveTo<Large>(edges, x, y, stamp);
        if (!Single && planes_ > 1 && missesStamp(stamp)) continue;
        stamp.across = Real((stampX() << subpixelBits) + (x * subpixels - triangle.from.x));
        cover<Writes, Single, ClipsToSphere>(triangle, stamp, cpu::rowPart(y) + cpu::columnPart(x));
      }
    }
  }

  static HWY_INLINE bool missesStamp(const Stamp& stamp) {
    const auto& [first, second, third] = stamp.edges;
    const std::int32_t* steps = stamp.maxSteps;
    return allLanes(((first + steps[0]) | (second + steps[1]) | (third + steps[2])) < 0);
  }

  template <Output Writes, bool Single, bool ClipsToSphere>
  HWY_INLINE void cover(const Triangle& triangle, const Stamp& stamp, int pixel) {
    Real passed[Writes == Output::Fragments ? Tile::maxPlanes : 1];
    Mask any = Int(0) != 0;
    for (int sample = 0; sample < (Single ? 1 : planes_); ++sample) {
      const std::int32_t* steps = stamp.sampleSteps[sample];
      Mask covered = ((stamp.edges[0] + steps[0]) | (stamp.edges[1] + steps[1]) |
                      (stamp.edges[2] + steps[2])) >= 0;
      const Vec2f point(pass_.samples[sample]);
      const Real z = min((triangle.z + triangle.dzdy * (stamp.down + point.y)) +
                             triangle.dzdx * (stamp.across + point.x),
                         triangle.zMax);
      if constexpr (ClipsToSphere) {
        const Vec2f place = point + Vec2f(triangle.from);
        covered =
            covered && z * z <= squaredNearSphereZ(stamp.across + place.x, stamp.down + place.y);
      }
      float* depths = &tile_.z[pass_.firstPlane + sample][pixel];
      const Real nearest = load(depths);
      if constexpr (Writes == Output::Fragments) {
        const Mask passes = covered && z >= nearest;
        passed[sample] = select(passes, z, Fragments::uncovered);
        any = any || passes;
        continue;
      }
      const Mask wins = covered && z > nearest;
      store(select(wins, z, nearest), depths);
      if constexpr (Writes == Output::DepthAndIds) {
        std::int32_t* ids = &tile_.ids[pass_.firstPlane + sample][pixel];
        store(selectInt(wins, triangle.id, load(ids)), ids);
        const Mask ties = covered && z == nearest;
        if (HWY_UNLIKELY(anyLane(ties))) breakTies(laneBits(ties), ids, triangle.id);
      }
    }
    if constexpr (Writes == Output::Fragments) {
      if (anyLane(any)) addFragments(pixel, triangle.id, any, passed);
    }
  }

  /// Coincident surfaces tie in whole stamps, so each rival id is compared once for all its lanes.
  HWY_NOINLINE void breakTies(unsigned bits, std::int32_t* ids, std::int32_t id) const {
    const Int rivals = load(ids);
    Int winners = rivals;
    while (bits != 0) {
      std::int32_t held = ids[std::countr_zero(bits)];
      const Mask same = maskOfBits(bits) && rivals == held;
      tile_.breakTie(held, id);
      winners = selectInt(same, held, winners);
      bits &= ~laneBits(same);
    }
    store(winners, ids);
  }

  HWY_INLINE void addFragments(int pixel, std::int32_t id, Mask chosen, const Real* z) {
    const int first = fragments_.count;
    pack(laneNumbers() + pixel, chosen, &fragments_.pixels[first]);
    store(Int(id), &fragments_.ids[first]);
    for (int sample = 0; sample < planes_; ++sample) {
      pack(z[sample], chosen, &fragments_.z[sample][first]);
    }
    fragments_.count += countOf(chosen);
    if (fragments_.count > Fragments::batch - lanes) flushFragments(fragments_.draw);
  }

  Tile& tile_;
  const RasterPass& pass_;
  int planes_;
  float nearSphereZ_;
  Fragments fragments_;
};

}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
