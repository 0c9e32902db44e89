#pragma once

#include <span>
#include <string_view>

#include "coppice/geometry/material_properties.h"

#include "io/json/json.h"

/// Where the table of material properties meets the JSON of a glTF material.
namespace coppice::detail::gltf {

using PropertyTable = std::span<const MaterialProperty>;

/// A path is keys with slashes between them. It must outlive the result. An empty one leads
/// nowhere.
Json memberAt(const Json& object, std::string_view path);
/// Makes the objects on the way.
void setMemberAt(Value& object, std::string_view path, Value member);

PbrFactors readFactors(const Json& material, PropertyTable table = materialProperties);
/// Call it once the textures are in `material`, since some factors lie inside them.
void writeFactors(const PbrFactors& factors, Value& material,
                  PropertyTable table = materialProperties);

/// Whether some property has a key in this extension.
bool isPropertyExtension(std::string_view name, PropertyTable table = materialProperties);

}  // namespace coppice::detail::gltf
