#pragma once

#include <array>
#include <string_view>

#include "coppice/scene/clip.h"
#include "coppice/scene/joint.h"
#include "coppice/scene/label.h"
#include "coppice/scene/lens.h"
#include "coppice/scene/light.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/switch_group.h"

namespace coppice::detail::gltf {

/// The extension's arrays of resources.
enum class ResourceTable { Images, Textures, Materials, Meshes, Switches, Skins };
inline constexpr auto resourceTableNames = std::to_array<std::string_view>(
    {"images", "textures", "materials", "meshes", "switches", "skins"});

inline ResourceTable tableOf(const Image*) { return ResourceTable::Images; }
inline ResourceTable tableOf(const Texture*) { return ResourceTable::Textures; }
inline ResourceTable tableOf(const Material*) { return ResourceTable::Materials; }
inline ResourceTable tableOf(const Mesh*) { return ResourceTable::Meshes; }
inline ResourceTable tableOf(const Switch*) { return ResourceTable::Switches; }
inline ResourceTable tableOf(const Skin*) { return ResourceTable::Skins; }

template <class... Names>
constexpr auto savedNames(Names... names) {
  return std::array{std::string_view(names)...};
}

/// How the extension spells the values of each enumeration, in their order.
constexpr auto savedNamesOf(AlphaMode) { return savedNames("opaque", "mask", "blend"); }
constexpr auto savedNamesOf(Anchor) {
  return savedNames("topLeft", "top", "topRight", "left", "center", "right", "bottomLeft", "bottom",
                    "bottomRight");
}
constexpr auto savedNamesOf(Filter) { return savedNames("nearest", "linear"); }
constexpr auto savedNamesOf(FovSide) { return savedNames("shorter", "vertical"); }
constexpr auto savedNamesOf(ImageKind) { return savedNames("unspecified", "color", "data"); }
constexpr auto savedNamesOf(Interpolation) { return savedNames("step", "linear", "cubic"); }
constexpr auto savedNamesOf(JointKind) {
  return savedNames("fixed", "revolute", "continuous", "prismatic", "planar", "floating", "ball");
}
constexpr auto savedNamesOf(LabelSpace) { return savedNames("screen", "world"); }
constexpr auto savedNamesOf(LensModel) { return savedNames("pinhole", "fisheye", "panorama"); }
constexpr auto savedNamesOf(LightUnits) { return savedNames("relative", "photometric"); }
constexpr auto savedNamesOf(MipFilter) { return savedNames("off", "nearest", "linear"); }
constexpr auto savedNamesOf(Sidedness) { return savedNames("fromMesh", "front", "both"); }
constexpr auto savedNamesOf(Track::Property) {
  return savedNames("translation", "rotation", "scale", "morphWeights");
}
constexpr auto savedNamesOf(Wrap) { return savedNames("repeat", "clamp", "mirror"); }

}  // namespace coppice::detail::gltf
