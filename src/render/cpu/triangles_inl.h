// From triangles on the screen to the samples that they cover, by edge functions in fixed point
// (Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988). A sample on an edge belongs to
// the triangle to its right or above it, so neighbours leave no crack and share no sample.
//
// Highway includes this once for each instruction set. Depth is the same sum on every path.

#if defined(COPPICE_TRIANGLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_TRIANGLES_INL
#undef COPPICE_TRIANGLES_INL
#else
#define COPPICE_TRIANGLES_INL
#endif

#include <algorithm>
#include <cmath>

#include "render/cpu/clipping.h"
#include "render/cpu/raster.h"
#include "render/cpu/stamp_inl.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {

using Output = RasterPass::Output;

/// The windings that are drawn, as they look on the screen.
enum Sides : std::uint8_t { Clockwise = 1, CounterClockwise = 2, BothSides = 3 };

/// A clockwise triangle. Its z is `(z + zByY · (y − from.y)) + zByX · (x − from.x)`.
struct Triangle {
  std::array<std::int32_t, 3> x;
  std::array<std::int32_t, 3> y;
  glm::ivec2 from;
  float z;
  float zByX;
  float zByY;
  float zMost;
  std::int32_t id;
};

/// The same in each lane, from its first corner.
struct Triangles {
  Whole x[3];
  Whole y[3];
  Whole left, top, right, bottom;
  Real z, zByX, zByY, zMost;
  Whole id;
};

/// The first column whose sample at `offset` is not left of `x`; and the first row whose sample
/// is below `y`. A triangle's samples run from those of its least corner to those of its greatest.
template <class Int>
HWY_INLINE Int columnFrom(Int x, int offset) {
  return (x + (subpixels - 1 - offset)) >> subpixelBits;
}
template <class Int>
HWY_INLINE Int rowFrom(Int y, int offset) {
  return (y + (subpixels - offset)) >> subpixelBits;
}

class TriangleRasterizer {
 public:
  TriangleRasterizer(Tile& tile, const RasterPass& pass)
      : tile_(tile),
        pass_(pass),
        planes_(static_cast<int>(pass.samples.size())),
        slopeBias_(pass.slopeBias * subpixels),
        zBias_(pass.slopeBias > 0 ? 1e-6F : 0) {
    for (const SamplePoint& point : pass.samples) {
      firstSample = glm::min(firstSample, point);
      lastSample = glm::max(lastSample, point);
    }
  }

  /// One triangle for each lane that has any `sides`.
  HWY_NOINLINE void draw(const ScreenVertex* vertices, const Whole (&corners)[3],
                         const Whole& sides, const Whole& ids) {
    Triangles all;
    Real z[3];
    for (int corner = 0; corner < 3; ++corner) {
      const Real4 vertex = gatherQuads<sizeof(ScreenVertex)>(
          vertices, Spilled<std::int32_t>(corners[corner]).values);
      all.x[corner] = bitsOf(vertex.rgb.x);
      all.y[corner] = bitsOf(vertex.rgb.y);
      z[corner] = vertex.rgb.z;
    }
    all.id = ids;
    all.left = least(least(all.x[0], all.x[1]), all.x[2]);
    all.top = least(least(all.y[0], all.y[1]), all.y[2]);
    all.right = most(most(all.x[0], all.x[1]), all.x[2]);
    all.bottom = most(most(all.y[0], all.y[1]), all.y[2]);
    const Whole extent = most(all.right - all.left, all.bottom - all.top);

    const Mask large = extent >= largeExtent;
    if (const unsigned bits = laneBits(large && sides != 0); bits != 0) {
      drawLarge(bits, vertices, corners, sides, ids);
    }
    const Mask kept = !large && orient(all, z, sides);
    const Mask tiny = kept && extent < (pass_.output == Output::Fragments ? 0 : tinyExtent);
    if (anyLane(tiny)) drawTiny(all, edgesOf(all), tiny);
    if (const unsigned bits = laneBits(kept && !tiny); bits != 0) drawSmall(all, bits);
  }

