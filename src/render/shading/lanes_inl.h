// The types of render/shading as vectors of pixels, with GLSL's operators and functions. Highway
// includes this once for each instruction set.
//
// Nothing here fuses a multiplication or approximates a division. So every target gives the same
// bits, unless the compiler is allowed to fuse.

#if defined(COPPICE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_LANES_INL
#undef COPPICE_LANES_INL
#else
#define COPPICE_LANES_INL
#endif

#include <array>
#include <cstdint>
#include <numbers>

#include <hwy/highway.h>

#include "coppice/core/math.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using RealTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<RealTag>;

constexpr int lanes = static_cast<int>(hn::MaxLanes(RealTag()));

using glm::mat4;
using glm::vec3;

struct Mask {
  hn::Mask<RealTag> raw;
};

struct Int {
  Int() = default;
  HWY_INLINE Int(std::int32_t value) : raw(hn::Set(IntTag(), value)) {}
  HWY_INLINE explicit Int(hn::Vec<IntTag> vector) : raw(vector) {}

  hn::Vec<IntTag> raw;
};

struct Real {
  Real() = default;
  HWY_INLINE Real(float value) : raw(hn::Set(RealTag(), value)) {}
  HWY_INLINE explicit Real(hn::Vec<RealTag> vector) : raw(vector) {}
  HWY_INLINE explicit Real(Int whole) : raw(hn::ConvertTo(RealTag(), whole.raw)) {}

  hn::Vec<RealTag> raw;
};

struct Real2 {
  Real2() = default;
  HWY_INLINE Real2(Real first, Real second) : x(first), y(second) {}

  Real x, y;
};

struct Real3 {
  Real3() = default;
  HWY_INLINE Real3(Real first, Real second, Real third) : x(first), y(second), z(third) {}
  HWY_INLINE Real3(const vec3& vector) : x(vector.x), y(vector.y), z(vector.z) {}
  HWY_INLINE explicit Real3(Real all) : x(all), y(all), z(all) {}

  Real x, y, z;
};

struct Real4 {
  Real4() = default;
  HWY_INLINE Real4(const Real3& three, Real fourth) : rgb(three), a(fourth) {}

  Real3 rgb;
  Real a;
};

/// Screen-space derivatives: the changes to the next pixel to the right, and to the next above.
struct CpDerivatives2 {
  Real2 dx, dy;
};

struct CpDerivatives3 {
  Real3 dx, dy;
};

// Masks.

