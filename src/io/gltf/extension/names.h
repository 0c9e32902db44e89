#pragma once

#include <array>
#include <span>
#include <string_view>

#include "coppice/scene/clip.h"
#include "coppice/scene/joint.h"
#include "coppice/scene/label.h"
#include "coppice/scene/lens.h"
#include "coppice/scene/light.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/switch_group.h"

namespace coppice::detail::gltf {

/// The extension's arrays of parts.
enum class PartTable { Images, Textures, Materials, Meshes, Switches, Skins };
inline constexpr auto partTableNames = std::to_array<std::string_view>(
    {"images", "textures", "materials", "meshes", "switches", "skins"});

inline PartTable tableOf(const Image*) { return PartTable::Images; }
inline PartTable tableOf(const Texture*) { return PartTable::Textures; }
inline PartTable tableOf(const Material*) { return PartTable::Materials; }
inline PartTable tableOf(const Mesh*) { return PartTable::Meshes; }
inline PartTable tableOf(const Switch*) { return PartTable::Switches; }
inline PartTable tableOf(const Skin*) { return PartTable::Skins; }

/// How the extension spells the values of each enumeration, in their order.
using SavedNames = std::span<const std::string_view>;
SavedNames savedNamesOf(AlphaMode);
SavedNames savedNamesOf(Anchor);
SavedNames savedNamesOf(Filter);
SavedNames savedNamesOf(FovSide);
SavedNames savedNamesOf(ImageKind);
SavedNames savedNamesOf(Interpolation);
SavedNames savedNamesOf(JointKind);
SavedNames savedNamesOf(LabelSpace);
SavedNames savedNamesOf(LightUnits);
SavedNames savedNamesOf(MipFilter);
SavedNames savedNamesOf(Sidedness);
SavedNames savedNamesOf(Track::Property);
SavedNames savedNamesOf(Wrap);

}  // namespace coppice::detail::gltf