  /// A triangle of any size.
  HWY_NOINLINE void draw(ScreenVertex a, ScreenVertex b, ScreenVertex c, int sides,
                         std::int32_t id) {
    std::int64_t area =
        std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{c.x - a.x} * (b.y - a.y);
    if (area == 0 || (sides & (area > 0 ? Clockwise : CounterClockwise)) == 0) return;
    if (area < 0) std::swap(b, c);
    const double inverse = 1 / static_cast<double>(std::abs(area));
    const double toB = double{b.z} - a.z;
    const double toC = double{c.z} - a.z;
    const double byX = (toB * (c.y - a.y) - toC * (b.y - a.y)) * inverse;
    const double byY = (toC * (b.x - a.x) - toB * (c.x - a.x)) * inverse;
    const double bias = slopeBias_ * std::max(std::abs(byX), std::abs(byY));
    // From the tile's corner, since a corner far outside may have a z of quite another size.
    const double z = a.z - byX * a.x - byY * a.y + bias;
    const float zMost = std::max({a.z, b.z, c.z});
    fillAny<true>({{a.x, b.x, c.x},
                   {a.y, b.y, c.y},
                   {0, 0},
                   static_cast<float>(z + std::abs(z) * zBias_),
                   static_cast<float>(byX),
                   static_cast<float>(byY),
                   zMost + std::abs(zMost) * zBias_,
                   id});
  }

  /// Whether `drawSquares` takes squares of this side, in subpixels.
  bool takesSquares(int side) const {
    return side <= tinyExtent && pass_.output != Output::Fragments;
  }

  /// Squares that face the eye. They cover the same samples as two triangles each would.
  HWY_NOINLINE void drawSquares(const Whole& x, const Whole& y, int half, const Real& z,
                                const Whole& ids, const Mask& chosen) {
    const Triangles all{{x, x, x}, {y, y, y}, x - half, y - half, x + half, y + half,
                        z,         0.0F,      0.0F,     z,        ids};
    drawTiny(all, {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}, chosen);
  }

  /// Hands over the fragments so far. Those that follow belong to `draw`.
  void flushFragments(std::uint32_t draw) {
    if (fragments_.count > 0 && !ended) ended = !pass_.consume(fragments_);
    fragments_.count = 0;
    fragments_.draw = draw;
  }

  /// The corners of the box around the pass's samples.
  SamplePoint firstSample{subpixels};
  SamplePoint lastSample{0};
  bool ended = false;

 private:
  /// Below this, in subpixels, triangles are drawn side by side in the lanes.
  static constexpr int tinyExtent = 4 * subpixels;
  /// From this, their setup needs more than 32 bits or a float.
  static constexpr int largeExtent = 32 * subpixels;

  /// Makes the triangles clockwise and finds their planes. Returns those that are drawn.
  HWY_INLINE Mask orient(Triangles& all, const Real (&z)[3], Whole sides) const {
    const Whole x1 = all.x[1] - all.x[0];
    const Whole y1 = all.y[1] - all.y[0];
    const Whole x2 = all.x[2] - all.x[0];
    const Whole y2 = all.y[2] - all.y[0];
    const Whole area = x1 * y2 - x2 * y1;
    const Real inverse = 1.0F / Real(area);
    all.zByX = ((z[1] - z[0]) * Real(y2) - (z[2] - z[0]) * Real(y1)) * inverse;
    all.zByY = ((z[2] - z[0]) * Real(x1) - (z[1] - z[0]) * Real(x2)) * inverse;
    all.z = z[0];
    all.zMost = max(max(z[0], z[1]), z[2]);
    if (slopeBias_ != 0) {
      all.z = all.z + max(abs(all.zByX), abs(all.zByY)) * slopeBias_ + abs(all.z) * zBias_;
      all.zMost = all.zMost + abs(all.zMost) * zBias_;
    }

    const Mask reversed = area < 0;
    for (Whole* axis : {all.x, all.y}) {
      const Whole second = axis[1];
      axis[1] = choose(reversed, axis[2], second);
      axis[2] = choose(reversed, second, axis[2]);
    }
    return area != 0 && (sides & choose(reversed, CounterClockwise, Clockwise)) != 0;
  }

  HWY_NOINLINE void drawLarge(unsigned bits, const ScreenVertex* vertices,
                              const Whole (&corners)[3], const Whole& sides, const Whole& ids) {
    using Each = Spilled<std::int32_t>;
    const Each each[5] = {Each(corners[0]), Each(corners[1]), Each(corners[2]), Each(sides),
                          Each(ids)};
    for (; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      draw(vertices[each[0][lane]], vertices[each[1][lane]], vertices[each[2][lane]], each[3][lane],
           each[4][lane]);
    }
  }

