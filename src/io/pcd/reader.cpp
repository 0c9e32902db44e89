#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "io/mesh/attributes.h"
#include "io/pcd/data.h"
#include "io/pcd/pcd.h"
#include "io/points/around_origin.h"
#include "io/points/text_or_binary.h"
#include "io/text/words.h"

namespace coppice::detail::pcd {
namespace {

/// Floats gain nothing from an origin, and are saved as floats again without one.
bool mayHoldMoreThanFloats(const Header& header) {
  return header.encoding == Encoding::Text ||
         std::ranges::any_of(header.fields, [](const PointField& field) {
           return field.role <= FieldRole::Z && field.type != NumberType::Float;
         });
}

/// As in PCL and Open3D, it does not move the points. It is kept only to be saved.
void keepViewpoint(PointSet& points, Viewpoint viewpoint, const Vec3& origin) {
  if (viewpoint == defaultViewpoint) return;
  for (int axis = 0; axis < 3; ++axis) viewpoint[axis] -= origin[axis];
  editPassthrough(points).members =
      Value::Map{{"viewpoint", Value::List(viewpoint.begin(), viewpoint.end())}};
}

/// Fields that are named as PLY names the channels of a colour become colours, as they do there.
void takeChannelsAsColors(Source& source, Cloud& cloud) {
  using Names = std::array<std::string_view, 3>;
  constexpr std::array channels{Names{"red", "r", "diffuse_red"},
                                Names{"green", "g", "diffuse_green"},
                                Names{"blue", "b", "diffuse_blue"}, Names{"alpha", "a"}};
  const auto find = [&](int channel) {
    return std::ranges::find_if(cloud.properties, [&](const PointProperty& property) {
      return property.components == 1 && std::ranges::any_of(channels[channel], [&](auto name) {
               return isKeyword(property.name, name);
             });
    });
  };
  const auto has = [&](int channel) { return find(channel) != cloud.properties.end(); };
  if (!cloud.colors.empty() || !has(0) || !has(1) || !has(2)) return;
  if (const auto failure = source.reserve(cloud.positions.size(), sizeof(Rgba)))
    source.fail({}, *failure);
  const NumberType type = numberTypeOf(find(0)->values);
  cloud.colors.assign(cloud.positions.size(), Rgba(0));
  for (int channel = 0; channel < 4 && has(channel); ++channel) {
    const Array<float> values = numbersAs<float>(find(channel)->values);
    for (std::size_t at = 0; at < values.size(); ++at)
      cloud.colors[at][channel] = colorChannel(values[at]);
    cloud.properties.erase(find(channel));
  }
  decodeColors(cloud.colors, type != NumberType::Float && type != NumberType::Double);
}

}  // namespace

bool recognizes(std::span<const std::uint8_t> bytes) {
  const std::string line = firstLineAfter(bytes, {"version"});
  return line.starts_with("fields ") || line.starts_with("columns ");
}

void checkPointCount(Source& source, const Header& header, std::size_t present,
                     const Vec3& origin) {
  if (present < header.points) {
    source.fail("data", fmt::format("is truncated: the file ends after {} of the {} points that "
                                    "the header states",
                                    present, header.points));
  }
  if (present > header.points && origin == Vec3(0)) {
    source.warn("data", fmt::format("the header states {} points, but the file has {}",
                                    header.points, present));
  }
}

Model read(Source& source) {
  TextOrBinary file(source);
  const Header header = readHeader(source, file.content());
  if (header.encoding != Encoding::Text) file.expectBinary();
  const auto readCloud = [&](const Vec3& origin) {
    if (header.encoding == Encoding::Text) return readText(source, file.content(), header, origin);
    return header.encoding == Encoding::Binary ? readBinary(source, header, origin)
                                               : readCompressed(source, header, origin);
  };
  auto [cloud, origin] = mayHoldMoreThanFloats(header) ? readAroundOrigin(readCloud)
                                                       : std::pair(readCloud(Vec3(0)), Vec3(0));

  takeChannelsAsColors(source, cloud);
  const std::size_t stated = cloud.positions.size();
  const std::shared_ptr<PointSet> points = makePointSet(std::move(cloud));
  // NaN is how the format marks a missing point, so that needs no warning.
  if (points->positions().size() < stated) source.protectOriginal();
  auto root = make<Group>();
  if (points->positions().empty()) {
    source.warn({}, stated == 0 ? "has no points" : "has no points that are finite");
  } else {
    keepViewpoint(*points, header.viewpoint, origin);
    groupAt(origin, *root).addChild(points);
  }
  return {.root = std::move(root)};
}

}  // namespace coppice::detail::pcd
