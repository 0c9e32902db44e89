#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "coppice/geometry/effects_data.h"
#include "coppice/geometry/image_data.h"
#include "coppice/geometry/sky_data.h"
#include "coppice/scene/view.h"

namespace coppice {

enum class Shading {
  Lit,
  BaseColor,  ///< Factor × texture × vertex colour, with no light and no fog.
  Normals,    ///< The world normal n, stored as (n + 1) / 2 with no sRGB curve.
};

/// How colours above 1 are brought into range. The background colour, outlines and HUDs are spared.
enum class ToneMapping {
  Off,      ///< They are clipped, and an unlit colour comes out exactly.
  Neutral,  ///< Khronos PBR Neutral, which keeps hues and changes little below 0.8.
  Filmic,   ///< More contrast, with a long shoulder.
};

/// The words for these in the command and in Python, in the order of each enum.
inline constexpr std::array<std::string_view, 3> shadingNames{"lit", "base-color", "normals"};
inline constexpr std::array<std::string_view, 3> toneMappingNames{"none", "neutral", "filmic"};

/// The light that comes from all around.
struct Environment {
  /// An equirectangular panorama, such as `readImage("hall.hdr")`, whose top row is the scene's up.
  /// Empty gives the built-in sky.
  ImageData image{};
  /// Scales the light. The default is 1, or 0.6 for the built-in sky in a scene that has lights.
  std::optional<float> intensity{};
  double rotation = 0;   ///< About the up axis.
  bool visible = false;  ///< Shows it in place of the background.
  /// A physical sky, in place of the scene's `Sky` node. An `image` wins over both.
  std::optional<SkyData> sky{};
};

/// The fields of `EffectsData`. One that is not given is as the scene's `Effects` node has it, or
/// else off.
struct EffectOptions {
  std::optional<bool> ambientOcclusion{};
  std::optional<float> occlusionRadius{};
  std::optional<bool> ground{};
  std::optional<bool> reflections{};
  std::optional<float> bloom{};

  /// `scene`, with each field that is given here in place of its own.
  EffectsData over(const EffectsData& scene) const {
    return {.ambientOcclusion = ambientOcclusion.value_or(scene.ambientOcclusion),
            .occlusionRadius = occlusionRadius.value_or(scene.occlusionRadius),
            .ground = ground.value_or(scene.ground),
            .reflections = reflections.value_or(scene.reflections),
            .bloom = bloom.value_or(scene.bloom)};
  }
};

/// The images that a `Picture` holds.
struct Outputs {
  bool color = true;
  bool depth = false;
  bool normals = false;
  bool ids = false;
  bool labels = false;
  bool motion = false;  ///< What `opticalFlow` needs of the scene's state.
};

struct RenderOptions {
  Size size{1280, 720};
  /// The default is `viewFraming` of the root.
  std::optional<View> view{};
  /// For each pixel. The driver's greatest number is used if it is smaller.
  int samples = 4;
  /// An alpha of 0 leaves it transparent. The default is the fog's colour, or else a soft grey
  /// gradient.
  std::optional<Rgba> background{};
  Shading shading = Shading::Lit;
  Environment environment{};
  ToneMapping toneMapping = ToneMapping::Off;
  /// Scales the colours of the scene before tone mapping.
  float exposure = 1;
  /// How many of a pixel's nearest transparent surfaces are blended exactly.
  int transparentLayers = 4;
  /// Off spares the passes for all shadows, the default sun's included.
  bool shadows = true;
  /// Off draws what is out of view too. The picture is the same.
  bool culling = true;
  Outputs outputs{};
  /// The picture's pixels for each pixel of a line's width, a point, an outline, a label or a HUD:
  /// 2 on a screen of twice the usual density.
  double pixelRatio = 1;
  EffectOptions effects{};
  /// Every light casts shadows, whatever its own setting. Most model formats have no such setting.
  bool forceShadows = false;
  /// Multiplies `exposure` by a factor that suits the light in view: see `Renderer::fitExposure`.
  bool autoExposure = false;
};

}  // namespace coppice