HWY_INLINE Mask operator&&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator||(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
HWY_INLINE bool anyLane(Mask mask) { return !hn::AllFalse(RealTag(), mask.raw); }
HWY_INLINE bool allLanes(Mask mask) { return hn::AllTrue(RealTag(), mask.raw); }
HWY_INLINE Mask maskOf(hn::Mask<IntTag> mask) { return {hn::RebindMask(RealTag(), mask)}; }

// Integers.

HWY_INLINE Int operator+(Int a, Int b) { return Int(hn::Add(a.raw, b.raw)); }
HWY_INLINE Int operator-(Int a, Int b) { return Int(hn::Sub(a.raw, b.raw)); }
HWY_INLINE Int operator*(Int a, Int b) { return Int(hn::Mul(a.raw, b.raw)); }
HWY_INLINE Int operator&(Int a, Int b) { return Int(hn::And(a.raw, b.raw)); }
HWY_INLINE Int operator|(Int a, Int b) { return Int(hn::Or(a.raw, b.raw)); }
HWY_INLINE Int operator^(Int a, Int b) { return Int(hn::Xor(a.raw, b.raw)); }
HWY_INLINE Int operator<<(Int a, int bits) { return Int(hn::ShiftLeftSame(a.raw, bits)); }
HWY_INLINE Int operator>>(Int a, int bits) { return Int(hn::ShiftRightSame(a.raw, bits)); }
HWY_INLINE Mask operator==(Int a, Int b) { return maskOf(hn::Eq(a.raw, b.raw)); }
HWY_INLINE Mask operator!=(Int a, Int b) { return maskOf(hn::Ne(a.raw, b.raw)); }
HWY_INLINE Mask operator<(Int a, Int b) { return maskOf(hn::Lt(a.raw, b.raw)); }
HWY_INLINE Mask operator>(Int a, Int b) { return b < a; }
HWY_INLINE Mask operator<=(Int a, Int b) { return !(b < a); }
HWY_INLINE Mask operator>=(Int a, Int b) { return !(a < b); }

// These have names of their own, or a literal would fit both them and those of `Real`.
HWY_INLINE Int minInt(Int a, Int b) { return Int(hn::Min(a.raw, b.raw)); }
HWY_INLINE Int maxInt(Int a, Int b) { return Int(hn::Max(a.raw, b.raw)); }
HWY_INLINE Int selectInt(Mask mask, Int chosen, Int otherwise) {
  return Int(hn::IfThenElse(hn::RebindMask(IntTag(), mask.raw), chosen.raw, otherwise.raw));
}

HWY_INLINE Int bitsOf(Real a) { return Int(hn::BitCast(IntTag(), a.raw)); }
HWY_INLINE Real realOfBits(Int a) { return Real(hn::BitCast(RealTag(), a.raw)); }

// Reals.

HWY_INLINE Real operator+(Real a, Real b) { return Real(hn::Add(a.raw, b.raw)); }
HWY_INLINE Real operator-(Real a, Real b) { return Real(hn::Sub(a.raw, b.raw)); }
HWY_INLINE Real operator*(Real a, Real b) { return Real(hn::Mul(a.raw, b.raw)); }
HWY_INLINE Real operator/(Real a, Real b) { return Real(hn::Div(a.raw, b.raw)); }
HWY_INLINE Real operator-(Real a) { return Real(hn::Neg(a.raw)); }
HWY_INLINE Mask operator==(Real a, Real b) { return {hn::Eq(a.raw, b.raw)}; }
HWY_INLINE Mask operator<(Real a, Real b) { return {hn::Lt(a.raw, b.raw)}; }
HWY_INLINE Mask operator>(Real a, Real b) { return {hn::Gt(a.raw, b.raw)}; }
HWY_INLINE Mask operator<=(Real a, Real b) { return {hn::Le(a.raw, b.raw)}; }
HWY_INLINE Mask operator>=(Real a, Real b) { return {hn::Ge(a.raw, b.raw)}; }

HWY_INLINE Real select(Mask mask, Real chosen, Real otherwise) {
  return Real(hn::IfThenElse(mask.raw, chosen.raw, otherwise.raw));
}

// If either is not a number, these give `b`, as x86 does.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_INLINE Real min(Real a, Real b) { return Real(hn::Min(a.raw, b.raw)); }
HWY_INLINE Real max(Real a, Real b) { return Real(hn::Max(a.raw, b.raw)); }
#else
HWY_INLINE Real min(Real a, Real b) { return select(a < b, a, b); }
HWY_INLINE Real max(Real a, Real b) { return select(a > b, a, b); }
#endif

HWY_INLINE Real clamp(Real a, Real low, Real high) { return min(max(a, low), high); }
HWY_INLINE Real mix(Real a, Real b, Real fraction) { return a + (b - a) * fraction; }
HWY_INLINE Real abs(Real a) { return Real(hn::Abs(a.raw)); }
HWY_INLINE Real floor(Real a) { return Real(hn::Floor(a.raw)); }
HWY_INLINE Real sqrt(Real a) { return Real(hn::Sqrt(a.raw)); }
HWY_INLINE Real inversesqrt(Real a) { return 1.0F / sqrt(a); }

/// The nearest integer, for sizes up to 2²². Adding 1.5 · 2²³ leaves it in the low bits.
HWY_INLINE Int roundToInt(Real a) { return bitsOf(a + 12582912.0F) - 0x4B400000; }

/// For a positive number, to about seven digits.
HWY_INLINE Real log2(Real a) {
  const Int exponent = (bitsOf(a) - 0x3F3504F3) >> 23;  // The rest lies from √½ to √2.
  const Real rest = realOfBits(bitsOf(a) - (exponent << 23));
  const Real t = (rest - 1.0F) / (rest + 1.0F);  // The series of 2 atanh(t) / ln 2.
  const Real square = t * t;
  return Real(exponent) + t * (2.88539008F + square * (0.96175061F + square * 0.58948670F));
}

/// To about five digits. It gives no less than 2⁻¹⁰⁰, which keeps slow subnormal numbers out.
HWY_INLINE Real exp2(Real a) {
  a = clamp(a, -100.0F, 126.0F);
  const Int whole = roundToInt(a);
  const Real f = a - Real(whole);
  const Real power =  // NOLINTNEXTLINE(modernize-use-std-numbers): it is a fit, and not ln 2.
      1.0F + f * (0.69313673F + f * (0.24022349F + f * (0.05583834F + f * 0.00966637F)));
  return realOfBits(bitsOf(power) + (whole << 23));
}

HWY_INLINE Real pow(Real base, Real exponent) { return exp2(log2(base) * exponent); }
HWY_INLINE Real exp(Real a) { return exp2(a * std::numbers::log2e_v<float>); }

/// Within about 10⁻⁵, for angles of a few turns.
HWY_INLINE Real cos(Real angle) {
  const Real turns = angle * static_cast<float>(0.5 / pi);
  // The series of the sine, of the angle from the nearest zero.
  const Real x = (0.25F - abs(turns - floor(turns + 0.5F))) * static_cast<float>(2 * pi);
  const Real s = x * x;
  return x + x * s * (-1.0F / 6 + s * (1.0F / 120 + s * (-1.0F / 5040 + s * (1.0F / 362880))));
}

HWY_INLINE Real sin(Real angle) { return cos(angle - static_cast<float>(pi / 2)); }

/// The angle of (x, y), within about 10⁻⁶.
HWY_INLINE Real atan(Real y, Real x) {
  constexpr auto halfTurn = static_cast<float>(pi);
  const Real small = min(abs(x), abs(y));
  const Real large = max(max(abs(x), abs(y)), 1e-37F);
  // Taking an eighth of a turn from the steeper half leaves a short series.
  const Mask steep = small > large * 0.41421356F;
  const Real t = select(steep, small - large, small) / select(steep, small + large, large);
  const Real s = t * t;
  Real angle = t + t * s * (-0.33331941F + s * (0.19850117F - s * 0.11831129F));
  angle = select(steep, angle + halfTurn / 4, angle);
  angle = select(abs(y) > abs(x), halfTurn / 2 - angle, angle);
  angle = select(x < 0.0F, halfTurn - angle, angle);
  return select(y < 0.0F, -angle, angle);
}

// Vectors.

HWY_INLINE Real2 operator+(const Real2& a, const Real2& b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Real2 operator-(const Real2& a, const Real2& b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Real2 operator*(const Real2& a, Real b) { return {a.x * b, a.y * b}; }
HWY_INLINE Real dot(const Real2& a, const Real2& b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Real cross(const Real2& a, const Real2& b) { return a.x * b.y - a.y * b.x; }

#define COPPICE_BY_COMPONENT(op)                                                 \
  HWY_INLINE Real3 operator op(const Real3& a, const Real3& b) {                 \
    return {a.x op b.x, a.y op b.y, a.z op b.z};                                 \
  }                                                                              \
  HWY_INLINE Real3 operator op(const Real3& a, Real b) { return a op Real3(b); } \
  HWY_INLINE Real3 operator op(Real a, const Real3& b) { return Real3(a) op b; }
COPPICE_BY_COMPONENT(+)
COPPICE_BY_COMPONENT(-)
COPPICE_BY_COMPONENT(*)
COPPICE_BY_COMPONENT(/)
#undef COPPICE_BY_COMPONENT

HWY_INLINE Real3 operator-(const Real3& a) { return {-a.x, -a.y, -a.z}; }
HWY_INLINE Real3 min(const Real3& a, Real b) { return {min(a.x, b), min(a.y, b), min(a.z, b)}; }
HWY_INLINE Real3 max(const Real3& a, Real b) { return {max(a.x, b), max(a.y, b), max(a.z, b)}; }
HWY_INLINE Real3 abs(const Real3& a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
HWY_INLINE Real3 sqrt(const Real3& a) { return {sqrt(a.x), sqrt(a.y), sqrt(a.z)}; }
HWY_INLINE Real3 clamp(const Real3& a, Real low, Real high) { return min(max(a, low), high); }
HWY_INLINE Real3 mix(const Real3& a, const Real3& b, Real fraction) {
  return a + (b - a) * fraction;
}
HWY_INLINE Real dot(const Real3& a, const Real3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Real length(const Real3& a) { return sqrt(dot(a, a)); }
HWY_INLINE Real3 normalize(const Real3& a) { return a * inversesqrt(dot(a, a)); }

HWY_INLINE Real3 cross(const Real3& a, const Real3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Real3 reflect(const Real3& a, const Real3& normal) {
  return a - normal * (2.0F * dot(normal, a));
}

HWY_INLINE Real3 select(Mask mask, const Real3& a, const Real3& b) {
  return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

HWY_INLINE Real4 operator+(const Real4& a, const Real4& b) { return {a.rgb + b.rgb, a.a + b.a}; }
HWY_INLINE Real4 operator-(const Real4& a, const Real4& b) { return {a.rgb - b.rgb, a.a - b.a}; }
HWY_INLINE Real4 operator*(const Real4& a, const Real4& b) { return {a.rgb * b.rgb, a.a * b.a}; }
HWY_INLINE Real4 operator*(const Real4& a, Real b) { return {a.rgb * b, a.a * b}; }
HWY_INLINE Real4 mix(const Real4& a, const Real4& b, Real fraction) {
  return a + (b - a) * fraction;
}

}  // namespace coppice::detail::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
