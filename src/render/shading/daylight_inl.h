// The physical sky and its haze for vectors of pixels. Highway includes this once for each
// instruction set.

#if defined(COPPICE_DAYLIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_DAYLIGHT_INL
#undef COPPICE_DAYLIGHT_INL
#else
#define COPPICE_DAYLIGHT_INL
#endif

#include "render/shading/daylight_block.h"
#include "render/shading/lanes_inl.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::HWY_NAMESPACE {
// Its users round differently, so the linker must not take one's copy for another's.
namespace {

// NOLINTBEGIN(readability-convert-member-functions-to-static)
struct DaylightShader {
  const DaylightBlock& cpDaylight;

  Real3 cpSkyTerm(int index) const { return vec3(cpDaylight.terms[index]); }

  // Out of line, so that pictures with no such sky keep their registers.

  HWY_NOINLINE HWY_FLATTEN void addHaze(Real3& light, const Real3& relative, const vec3& forward,
                                        float perspective) {
    light = cpHazed(light, relative, forward, perspective);
  }

  HWY_NOINLINE HWY_FLATTEN void shadeSky(const Real3& direction, const Real& pixelAngle,
                                         Real3& radiance) {
    radiance = cpSkyRadiance(direction, pixelAngle);
  }

  // clang-format off
#include "render/shading/clear_sky.glsl"
#include "render/shading/haze.glsl"
#include "render/shading/clouds.glsl"
  // clang-format on
};
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace
}  // namespace coppice::detail::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
