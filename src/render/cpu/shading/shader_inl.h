// The rasteriser's fragment stage: what the files of render/shading take from a back end, and then
// those files, as the members of one class. Highway includes this once for each instruction set.

#if defined(COPPICE_SHADER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_SHADER_INL
#undef COPPICE_SHADER_INL
#else
#define COPPICE_SHADER_INL
#endif

#include "render/cpu/shading/interpolator_inl.h"
#include "render/cpu/shading/light_culling_inl.h"
#include "render/cpu/shading/screen_images_inl.h"
#include "render/cpu/shading/shade.h"
#include "render/shading/daylight_inl.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {
// Its two users round differently, so the linker must not take one's copy for the other.
namespace {

/// The weights of the six texels under a tent five texels wide, which sum to 12. They are those of
/// the nine bilinear taps in `gl/shaders/lighting.glsl`.
struct Tent {
  HWY_INLINE Tent(Real place, int size) {
    const Real texel = place * static_cast<float>(size) + 0.5F;
    const Real whole = floor(texel);
    const Real f = texel - whole;
    first = roundToInt(clamp(whole - 3.0F, 0.0F, static_cast<float>(size - 6)));
    weights[0] = 1.0F - f;
    weights[1] = 3.0F - 2.0F * f;
    weights[2] = 4.0F - f;
    weights[3] = 3.0F + f;
    weights[4] = 1.0F + 2.0F * f;
    weights[5] = f;
  }

  Int first;
  Real weights[6];
};

HWY_NOINLINE HWY_MAYBE_UNUSED void filterShadow(const ShadowImages& maps, int map,
                                                const Real3& point, Real& lit) {
  const Tent columns(point.x, maps.size);
  const Tent rows(1.0F - point.y, maps.size);
  const Spilled<std::int32_t> corners((rows.first + map * maps.size) * maps.stride() +
                                      columns.first);
  const Real* across = columns.weights;
  Real sum = 0.0F;
  for (int row = 0; row < 6; ++row) {
    const float* depths = maps.depths.data() + row * maps.stride();
    const Real4 left = gatherQuads<sizeof(float)>(depths, corners.values);
    const Real4 right = gatherQuads<sizeof(float)>(depths + 4, corners.values);
    const Real each[6] = {left.rgb.x, left.rgb.y, left.rgb.z, left.a, right.rgb.x, right.rgb.y};
    Real inRow = 0.0F;
    for (int column = 0; column < 6; ++column) {
      inRow = select(point.z >= each[column], inRow + across[column], inRow);
    }
    sum = sum + inRow * rows.weights[row];
  }
  lit = sum * (1.0F / 144);
}

/// Fills the last vector with copies of the last fragment.
template <class List>
HWY_INLINE void pad(List& list) {
  store(Int(list.pixels[list.count - 1]), &list.pixels[list.count]);
  store(Int(list.ids[list.count - 1]), &list.ids[list.count]);
}

/// What a pass wants of a fragment.
enum class Purpose { Alpha, Normal, Color };

// NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static)
struct AlphaRule {
  explicit AlphaRule(const ShadingMaterial& material) : cpMaterial(material) {}

  const ShadingMaterial& cpMaterial;
  bool cpIsMasked = cpMaterial.alphaMode == AlphaMode::Mask;
  bool cpBlendsByAlpha = cpMaterial.alphaMode == AlphaMode::Blend;
  bool cpIsBlended = cpMaterial.blended();

#include "render/shading/alpha.glsl"
};

/// Unless `Extended`, it has no code for any `feature`, and so keeps more in registers.
template <bool Extended>
class Shader : AlphaRule {
  struct CpCutOut;