  HWY_INLINE void drawSmall(const Triangles& all, unsigned bits) {
    using Each = Spilled<std::int32_t>;
    const Each x[3] = {Each(all.x[0]), Each(all.x[1]), Each(all.x[2])};
    const Each y[3] = {Each(all.y[0]), Each(all.y[1]), Each(all.y[2])};
    const Each ids(all.id);
    const Spilled<float> z(all.z);
    const Spilled<float> zByX(all.zByX);
    const Spilled<float> zByY(all.zByY);
    const Spilled<float> zMost(all.zMost);
    for (; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      fillAny<false>({{x[0][lane], x[1][lane], x[2][lane]},
                      {y[0][lane], y[1][lane], y[2][lane]},
                      {x[0][lane], y[0][lane]},
                      z[lane],
                      zByX[lane],
                      zByY[lane],
                      zMost[lane],
                      ids[lane]});
    }
  }

  // Tiny triangles. Each lane steps through its own few samples, and lists those that it covers.

  struct Hits {
    static constexpr int capacity = 17 * lanes;
    static constexpr int laneShift = 16;

    HWY_ALIGN std::int32_t places[capacity];  // The pixel, and the lane above it.
    HWY_ALIGN float z[capacity];
  };

  /// Each is `a · (x − its corner's) + b · (y − its corner's) + bias`.
  struct Edges {
    Whole a[3];
    Whole b[3];
    Whole bias[3];
  };

  static HWY_INLINE Edges edgesOf(const Triangles& all) {
    Edges edges;
    for (int edge = 0; edge < 3; ++edge) {
      const Whole a = edges.a[edge] = all.y[edge] - all.y[(edge + 1) % 3];
      const Whole b = edges.b[edge] = all.x[(edge + 1) % 3] - all.x[edge];
      edges.bias[edge] = choose(a > 0 || (a == 0 && b < 0), 0, -1);
    }
    return edges;
  }

  HWY_INLINE void drawTiny(const Triangles& all, const Edges& edges, Mask tiny) {
    const Spilled<std::int32_t> ids(all.id);
    for (int sample = 0; sample < planes_; ++sample) {
      Hits hits;
      const int count = findHits(all, edges, tiny, pass_.samples[sample], hits);
      const int plane = pass_.firstPlane + sample;
      if (pass_.output == Output::Depth) {
        for (int hit = 0; hit < count; ++hit) {
          float& nearest = tile_.z[plane][hits.places[hit] & 0xFFFF];
          nearest = std::max(nearest, hits.z[hit]);
        }
        continue;
      }
      for (int hit = 0; hit < count; ++hit) {
        const std::int32_t place = hits.places[hit];
        tile_.offer(plane, place & 0xFFFF, hits.z[hit], ids[place >> Hits::laneShift]);
      }
    }
  }

  HWY_INLINE int findHits(const Triangles& all, const Edges& sides, Mask tiny, SamplePoint point,
                          Hits& hits) const {
    const auto& [a, b, bias] = sides;
    const Rect& scissor = pass_.scissor;
    const Whole left = most(columnFrom(all.left, point.x), scissor.left);
    const Whole right = least(columnFrom(all.right, point.x), scissor.right);
    const Whole bottom = least(rowFrom(all.bottom, point.y), scissor.bottom);
    Whole row = most(rowFrom(all.top, point.y), scissor.top);
    Mask inRow = tiny && left < right && row < bottom;
    if (!anyLane(inRow)) return 0;

    const Whole x = (left << subpixelBits) + point.x;
    const Whole y = (row << subpixelBits) + point.y;
    Whole rowEdges[3];
    for (int edge = 0; edge < 3; ++edge) {
      rowEdges[edge] = a[edge] * (x - all.x[edge]) + b[edge] * (y - all.y[edge]) + bias[edge];
    }
    const Whole lane = laneNumbers() << Hits::laneShift;
    int count = 0;
    for (Real down(y - all.y[0]); anyLane(inRow); down = down + subpixels) {
      const Real rowZ = all.z + all.zByY * down;
      const Whole rowPlace = rowPart(row) | lane;
      Whole edges[3] = {rowEdges[0], rowEdges[1], rowEdges[2]};
      Whole column = left;
      Real across(x - all.x[0]);
      Mask live = inRow;
      do {
        const Mask covered = live && (edges[0] | edges[1] | edges[2]) >= 0;
        pack(rowPlace | columnPart(column), covered, hits.places + count);
        pack(min(rowZ + all.zByX * across, all.zMost), covered, hits.z + count);
        count += countOf(covered);
        for (int edge = 0; edge < 3; ++edge) edges[edge] = edges[edge] + (a[edge] << subpixelBits);
        across = across + subpixels;
        column = column + 1;
        live = live && column < right;
      } while (anyLane(live));
      for (int edge = 0; edge < 3; ++edge) {
        rowEdges[edge] = rowEdges[edge] + (b[edge] << subpixelBits);
      }
      row = row + 1;
      inRow = inRow && row < bottom;
    }
    return count;
  }

