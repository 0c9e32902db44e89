// What the kernels of rays share. Highway includes this once for each instruction set.

#if defined(COPPICE_SENSORS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_SENSORS_LANES_INL
#undef COPPICE_SENSORS_LANES_INL
#else
#define COPPICE_SENSORS_LANES_INL
#endif

#include <array>
#include <bit>

#include <hwy/highway.h>

#include "sensors/trace/ray_packet.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::HWY_NAMESPACE::rays {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, 8> floats;
inline constexpr hn::CappedTag<std::uint32_t, 8> words;
inline constexpr hn::CappedTag<double, 4> doubles;
inline constexpr hn::Rebind<float, decltype(doubles)> narrowed;
using Floats = hn::Vec<decltype(floats)>;
using Doubles = hn::Vec<decltype(doubles)>;

template <class Tag>
HWY_INLINE Lanes lanesOfMask(Tag tag, hn::Mask<Tag> mask, std::size_t first = 0) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return Lanes{bytes[0]} << first;
}

template <class Tag>
HWY_INLINE hn::Mask<Tag> maskOfLanes(Tag tag, Lanes lanes, std::size_t first) {
  const std::array<std::uint8_t, 8> bytes{
      static_cast<std::uint8_t>(lanes >> first & ((1U << hn::Lanes(tag)) - 1))};
  return hn::LoadMaskBits(tag, bytes.data());
}

/// The first lane of the vector that holds the first of `rays`. Its lanes are taken out of those.
template <class Tag>
HWY_INLINE std::size_t takeVector(Tag tag, Lanes& rays) {
  const std::size_t first = std::countr_zero(rays) / hn::Lanes(tag) * hn::Lanes(tag);
  rays &= ~(((Lanes{1} << hn::Lanes(tag)) - 1) << first);
  return first;
}

template <class Vector>
HWY_INLINE Vector within(Vector values, hn::TFromV<Vector> limit) {
  const hn::DFromV<Vector> tag;
  return hn::Min(hn::Max(values, hn::Set(tag, -limit)), hn::Set(tag, limit));
}

HWY_INLINE void storeAsFloats(Doubles values, float* first) {
  hn::StoreU(hn::DemoteTo(narrowed, values), narrowed, first);
}

/// Writes `value` in the chosen lanes of one vector.
template <class Tag>
HWY_INLINE void storeInLanes(Tag tag, hn::Vec<Tag> value, Lanes lanes, std::size_t first,
                             RayPacket::Column<hn::TFromD<Tag>>& column) {
  hn::Store(hn::IfThenElse(maskOfLanes(tag, lanes, first), value, hn::Load(tag, &column[first])),
            tag, &column[first]);
}

/// One point or direction in each lane.
struct Triples {
  static HWY_INLINE Triples load(const RayPacket::Columns<double>& columns, std::size_t first) {
    return {hn::Load(doubles, &columns[0][first]), hn::Load(doubles, &columns[1][first]),
            hn::Load(doubles, &columns[2][first])};
  }

  HWY_INLINE Triples less(const Vec3& point) const {
    return {x - hn::Set(doubles, point.x), y - hn::Set(doubles, point.y),
            z - hn::Set(doubles, point.z)};
  }
  HWY_INLINE Triples along(const Triples& direction, Doubles distance) const {
    return {hn::MulAdd(direction.x, distance, x), hn::MulAdd(direction.y, distance, y),
            hn::MulAdd(direction.z, distance, z)};
  }
  HWY_INLINE Doubles dot(const Triples& other) const {
    return hn::MulAdd(z, other.z, hn::MulAdd(y, other.y, x * other.x));
  }
  HWY_INLINE Doubles dot(double a, double b, double c) const {
    return dot({hn::Set(doubles, a), hn::Set(doubles, b), hn::Set(doubles, c)});
  }
  /// One coordinate of the matrix times this.
  HWY_INLINE Doubles rowOf(const Mat3& matrix, int row) const {
    return dot(matrix[0][row], matrix[1][row], matrix[2][row]);
  }

  Doubles x, y, z;
};

}  // namespace coppice::detail::HWY_NAMESPACE::rays
HWY_AFTER_NAMESPACE();

#endif