 public:
  HWY_INLINE Shader(const ShadeContext& context, const RasterDraw& draw, Purpose purpose)
      : AlphaRule(*draw.material),
        context_(context),
        draw_(draw),
        model_(modelFor(purpose, context, draw)),
        maps_(mapsFor(model_, purpose, draw)),
        cpLighting(*context.lighting),
        cpView{context.tile->bins->screen.perspective ? 1.0F : 0.0F,
               context.tile->bins->viewpoint.forward()},
        cpHasFaces(draw.width == 0),
        cpHasNormals((model_ != Model::Unlit || cpHas(feature::detail)) &&
                     !draw.geometry->arrays.normals.empty()),
        cpHasTangents(cpHasNormals && cpMaterial.needsTangents() &&
                      !draw.geometry->arrays.tangents.empty()),
        at_(*context.tile, draw,
            {.normals = cpHasNormals,
             .tangents = cpHasTangents,
             .derivatives = Extended || occluded_ || cpIsMasked || maps_ != 0 || cpIsText ||
                            (cpHasNormals && model_ == Model::Pbr),
             .uv1 = cpIsText || usesUv1(),
             .local = cpHas(feature::detail)}) {}

  /// For the first `count` of a padded list.
  template <class List>
  HWY_INLINE void begin(const List& fragments, int count) {
    at_.begin(fragments.pixels.data(), fragments.ids.data(), count);
  }

  HWY_INLINE void moveTo(int first) {
    at_.moveTo(first);
    cpPixelX = at_.x;
    cpPixelY = (context_.tile->bins->screen.size.height - 1) - at_.y;
    cpIn.relative = at_.positions.at(at_.weights);
    if (cpHasNormals) cpIn.normal = at_.normals.at(at_.weights);
    if (cpHasTangents) cpIn.tangent = at_.tangents.at(at_.weights);
  }

  HWY_INLINE const Interpolator& at() const { return at_; }
  HWY_INLINE Real3 relative() const { return cpIn.relative; }
  HWY_INLINE Real depth() const { return dot(cpIn.relative, cpView.forward); }
  HWY_INLINE Real cpFogDepth() const {
    return context_.postProcess.radialFog ? length(cpIn.relative) : depth();
  }

  /// As `findCoverage` says.
  HWY_INLINE Int coverage(int planes, float threshold) {
    if (cpIsBlended) return selectInt(blendedAlpha(cpBaseColor().a) > threshold, -1, 0);
    const auto samples = static_cast<int>(std::bit_floor(static_cast<unsigned>(planes)));
    const CpCutOut cut = cutOut(samples > 1);
    const Int bits = cpCoveredSamples(cut, samples);
    return planes > samples ? bits | cpCoveredSamples(cut, 1) << samples : bits;
  }

  HWY_INLINE Real3 normal() {
    if (cpHas(feature::detail)) return cpWithDetail(cpReadMaterial()).normal;
    const Real3 smooth = cpSmoothNormal();
    return cpHasMap(static_cast<int>(TextureSlot::Normal)) ? cpMappedNormal(smooth) : smooth;
  }

  /// The light that leaves the surface, which may be of any strength, and its final alpha.
  HWY_INLINE Real4 radiance() {
    if (model_ == Model::Unlit && !cpHas(feature::detail)) {
      const Real4 color = cpBaseColor();
      return {color.rgb, blendedAlpha(color.a)};
    }
    if (context_.lights.hierarchy != nullptr) {
      cpLightCount = listLightsNear(context_.lights, cpIn.relative);
    }
    CpShadingPoint surface = cpReadMaterial();
    if (cpHas(feature::detail)) surface = cpWithDetail(surface);
    if (occluded_) surface.occlusion = surface.occlusion * cpScreenOcclusion();
    if (Extended) cpSurfaceNormal = surface.smoothNormal;
    const Real alpha = blendedAlpha(surface.alpha);
    if (model_ == Model::Pbr) return {cpPbrRadiance(surface), alpha};
    if (model_ == Model::Phong) return {cpPhongRadiance(surface), alpha};
    if (Extended && model_ == Model::Unlit) return {surface.color, alpha};
    return {cpLinearFromSrgb(surface.normal * 0.5F + 0.5F), alpha};
  }

