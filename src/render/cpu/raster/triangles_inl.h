// From triangles on the screen to the samples that they cover, by edge functions in fixed point
// (Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988). The fill rule is bottom-left: a
// sample on an edge belongs to the triangle to its right or above it, and other edges are biased by
// −1. The sums are exact, so neighbours leave no crack and share no sample.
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

#include "render/cpu/raster/clipping.h"
#include "render/cpu/raster/stamp_filler_inl.h"
#include "render/cpu/raster/tiny_triangles_inl.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {

/// The windings that are drawn, as they look on the screen.
enum Sides : std::uint8_t { Clockwise = 1, CounterClockwise = 2, BothSides = 3 };

class TriangleRasterizer {
 public:
  TriangleRasterizer(Tile& tile, const RasterPass& pass)
      : filler(tile, pass),
        tile_(tile),
        pass_(pass),
        slopeBias_(pass.slopeBias * subpixels),
        zBias_(pass.slopeBias > 0 ? 1e-6F : 0) {}

  /// One triangle for each lane that has any `sides`.
  HWY_NOINLINE void draw(const ScreenVertex* vertices, const Int (&corners)[3], const Int& sides,
                         const Int& ids) {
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
    all.left = minInt(minInt(all.x[0], all.x[1]), all.x[2]);
    all.top = minInt(minInt(all.y[0], all.y[1]), all.y[2]);
    all.right = maxInt(maxInt(all.x[0], all.x[1]), all.x[2]);
    all.bottom = maxInt(maxInt(all.y[0], all.y[1]), all.y[2]);
    const Int extent = maxInt(all.right - all.left, all.bottom - all.top);

    const Mask large = extent >= largeExtent;
    if (const unsigned bits = laneBits(large && sides != 0); bits != 0) {
      drawLarge(bits, vertices, corners, sides, ids);
    }
    const Mask kept = !large && orient(all, z, sides);
    const Mask tiny = kept && !filler.mayBeInNearSphere(all.zMax) &&
                      extent < (pass_.output == Output::Fragments ? 0 : tinyExtent);
    if (anyLane(tiny)) drawTiny(tile_, pass_, all, edgesOf(all), tiny);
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
    const double dx = (toB * (c.y - a.y) - toC * (b.y - a.y)) * inverse;
    const double dy = (toC * (b.x - a.x) - toB * (c.x - a.x)) * inverse;
    const double bias = slopeBias_ * std::max(std::abs(dx), std::abs(dy));
    // From the tile's corner, since a corner far outside may have a z of quite another size.
    const double z = a.z - dx * a.x - dy * a.y + bias;
    const float zMax = std::max({a.z, b.z, c.z});
    filler.fill<true>({{a.x, b.x, c.x},
                       {a.y, b.y, c.y},
                       {0, 0},
                       static_cast<float>(z + std::abs(z) * zBias_),
                       static_cast<float>(dx),
                       static_cast<float>(dy),
                       zMax + std::abs(zMax) * zBias_,
                       id});
  }

  /// Whether `drawSquares` takes squares of this side, in subpixels.
  bool takesSquares(int side) const {
    return side <= tinyExtent && pass_.output != Output::Fragments;
  }

  /// Squares that face the eye. They cover the same samples as two triangles each would.
  HWY_NOINLINE void drawSquares(const Int& x, const Int& y, int half, const Real& z, const Int& ids,
                                const Mask& chosen) {
    const Triangles all{{x, x, x}, {y, y, y}, x - half, y - half, x + half, y + half,
                        z,         0.0F,      0.0F,     z,        ids};
    drawTiny(tile_, pass_, all, {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}, chosen);
  }

  StampFiller filler;

 private:
  /// From this extent, in subpixels, a triangle's setup needs more than 32 bits or a float.
  static constexpr int largeExtent = 32 * subpixels;

  /// Makes the triangles clockwise and finds their planes. Returns those that are drawn.
  HWY_INLINE Mask orient(Triangles& all, const Real (&z)[3], Int sides) const {
    const Int x1 = all.x[1] - all.x[0];
    const Int y1 = all.y[1] - all.y[0];
    const Int x2 = all.x[2] - all.x[0];
    const Int y2 = all.y[2] - all.y[0];
    const Int area = x1 * y2 - x2 * y1;
    const Real inverse = 1.0F / Real(area);
    all.dzdx = ((z[1] - z[0]) * Real(y2) - (z[2] - z[0]) * Real(y1)) * inverse;
    all.dzdy = ((z[2] - z[0]) * Real(x1) - (z[1] - z[0]) * Real(x2)) * inverse;
    all.z = z[0];
    all.zMax = max(max(z[0], z[1]), z[2]);
    if (slopeBias_ != 0) {
      all.z = all.z + max(abs(all.dzdx), abs(all.dzdy)) * slopeBias_ + abs(all.z) * zBias_;
      all.zMax = all.zMax + abs(all.zMax) * zBias_;
    }

    const Mask reversed = area < 0;
    for (Int* axis : {all.x, all.y}) {
      const Int second = axis[1];
      axis[1] = selectInt(reversed, axis[2], second);
      axis[2] = selectInt(reversed, second, axis[2]);
    }
    return area != 0 && (sides & selectInt(reversed, CounterClockwise, Clockwise)) != 0;
  }

  HWY_NOINLINE void drawLarge(unsigned bits, const ScreenVertex* vertices, const Int (&corners)[3],
                              const Int& sides, const Int& ids) {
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
    const Spilled<float> dzdx(all.dzdx);
    const Spilled<float> dzdy(all.dzdy);
    const Spilled<float> zMax(all.zMax);
    for (; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      filler.fill<false>({{x[0][lane], x[1][lane], x[2][lane]},
                          {y[0][lane], y[1][lane], y[2][lane]},
                          {x[0][lane], y[0][lane]},
                          z[lane],
                          dzdx[lane],
                          dzdy[lane],
                          zMax[lane],
                          ids[lane]});
    }
  }

  Tile& tile_;
  const RasterPass& pass_;
  float slopeBias_;
  float zBias_;  // With a bias forwards, what lies in a surface must win at any slope.
};

}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
