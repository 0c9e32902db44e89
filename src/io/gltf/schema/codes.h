#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "coppice/scene/clip.h"

/// The numbers and names that glTF's specification gives things, for the reader and the writer.
namespace coppice::detail::gltf {

inline constexpr std::size_t glbHeaderSize = 12;
inline constexpr std::size_t chunkHeaderSize = 8;
inline constexpr std::uint32_t jsonChunkType = 0x4E4F534A;
inline constexpr std::uint32_t binaryChunkType = 0x004E4942;

inline constexpr std::string_view variantsExtension = "KHR_materials_variants";

enum class ComponentType {
  Int8 = 5120,
  Uint8 = 5121,
  Int16 = 5122,
  Uint16 = 5123,
  Uint32 = 5125,
  Float = 5126,
};

inline std::size_t sizeOf(ComponentType type) {
  if (type == ComponentType::Int8 || type == ComponentType::Uint8) return 1;
  return type == ComponentType::Int16 || type == ComponentType::Uint16 ? 2 : 4;
}

enum class Mode { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

/// By `Wrap`.
inline constexpr std::array<std::uint64_t, 3> wrapCodes{10497, 33071, 33648};
/// By `MipFilter`, and within that by `Filter`.
inline constexpr std::array<std::uint64_t, 6> filterCodes{9728, 9729, 9984, 9985, 9986, 9987};

/// By `Track::Property`.
inline constexpr std::array animationPaths{"translation", "rotation", "scale", "weights"};

/// Of an element of the accessor that holds a track's values.
inline std::size_t componentsOf(Track::Property property) {
  if (property == Track::Property::MorphWeights) return 1;
  return property == Track::Property::Rotation ? 4 : 3;
}

}  // namespace coppice::detail::gltf
