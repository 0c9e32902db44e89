#include "io/ply/packed_cloud.h"

#include <algorithm>
#include <array>

#include "io/mesh/attributes.h"
#include "io/ply/records.h"
#include "io/points/cloud_decoder.h"

namespace coppice::detail::ply {
namespace {

static_assert(static_cast<int>(Role::Alpha) == static_cast<int>(FieldRole::Alpha),
              "the two lists of roles start alike");

bool suitsDecoder(const Property& property) {
  if (property.isKept) return true;
  return property.role <= Role::NormalZ ||
         (property.role <= Role::Alpha && property.type == Type::Uint8);
}

/// An alpha that runs only to 1 or 2 is taken as such, as in the files that are read one by one.
void rescaleSmallAlpha(std::vector<Rgba>& colors) {
  if (std::ranges::any_of(colors, [](const Rgba& color) { return color.a > 2.5F / 255; })) return;
  for (Rgba& color : colors) color.a = color.a > 0 ? 1 : 0;
}

std::vector<Rgba> colorsOfSplats(const Element& vertex, const Cloud& cloud) {
  const auto channel = [&](Role role) {
    const auto property = std::ranges::find(vertex.properties, role, &Property::role);
    if (property == vertex.properties.end()) return Array(std::vector<float>(vertex.count));
    return numbersAs<float>(
        std::ranges::find(cloud.properties, property->name, &PointProperty::name)->values);
  };
  const std::array channels{channel(Role::SplatRed), channel(Role::SplatGreen),
                            channel(Role::SplatBlue)};
  std::vector<Rgba> colors = tabulate(vertex.count, [&](std::size_t at) {
    return splatColorOf({channels[0][at], channels[1][at], channels[2][at]});
  });
  decodeColors(colors, false);
  return colors;
}

}  // namespace

bool isPackedCloud(const Header& header, std::size_t fileBytes) {
  if (header.encoding != Encoding::LittleEndian || !header.isCloud() || header.elements.empty()) {
    return false;
  }
  const Element& first = header.elements.front();
  if (first.kind != ElementKind::Vertex || first.count == 0 ||
      first.properties.size() > mostPointProperties ||
      !std::ranges::all_of(first.properties, suitsDecoder)) {
    return false;
  }
  std::size_t left = fileBytes - header.dataOffset;
  for (const Element& element : header.elements) {
    if (element.count == 0) continue;
    for (const Property& property : element.properties) {
      if (property.isList || element.count > left / bytesPerNumber(property.type)) return false;
      left -= element.count * bytesPerNumber(property.type);
    }
  }
  return left == 0;
}

Cloud readPackedCloud(Source& source, const Header& header, const Vec3& origin) {
  const Element& vertex = header.elements.front();
  std::vector<PointField> fields;
  fields.reserve(vertex.properties.size());
  for (const Property& property : vertex.properties) {
    fields.push_back(
        {property.name, property.type, 1,
         property.isKept ? FieldRole::Property : static_cast<FieldRole>(property.role)});
  }
  CloudDecoder decoder(std::move(fields), origin);
  decoder.readRecords(source, header.dataOffset, vertex.count);
  Cloud cloud = std::move(decoder).finish();
  rescaleSmallAlpha(cloud.colors);
  if (!vertex.hasColor() && vertex.has(Role::SplatBlue))
    cloud.colors = colorsOfSplats(vertex, cloud);
  return cloud;
}

}  // namespace coppice::detail::ply