  /// For a blended surface.
  HWY_INLINE Mask isHidden() {
    return context_.screen.hidesBeforeGlass ? cpIsBeforeGlass() : Int(0) != 0;
  }

  /// From light to a linear colour from 0 to 1.
  HWY_INLINE Real3 postProcessed(Real3 light) {
    if (cpHasHaze) light = cpHazedHere(light);
    Real3 color = cpToneMapped(light);
    if (cpFog.w > 0) color = cpFogged(color, cpFogFactor(cpFogDepth()));
    const bool lit = model_ == Model::Pbr || model_ == Model::Phong;
    return lit || cpFog.w > 0 || cpHasHaze ? cpDithered(color) : color;
  }

 private:
  HWY_NOINLINE CpCutOut cutOut(bool multisampled) {
    const float factor = cpMaterial.color.a;
    Real2 slope(0.0F, 0.0F);
    if (!draw_.geometry->arrays.colors.empty()) {
      slope = {at_.colors.along(at_.derivatives.dx).a, at_.colors.along(at_.derivatives.dy).a};
    }
    return cpCutOut(cpVertexColor().a * factor, slope * factor, multisampled);
  }

  HWY_INLINE Real blendedAlpha(Real surfaceAlpha) {
    const Real alpha = cpFinalAlpha(surfaceAlpha);
    return cpIsMasked && cpIsBlended ? alpha * cutOut(false).ofCenter : alpha;
  }

  static Model modelFor(Purpose purpose, const ShadeContext& context, const RasterDraw& draw) {
    if (purpose == Purpose::Color) return modelOf(*draw.draw, *draw.material, context.shading);
    return purpose == Purpose::Normal ? Model::Normals : Model::Unlit;
  }

  static MapBits mapsFor(Model model, Purpose purpose, const RasterDraw& draw) {
    if (model == Model::Pbr || model == Model::Phong) return draw.maps;
    return draw.maps & ((purpose != Purpose::Normal ? bitOf(TextureSlot::BaseColor) : 0) |
                        (model == Model::Normals ? bitOf(TextureSlot::Normal) : 0) |
                        (Extended ? detailMaps : 0));
  }

  bool usesUv1() const {
    bool any = false;
    forEachSlot(maps_, [&](std::size_t slot) { any |= draw_.map(slot).uvSet != 0; });
    return any;
  }

  const ShadeContext& context_;
  const RasterDraw& draw_;
  Model model_;
  MapBits maps_;
  unsigned features_ = featuresIn(context_, cpMaterial);
  bool occluded_ = context_.screen.occlusion != nullptr && isOccluded(cpMaterial);

  // What render/shading takes.

  using CpLight = LightRecord;
  struct CpView {
    float perspective;
    vec3 forward;
  };
  struct CpVaryings {
    Real3 relative;
    Real3 normal;
    Real4 tangent;
  };

  static constexpr float cpFieldSpread = GlyphField::spread;

  static constexpr PbrFactors plainFactors{};

  const PbrFactors& cpPbr =
      Extended && cpMaterial.extended != nullptr ? cpMaterial.extended->factors() : plainFactors;
  const ScreenBlock& cpScreen = *context_.screen.block;
  const LightingBlock& cpLighting;
  CpView cpView;
  bool cpHasFaces;
  bool cpHasNormals;
  bool cpHasTangents;
  Vec2f cpMaskTexels = cpIsMasked ? cpMaterial.maskTexels() : Vec2f(0);
  bool cpIsText = draw_.atlas != nullptr;
  bool cpHasPositionalLights = context_.lightFeatures.positional;
  bool cpHasShadows = context_.lightFeatures.shadows;
  bool cpHasCascades = context_.lightFeatures.cascades;
  int cpLightCount = context_.lights.count;
  int cpToneMapping = static_cast<int>(context_.postProcess.toneMapping);
  float cpExposure = context_.postProcess.exposure;
  Vec4f cpFog = context_.postProcess.fog;
  bool cpHasHaze = context_.postProcess.haze != nullptr;
  Interpolator at_;
  CpVaryings cpIn;
  Int cpPixelX, cpPixelY;

