#include <algorithm>

#include <fmt/ranges.h>

#include "io/pcd/header.h"
#include "io/pcd/pcd.h"
#include "io/points/vertex_table.h"

namespace coppice::detail::pcd {
namespace {

/// That which the item was loaded with, where it is placed now.
Viewpoint viewpointOf(const PlacedItem& placed) {
  const Value& kept = keptViewpointOf(*placed.leaf);
  Viewpoint own = defaultViewpoint;
  if (!kept.is<Value::List>() || kept.as<Value::List>().size() != own.size()) return own;
  std::ranges::transform(kept.as<Value::List>(), own.begin(), [](const Value& value) {
    return value.is<double>() || value.is<std::int64_t>() ? value.number() : 0;
  });
  const Vec3 position = transformPoint(placed.matrix, {own[0], own[1], own[2]});
  const Quat turn =
      toTrs(placed.matrix).value_or(Trs()).rotation * Quat(own[3], own[4], own[5], own[6]);
  return {position.x, position.y, position.z, turn.w, turn.x, turn.y, turn.z};
}

std::vector<PointField> fieldsToWrite(const VertexTable& vertices, NumberType positions) {
  std::vector<PointField> fields{{"x", positions}, {"y", positions}, {"z", positions}};
  if (vertices.hasNormals())
    fields.insert(fields.end(), {{"normal_x"}, {"normal_y"}, {"normal_z"}});
  if (vertices.hasColors()) {
    fields.push_back(vertices.hasAlpha() ? PointField{"rgba", NumberType::Uint32}
                                         : PointField{"rgb"});
  }
  fields.insert(fields.end(), vertices.properties().begin(), vertices.properties().end());
  return fields;
}

std::string headerText(std::span<const PointField> fields, std::size_t points,
                       const Viewpoint& viewpoint) {
  std::string names;
  std::string sizes;
  std::string types;
  std::string counts;
  for (const PointField& field : fields) {
    names += ' ' + field.name;
    sizes += fmt::format(" {}", bytesPerNumber(field.type));
    types += fmt::format(" {}", typeLetter(field.type));
    counts += fmt::format(" {}", field.count);
  }
  return fmt::format(
      "# .PCD v0.7 - Point Cloud Data file format\nVERSION 0.7\nFIELDS{0}\nSIZE{1}\nTYPE{2}\n"
      "COUNT{3}\nWIDTH {4}\nHEIGHT 1\nVIEWPOINT {5}\nPOINTS {4}\nDATA binary\n",
      names, sizes, types, counts, points, fmt::join(viewpoint, " "));
}

}  // namespace

FileSet write(Destination& destination) {
  FlatScene scene(destination);
  VertexTable vertices(destination, scene,
                       {.normalNames = {"normal_x", "normal_y", "normal_z"},
                        .colorNames = {"rgb", "rgba"},
                        .blueFirst = true});
  scene.drop(vertices.hasMeshesOrLines(), "faces and lines, except as their vertices");
  Viewpoint viewpoint = defaultViewpoint;
  scene.forEachItem([&](const PlacedItem& placed) {
    vertices.add(placed);
    const Viewpoint own = viewpointOf(placed);
    if (viewpoint == defaultViewpoint) viewpoint = own;
    scene.drop(own != defaultViewpoint && own != viewpoint, "several viewpoints");
  });

  const NumberType positions = scene.needsDoubles() ? NumberType::Double : NumberType::Float;
  ByteBuffer file;
  appendText(file, headerText(fieldsToWrite(vertices, positions), vertices.size(), viewpoint));
  appendBytes(file, vertices.records());
  return singleFile(std::move(file));
}

}  // namespace coppice::detail::pcd
