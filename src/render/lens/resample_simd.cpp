// Colour goes through a cubic filter (Mitchell and Netravali, "Reconstruction Filters in Computer
// Graphics", 1988). It is the sharp Catmull-Rom where samples are as large as pixels, and turns
// into the wide B-spline where they are smaller. All those between keep a shape's centroid.

#include <algorithm>
#include <cstring>

#include "core/math/reproducible_targets.h"
#include "core/memory/prefetch.h"
#include "render/lens/resample.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/lens/resample_simd.cpp"
#include <hwy/foreach_target.h>
#include "render/shading/memory_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::HWY_NAMESPACE {
namespace {

// Light is taken as v² + k v⁴ for a byte v. That is within half a percent of white of sRGB's curve,
// and has an exact inverse, so a flat colour stays as it is.
constexpr float quartic = 0.17F / 0.83F / (255 * 255);

HWY_INLINE Real fused(Real a, Real b, Real added) {
  return Real(hn::MulAdd(a.raw, b.raw, added.raw));
}

HWY_INLINE Real byteAt(Int word, int place) { return Real(word >> 8 * place & 255); }

HWY_INLINE Real lightOfByte(Real byte) {
  const Real square = byte * byte;
  return square * fused(square, quartic, 1.0F);
}

HWY_INLINE Int byteOfLight(Real light) {
  const Real square = (sqrt(fused(max(light, 0.0F), 4 * quartic, 1.0F)) - 1.0F) * (0.5F / quartic);
  return roundToInt(min(sqrt(square), 255.0F));
}

template <bool Greatest>
HWY_INLINE Int extremeBytes(Int a, Int b) {
#if HWY_TARGET == HWY_SCALAR
  Int result = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const Int first = a >> shift & 255;
    const Int second = b >> shift & 255;
    result = result | (Greatest ? maxInt(first, second) : minInt(first, second)) << shift;
  }
  return result;
#else
  const hn::Repartition<std::uint8_t, IntTag> bytes;
  const auto first = hn::BitCast(bytes, a.raw);
  const auto second = hn::BitCast(bytes, b.raw);
  return Int(hn::BitCast(IntTag(), Greatest ? hn::Max(first, second) : hn::Min(first, second)));
#endif
}

struct CubicWeights {
  /// From a word of `ColorTable::filters`.
  HWY_INLINE CubicWeights(Int filter, int axis) {
    const Real past = byteAt(filter, axis) * (1.0F / 256);
    const Real rest = 1.0F - past;
    const Real wide = byteAt(filter, axis + 2) * (1.0F / (6 * 255));
    // Catmull-Rom's first weight is −rest² past / 2, and the B-spline's is rest³ / 6.
    const Real before = rest * rest * fused(wide, fused(past, 2.0F, 1.0F), past * -0.5F);
    const Real after = past * past * fused(wide, fused(rest, 2.0F, 1.0F), rest * -0.5F);
    // The inner two make the weights add up to 1, and centre them on the pixel.
    const Real third = past + before - 2.0F * after;
    each = {before, 1.0F - before - third - after, third, after};
  }

  std::array<Real, 4> each;
};

template <bool Opaque>
HWY_INLINE Int filteredTexels(const Int (&texels)[4][4], Int filter) {
  const CubicWeights across(filter, 0);
  const CubicWeights down(filter, 1);
  Real sums[4] = {0.0F, 0.0F, 0.0F, 0.0F};
  for (int y = 0; y < 4; ++y) {
#pragma GCC unroll 4
    for (int x = 0; x < 4; ++x) {
      const Int texel = texels[y][x];
      Real weight = across.each[x] * down.each[y];
      if constexpr (!Opaque) {
        weight = weight * byteAt(texel, 3);
        sums[3] = sums[3] + weight;
      }
      sums[0] = fused(lightOfByte(byteAt(texel, 0)), weight, sums[0]);
      sums[1] = fused(lightOfByte(byteAt(texel, 1)), weight, sums[1]);
      sums[2] = fused(lightOfByte(byteAt(texel, 2)), weight, sums[2]);
    }
  }
  const Real scale = Opaque ? Real(1.0F) : 1.0F / max(sums[3], 0.5F);
  const Int rgb = byteOfLight(sums[0] * scale) | byteOfLight(sums[1] * scale) << 8 |
                  byteOfLight(sums[2] * scale) << 16;
  if constexpr (Opaque) return rgb | Int(255) << 24;
  const Int alpha = roundToInt(clamp(sums[3], 0.0F, 255.0F));
  return selectInt(alpha == 0, texels[1][1] & 0xFFFFFF, rgb | alpha << 24);
}

/// The last vector of a picture may be cut short.
HWY_INLINE void storeWords(Int words, std::size_t room, void* to) {
  const Spilled<std::int32_t> each(words);
  if (room >= lanes) {
    std::memcpy(to, each.values, sizeof each.values);
  } else {
    std::memcpy(to, each.values, 4 * room);
  }
}

/// Whether two steps can be those of one surface. They may differ by `share` of the smaller.
HWY_INLINE Mask stepsAgree(Real first, Real second, float share) {
  return abs(first - second) < share * min(abs(first), abs(second)) + 1e-5F;
}

