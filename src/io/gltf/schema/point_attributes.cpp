#include "io/gltf/schema/point_attributes.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/text/text.h"
#include "io/common/number_arrays.h"

namespace coppice::detail::gltf {
namespace {

std::string attributeNameOf(const PointProperty& property) {
  if (holdsNormals(property)) return "NORMAL";
  if (property.name.starts_with('_')) return property.name;
  std::string name = '_' + property.name;
  for (char& letter : name) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return name;
}

PointProperty propertyOfAttribute(const ExtraAttribute& attribute) {
  const auto& [name, components, values] = attribute;
  PointProperty property{toLower(name.substr(name.starts_with('_') ? 1 : 0)), values, components};
  const bool isFree = !property.name.empty() && property.name != "x" && property.name != "y" &&
                      property.name != "z";
  if (!isFree || attributeNameOf(property) != name) property.name = name;
  return property;
}

}  // namespace

std::vector<ExtraAttribute> attributesOfProperties(std::span<const PointProperty> properties) {
  const auto isNotFinite = [](float value) { return !std::isfinite(value); };
  std::vector<ExtraAttribute> attributes;
  std::set<std::string> names;
  for (const PointProperty& property : properties) {
    if (property.components > 4 && property.components != 16) continue;
    std::string name = attributeNameOf(property);
    if (!names.insert(name).second) continue;
    Array<float> values = numbersAs<float>(property.values);
    if (std::ranges::any_of(values, isNotFinite)) {
      std::ranges::replace_if(values.edit(), isNotFinite, 0.0F);
    }
    attributes.push_back(
        {std::move(name), static_cast<std::uint32_t>(property.components), values});
  }
  return attributes;
}

void moveToProperties(std::vector<ExtraAttribute>& attributes, PointSet& points) {
  std::vector<PointProperty> properties = points.properties();
  std::set<std::string> names;
  for (const PointProperty& property : properties) names.insert(property.name);
  std::vector<ExtraAttribute> others;
  for (ExtraAttribute& attribute : attributes) {
    PointProperty property = propertyOfAttribute(attribute);
    if ((attribute.name.starts_with('_') || holdsNormals(property)) &&
        attribute.fits(points.positions().size()) && names.insert(property.name).second) {
      properties.push_back(std::move(property));
    } else {
      others.push_back(std::move(attribute));
    }
  }
  attributes = std::move(others);
  points.setProperties(std::move(properties));
}

}  // namespace coppice::detail::gltf
