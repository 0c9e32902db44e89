#pragma once

#include <array>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "render/gl/api/program.h"
#include "render/view/shading_material.h"

namespace coppice::detail::render::gl {

/// One of the uniforms that change between draws. Its name is looked up at compile time.
struct DrawUniform {
  static constexpr auto names = std::to_array<std::string_view>(
      {"cpExposure",      "cpFog",           "cpHasLayers",       "cpFirstAutomaticId",
       "cpDrawMaterial",  "cpMaxAlpha",      "cpUvTransforms",    "cpUsesUv1",
       "cpFirstInstance", "cpVertexCount",   "cpInfluenceTexels", "cpMorphChannels",
       "cpPixels",        "cpRectangle",     "cpFieldSpread",     "cpMaskTexels",
       "cpPbrWords",      "cpStackSamplers", "cpDaylightWords",   "cpRadialFog"});

  consteval DrawUniform(const char* name) {
    while (names.at(index) != name) ++index;
  }

  std::size_t index = 0;
};

/// One variant of the scene's shaders. It finds its uniforms once, and remembers their values.
class SceneProgram {
 public:
  /// `userNames` are those that its material sets.
  SceneProgram(std::span<const ShaderText> shaders, std::span<const std::string> userNames);

  void use() const { program_.use(); }

  /// The program must be in use. This does nothing if it has the value already, or no use for it.
  template <class T>
  void set(DrawUniform uniform, const T& value) {
    Slot& slot = slots_[uniform.index];
    static_assert(sizeof value <= sizeof slot.bytes);
    const auto bytes = std::as_bytes(std::span(&value, 1));
    if (slot.location < 0 || std::memcmp(slot.bytes.data(), bytes.data(), bytes.size()) == 0)
      return;
    std::memcpy(slot.bytes.data(), bytes.data(), bytes.size());
    Program::upload(slot.location, value);
  }

  /// For an array, which is not remembered.
  template <class T>
  void upload(DrawUniform uniform, std::span<const T> values) const {
    Program::upload(slots_[uniform.index].location, values);
  }

  /// By its place in `userNames`. Null if the program makes no use of it.
  const Program::Uniform* userUniform(std::size_t index) const { return userUniforms_[index]; }

 private:
  struct Slot {
    GLint location = -1;
    std::array<std::byte, sizeof(ShadingMaterial::Packed)> bytes{};  // Uniforms start as zeros too.
  };

  Program program_;
  std::array<Slot, DrawUniform::names.size()> slots_;
  std::vector<const Program::Uniform*> userUniforms_;
};

}  // namespace coppice::detail::render::gl