/// The change in 1 / depth from a sample to a ray `offset` samples along one axis, as a share of
/// its value. `depthAt` gives the samples from −2 to 2. A lone step may be an edge, however small
/// it is, so there is no change unless the sample is one of three that lie in a line.
template <class DepthAt>
HWY_INLINE Real nearnessChange(Real own, Real offset, const DepthAt& depthAt) {
  const Real before = own / depthAt(-1);
  const Real after = own / depthAt(1);
  const Real fromBefore = 1.0F - before;
  const Real toAfter = after - 1.0F;
  Mask inLine = stepsAgree(fromBefore, toAfter, 0.25F);
  if (anyLane(!inLine && own > 0.0F)) {
    inLine = inLine || stepsAgree(before - own / depthAt(-2), fromBefore, 1) ||
             stepsAgree(own / depthAt(2) - after, toAfter, 1);
  }
  // The step on the ray's side does not overshoot a ridge. If it is far the larger, it is an edge.
  const Real towards = select(offset < 0.0F, fromBefore, toAfter);
  const Real away = select(offset < 0.0F, toAfter, fromBefore);
  return select(inLine, select(abs(towards) < 2.0F * abs(away), towards, away) * offset, 0.0F);
}

}  // namespace

HWY_FLATTEN void filterColors(const ColorTable& table, const std::uint8_t* sources,
                              std::uint32_t empty, std::size_t begin, std::size_t end,
                              std::uint8_t* color) {
  const std::size_t stride = std::size_t{4} * table.width;
  for (std::size_t pixel = begin; pixel < end; pixel += lanes) {
    if (pixel + prefetchDistance < end) {
      prefetch(sources + 3 * stride +
               std::size_t{4} * std::max(table.corners[pixel + prefetchDistance], 0));
    }
    const Int corner = load(&table.corners[pixel]);
    const Spilled<std::int32_t> corners(maxInt(corner, 0));
    Int texels[4][4];
    Int least = -1;
    Int greatest = 0;
    for (int y = 0; y < 4; ++y) {
      const Real4 row = gatherQuads<4>(sources + y * stride, corners.values);
      const auto take = [&](int x, Real bits) HWY_ATTR {
        texels[y][x] = bitsOf(bits);
        least = extremeBytes<false>(least, texels[y][x]);
        greatest = extremeBytes<true>(greatest, texels[y][x]);
      };
      take(0, row.rgb.x);
      take(1, row.rgb.y);
      take(2, row.rgb.z);
      take(3, row.a);
    }
    Int result = least;
    if (!allLanes(least == greatest)) {
      const Int filter = load(&table.filters[pixel]);
      result = allLanes((least >> 24) == -1) ? filteredTexels<true>(texels, filter)
                                             : filteredTexels<false>(texels, filter);
      // Without this, the filter's negative lobes would leave halos along edges.
      result = extremeBytes<false>(extremeBytes<true>(result, least), greatest);
    }
    storeWords(selectInt(corner < 0, static_cast<std::int32_t>(empty), result), end - pixel,
               color + 4 * pixel);
  }
}

// Over a plane, 1 / depth is linear in a rectilinear picture.
HWY_FLATTEN void correctDepths(const DataTable& table, const float* sources, std::size_t begin,
                               std::size_t end, float* depth) {
  const int toCenter = 2 * table.width + 2;  // From the corner of the 5 × 5 samples around it.
  for (std::size_t pixel = begin; pixel < end; pixel += lanes) {
    for (int lane = 0; lane < lanes && pixel + prefetchDistance < end; lane += 4) {
      const float* ahead = sources + std::max(table.nearest[pixel + prefetchDistance + lane], 0);
      prefetch(ahead);
      prefetch(ahead + table.width);
    }
    const Spilled<std::int32_t> corners(maxInt(load(&table.nearest[pixel]) - toCenter, 0));
    const auto rowAt = [&](int x, int y) HWY_ATTR {
      return gatherQuads<4>(sources + toCenter + std::ptrdiff_t{y} * table.width + x,
                            corners.values);
    };
    const Real4 row = rowAt(-1, 0);
    const Real own = row.rgb.y;
    Real result = 0.0F;
    if (anyLane(own > 0.0F)) {
      const auto across = [&](int x) HWY_ATTR {
        if (x < 0) return x == -1 ? row.rgb.x : rowAt(x, 0).rgb.x;
        return x == 1 ? row.rgb.z : row.a;
      };
      const auto down = [&](int y) HWY_ATTR { return rowAt(0, y).rgb.x; };
      const Int offsets = load(&table.offsets[pixel]);
      const Real change = nearnessChange(own, Real(offsets << 16 >> 16), across) +
                          nearnessChange(own, Real(offsets >> 16), down);
      // Next to the horizon, the ray may pass over a plane that its sample still meets.
      result = own * load(&table.scales[pixel]) / max(1.0F + change * DataTable::offsetUnit, 0.25F);
    }
    storeWords(bitsOf(result), end - pixel, depth + pixel);
  }
}

}  // namespace coppice::detail::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail::render {

HWY_EXPORT(filterColors);
HWY_EXPORT(correctDepths);

void filterColors(const ColorTable& table, const std::uint8_t* sources, std::uint32_t empty,
                  std::size_t begin, std::size_t end, std::uint8_t* color) {
  HWY_DYNAMIC_DISPATCH(filterColors)(table, sources, empty, begin, end, color);
}

void correctDepths(const DataTable& table, const float* sources, std::size_t begin, std::size_t end,
                   float* depth) {
  HWY_DYNAMIC_DISPATCH(correctDepths)(table, sources, begin, end, depth);
}

}  // namespace coppice::detail::render
#endif