  bool cpHas(unsigned features) const { return Extended && (features_ & features) != 0; }
  bool cpHasMap(int slot) const {
    return (Extended || slot < static_cast<int>(coreTextureSlotCount)) && (maps_ >> slot & 1) != 0;
  }
  const CpLight& cpLightAt(int index) const { return *context_.lights.list[index]; }
  Real cpFacing() const { return at_.facing(); }
  Real3 cpFaceNormal() const { return at_.faceNormal(); }

  Real cpMeshScale() const { return at_.meshScale(); }
  Real3 cpLocalPosition() const { return at_.localPositions.at(at_.weights); }
  Real3 cpLocalNormal() const { return at_.localNormals.at(at_.weights); }

  CpDerivatives3 cpLocalDerivatives() const {
    return {at_.localPositions.along(at_.derivatives.dx),
            at_.localPositions.along(at_.derivatives.dy)};
  }

  Real4 cpVertexColor() const {
    if (draw_.geometry->arrays.colors.empty()) return {Real3(1.0F), 1.0F};
    const Real4 color = at_.colors.at(at_.weights);  // With multisampling it may be extrapolated.
    return {max(color.rgb, 0.0F), max(color.a, 0.0F)};
  }

  Real cpNormalVariance(const Real3& unit) {
    if (!cpHasNormals || model_ != Model::Pbr) return 0.0F;
    const Real3 dx =
        cpNormalizeOr((cpIn.normal + at_.normals.along(at_.derivatives.dx)) * cpFacing(), unit) -
        unit;
    const Real3 dy =
        cpNormalizeOr((cpIn.normal + at_.normals.along(at_.derivatives.dy)) * cpFacing(), unit) -
        unit;
    return 0.25F * (dot(dx, dx) + dot(dy, dy));
  }

  CpDerivatives3 cpRelativeDerivatives() const {
    return {at_.positions.along(at_.derivatives.dx), at_.positions.along(at_.derivatives.dy)};
  }

  static Real2 transformVector(const glm::mat3x2& matrix, const Real2& uv) {
    return {uv.x * matrix[0].x + uv.y * matrix[1].x, uv.x * matrix[0].y + uv.y * matrix[1].y};
  }

  Real2 cpUvOf(int slot) const {
    const Map& map = draw_.map(slot);
    return transformVector(map.transform, at_.uvs[map.uvSet].at(at_.weights)) +
           Real2(map.transform[2].x, map.transform[2].y);
  }

  CpDerivatives2 cpUvDerivatives(int slot) const {
    if (!cpHasMap(slot)) {
      return {at_.uvs[0].along(at_.derivatives.dx), at_.uvs[0].along(at_.derivatives.dy)};
    }
    const Map& map = draw_.map(slot);
    return {transformVector(map.transform, at_.uvs[map.uvSet].along(at_.derivatives.dx)),
            transformVector(map.transform, at_.uvs[map.uvSet].along(at_.derivatives.dy))};
  }

  static HWY_INLINE Real4 sampleMap(const Map& map, const Real2& uv, const CpDerivatives2& steps) {
    const MipChain::Level& finest = map.image->levels()[0];
    const auto width = static_cast<float>(finest.width);
    const auto height = static_cast<float>(finest.height);
    const Real2 dx(steps.dx.x * width, steps.dx.y * height);
    const Real2 dy(steps.dy.x * width, steps.dy.y * height);
    return sample(*map.image, map.sampler, uv, 0.5F * log2(max(dot(dx, dx), dot(dy, dy))));
  }

  /// Out of line, so that each map does not add a copy. Leaving out the alpha saves a quarter.
  template <bool WithAlpha>
  HWY_NOINLINE void readMap(int slot, Real4& color) const {
    const Real4 found = sampleMap(draw_.map(slot), cpUvOf(slot), cpUvDerivatives(slot));
    color = {found.rgb, WithAlpha ? found.a : Real(1.0F)};
  }