  // Other triangles, a stamp at a time. Samples lie on sixteenths of a pixel, so edge functions
  // are kept in those steps, which changes no sign and spares four bits.

  struct Edge {
    std::int64_t value;  // At the tile's corner.
    std::int32_t byX;
    std::int32_t byY;
  };

  static HWY_INLINE Edge edgeOf(const Triangle& triangle, int from) {
    const int to = (from + 1) % 3;
    const std::int32_t a = triangle.y[from] - triangle.y[to];
    const std::int32_t b = triangle.x[to] - triangle.x[from];
    const int bias = (a > 0) | ((a == 0) & (b < 0)) ? 0 : -1;
    return {(bias - std::int64_t{a} * triangle.x[from] - std::int64_t{b} * triangle.y[from]) >> 4,
            a, b};
  }

  /// Narrows a row of stamps to the columns that may lie inside an edge.
  static HWY_INLINE void narrow(const Edge& edge, double inverse, int y, int& left, int& right) {
    const int deepest = 16 * (y + (edge.byY > 0 ? stampHeight : 0));
    const auto reach = static_cast<double>(edge.value + std::int64_t{edge.byY} * deepest);
    const int crossing = static_cast<int>(std::clamp(-reach * inverse, -4.0, tileWidth + 4.0));
    if (edge.byX > 0) left = std::max(left, crossing);
    if (edge.byX < 0) right = std::min(right, crossing + 1);
    if (edge.byX == 0 && reach < 0) right = 0;
  }

  template <bool Large>
  HWY_INLINE void fillAny(const Triangle& triangle) {
    if (pass_.output == Output::Fragments) return fill<Large, Output::Fragments, false>(triangle);
    if (pass_.output == Output::Depth) return fill<Large, Output::Depth, false>(triangle);
    if (planes_ > 1) return fill<Large, Output::DepthAndIds, false>(triangle);
    fill<Large, Output::DepthAndIds, true>(triangle);
  }

