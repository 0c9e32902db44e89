#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "coppice/render/render_options.h"

#include "render/develop.h"
#include "render/gl/cache/vertex_buffers.h"
#include "render/light/lighting_block.h"
#include "render/surface.h"

namespace coppice::detail::render::gl {

/// What a pass writes. The numbers are those of `scene.frag.glsl`.
enum class Output : std::uint8_t {
  Shaded,
  LayerDepth,  ///< The depth along the view axis, of what lies behind the last layer.
  Data,        ///< The normal, the depth and the id.
  Shadow,
  Mask,
};

/// All that one pass's draws have in common.
struct Pass {
  Output output = Output::Shaded;
  Shading shading = Shading::BaseColor;
  LightFeatures lights{};
  Development development{};
  /// Whether the layers before and behind the one being drawn are bound as inputs 0 and 2.
  bool hasNearerLayer = false;
  bool hasFartherLayer = false;
  bool twoSided = false;  ///< Whatever the materials say.
  std::uint32_t firstAutomaticId = 1;
};

/// One specialisation of the scene's shaders. Whatever a draw does not need is left at its default,
/// so that few are compiled and each is lean.
struct Variant {
  Kind kind = Kind::Shape;
  Output output = Output::Shaded;
  Model model = Model::Unlit;
  AlphaMode alphaMode = AlphaMode::Opaque;
  bool blended = false;
  bool layered = false;
  std::uint8_t maps = 0;  ///< A bit for each slot.
  bool normals = false;
  bool tangents = false;
  bool colors = false;
  bool uv0 = false;
  bool uv1 = false;
  bool posed = false;
  bool onScreen = false;
  bool fog = false;
  ToneMapping toneMapping = ToneMapping::Off;
  LightFeatures lights{};

  bool uses(std::size_t slot) const { return ((maps >> slot) & 1) != 0; }

  auto operator<=>(const Variant&) const = default;
};

Variant variantOf(const Batch& batch, const VertexBuffers& buffers, const Pass& pass);

/// The `#define` lines that select it.
std::string definesOf(const Variant& variant);

}  // namespace coppice::detail::render::gl