  Real4 cpReadMap(int slot) const {
    Real4 color;
    if (slot == 0 ? cpBlendsByAlpha : slot >= static_cast<int>(coreTextureSlotCount)) {
      readMap<true>(slot, color);
    } else {
      readMap<false>(slot, color);
    }
    return color;
  }

  HWY_NOINLINE void readMapAt(int slot, const Real2& uv, const CpDerivatives2& steps,
                              Real4& color) const {
    color = sampleMap(draw_.map(slot), uv, steps);
  }

  Real4 cpReadMapAt(int slot, const Real2& uv, const CpDerivatives2& steps) const {
    Real4 color;
    readMapAt(slot, uv, steps, color);
    return color;
  }

  HWY_NOINLINE Real cpReadMaskAlpha(const Real2& uv, const Real& level) const {
    return sample(*draw_.map(0).image, draw_.map(0).sampler, uv, level).a;
  }

  Real2 cpPlaceInGlyph() const { return at_.uvs[1].at(at_.weights); }

  Real cpReadGlyph() const {
    const auto [width, height] = draw_.atlas->size();
    const Real2 place = at_.uvs[0].at(at_.weights);
    const Real2 texel(clamp(place.x - 0.5F, 0.0F, static_cast<float>(width - 1)),
                      clamp(place.y - 0.5F, 0.0F, static_cast<float>(height - 1)));
    const Real2 whole(min(floor(texel.x), static_cast<float>(width - 2)),
                      min(floor(texel.y), static_cast<float>(height - 2)));
    const Spilled<std::int32_t> firsts(roundToInt(whole.y) * width + roundToInt(whole.x));
    HWY_ALIGN std::int32_t squares[lanes];
    for (int lane = 0; lane < lanes; ++lane) {
      const std::uint8_t* upper = &draw_.atlas->texels()[firsts[lane]];
      const std::uint32_t square =
          upper[0] | upper[1] << 8 | upper[width] << 16 | std::uint32_t{upper[width + 1]} << 24;
      squares[lane] = static_cast<std::int32_t>(square);
    }
    const Int bytes = load(squares);
    const Real2 fraction = texel - whole;
    return mix(mix(Real(bytes & 255), Real(bytes >> 8 & 255), fraction.x),
               mix(Real(bytes >> 16 & 255), Real(bytes >> 24 & 255), fraction.x), fraction.y) *
           (1.0F / 255);
  }

  Real3 cpReadReflections(const Real3& direction, Real level) const {
    return sample(*context_.reflections, direction, level);
  }

  Real3 cpHazedHere(Real3 light) const {
    DaylightShader{*context_.postProcess.haze}.addHaze(light, cpIn.relative, cpView.forward,
                                                       cpView.perspective);
    return light;
  }

  Real cpFetchDepth(const Real2& place) const { return fetch(*context_.screen.depth, place).x; }
  Real2 cpFetchOcclusion(const Real2& place) const {
    return fetch(*context_.screen.occlusion, place);
  }
  HWY_NOINLINE Real4 cpSampleScene(const Real2& uv, const Real& level) const {
    return sampleClamped(*context_.screen.scene, uv, level);
  }

  Real cpFilterShadow(const Real3& point, int map, Mask /*wanted*/) const {
    Real lit;
    filterShadow(*context_.shadows, map, point, lit);
    return lit;
  }

  // clang-format off
#include "render/shading/pattern.glsl"
#include "render/shading/color.glsl"
#include "render/shading/features.glsl"
#include "render/shading/material.glsl"
#include "render/shading/cutout.glsl"
#include "render/shading/detail.glsl"
#include "render/shading/environment.glsl"
#include "render/shading/screen.glsl"
#include "render/shading/shadows.glsl"
#include "render/shading/lights.glsl"
#include "render/shading/phong.glsl"
#include "render/shading/pbr.glsl"
  // clang-format on
};
// NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

}  // namespace
}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