  template <bool Large, Output Writes, bool Single>
  HWY_NOINLINE void fill(const Triangle& triangle) {
    const auto [x0, x1, x2] = triangle.x;
    const auto [y0, y1, y2] = triangle.y;
    const Rect& scissor = pass_.scissor;
    const Rect box{
        std::max(columnFrom(std::min(std::min(x0, x1), x2), lastSample.x), scissor.left),
        std::max(rowFrom(std::min(std::min(y0, y1), y2), lastSample.y), scissor.top),
        std::min(columnFrom(std::max(std::max(x0, x1), x2), firstSample.x), scissor.right),
        std::min(rowFrom(std::max(std::max(y0, y1), y2), firstSample.y), scissor.bottom)};
    if (box.empty()) return;

    const Edge edges[3] = {edgeOf(triangle, 0), edgeOf(triangle, 1), edgeOf(triangle, 2)};
    Stamp stamp;
    double inverses[3] = {};
    for (int index = 0; index < 3; ++index) {
      const Edge& edge = edges[index];
      stamp.steps[index] = (stampX() << 4) * edge.byX + (stampY() << 4) * edge.byY;
      for (int sample = 0; sample < (Single ? 1 : planes_); ++sample) {
        const SamplePoint point = pass_.samples[sample] >> 4;
        stamp.sampleSteps[sample][index] = edge.byX * point.x + edge.byY * point.y;
      }
      stamp.mostSteps[index] = 15 * (std::max(edge.byX, 0) + std::max(edge.byY, 0));
      if (Large && edge.byX != 0) inverses[index] = 1 / (16.0 * edge.byX);
    }
    for (int y = box.top & -stampHeight; y < box.bottom; y += stampHeight) {
      int left = box.left;
      int right = box.right;
      for (int index = 0; Large && index < 3; ++index) {
        narrow(edges[index], inverses[index], y, left, right);
      }
      stamp.down = Real((stampY() << subpixelBits) + (y * subpixels - triangle.from.y));
      for (int x = left & -stampWidth; x < right; x += stampWidth) {
        for (int index = 0; index < 3; ++index) {
          const Edge& edge = edges[index];
          std::int64_t value =
              edge.value + (std::int64_t{edge.byX} * x + std::int64_t{edge.byY} * y) * 16;
          if (Large) value = std::clamp<std::int64_t>(value, -(1 << 30), (1 << 30) - 1);
          stamp.edges[index] = stamp.steps[index] + static_cast<std::int32_t>(value);
        }
        if (!Single && planes_ > 1 && missesStamp(stamp)) continue;
        stamp.across = Real((stampX() << subpixelBits) + (x * subpixels - triangle.from.x));
        cover<Writes, Single>(triangle, stamp, cpu::rowPart(y) + cpu::columnPart(x));
      }
    }
  }

  /// At the top left corners of a stamp's pixels.
  struct Stamp {
    Whole steps[3];
    Whole edges[3];
    Real across, down;
    std::int32_t sampleSteps[Tile::maxPlanes][3];
    std::int32_t mostSteps[3];  // To any sample.
  };

  static HWY_INLINE bool missesStamp(const Stamp& stamp) {
    const auto& [first, second, third] = stamp.edges;
    const std::int32_t* steps = stamp.mostSteps;
    return allLanes(((first + steps[0]) | (second + steps[1]) | (third + steps[2])) < 0);
  }

  template <Output Writes, bool Single>
  HWY_INLINE void cover(const Triangle& triangle, const Stamp& stamp, int pixel) {
    Real passed[Writes == Output::Fragments ? Tile::maxPlanes : 1];
    Mask any = Whole(0) != 0;
    for (int sample = 0; sample < (Single ? 1 : planes_); ++sample) {
      const std::int32_t* steps = stamp.sampleSteps[sample];
      const Mask covered = ((stamp.edges[0] + steps[0]) | (stamp.edges[1] + steps[1]) |
                            (stamp.edges[2] + steps[2])) >= 0;
      const Vec2f point(pass_.samples[sample]);
      const Real z = min((triangle.z + triangle.zByY * (stamp.down + point.y)) +
                             triangle.zByX * (stamp.across + point.x),
                         triangle.zMost);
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
        store(choose(wins, triangle.id, load(ids)), ids);
        const Mask ties = covered && z == nearest;
        if (HWY_UNLIKELY(anyLane(ties))) settleTies(laneBits(ties), ids, triangle.id);
      }
    }
    if constexpr (Writes == Output::Fragments) {
      if (anyLane(any)) addFragments(pixel, triangle.id, any, passed);
    }
  }

  HWY_NOINLINE void settleTies(unsigned bits, std::int32_t* ids, std::int32_t id) const {
    for (; bits != 0; bits &= bits - 1) tile_.settleTie(ids[std::countr_zero(bits)], id);
  }

  HWY_INLINE void addFragments(int pixel, std::int32_t id, Mask chosen, const Real* z) {
    const int first = fragments_.count;
    pack(laneNumbers() + pixel, chosen, &fragments_.pixels[first]);
    store(Whole(id), &fragments_.ids[first]);
    for (int sample = 0; sample < planes_; ++sample) {
      pack(z[sample], chosen, &fragments_.z[sample][first]);
    }
    fragments_.count += countOf(chosen);
    if (fragments_.count > Fragments::batch - lanes) flushFragments(fragments_.draw);
  }

  Tile& tile_;
  const RasterPass& pass_;
  int planes_;
  float slopeBias_;
  float zBias_;  // With a bias forwards, what lies in a surface must win at any slope.
  Fragments fragments_;
};

}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
