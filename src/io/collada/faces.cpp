#include "io/collada/faces.h"

#include <numeric>

#include "io/mesh/attributes.h"

namespace coppice::detail::collada {
namespace {

template <class Convert>
auto convertRows(const Library& library, const Table& table, const Convert& convert) {
  library.reserve({}, table.size(), sizeof(Rgba));
  return tabulate(table.size(), [&](std::size_t index) { return convert(table.row(index)); });
}

}  // namespace

Array<Vec3f> FaceReader::vectorsOf(const Table& table) {
  Array<Vec3f>& vectors = vectors_[&table];
  if (vectors.empty()) {
    vectors = convertRows(*library_, table, [](auto row) { return Vec3f(row[0], row[1], row[2]); });
  }
  return vectors;
}

Array<Rgba> FaceReader::colorsOf(const Table& table) {
  Array<Rgba>& colors = colors_[&table];
  if (colors.empty()) {
    colors = convertRows(*library_, table, [](auto row) {
      return Rgba(colorChannel(row[0]), colorChannel(row[1]), colorChannel(row[2]),
                  row.size() > 3 ? colorChannel(row[3]) : absentChannel);
    });
    decodeColors(colors.edit(), false);
  }
  return colors;
}

Array<Vec2f> FaceReader::uvsOf(const Table& table) {
  Array<Vec2f>& uvs = uvs_[&table];
  if (uvs.empty()) {
    uvs = convertRows(*library_, table, [](auto row) { return flippedUv(row[0], row[1]); });
  }
  return uvs;
}

imported::Faces FaceReader::facesOf(const Primitive& primitive) {
  const auto indicesOf = [&](std::size_t input) {
    return tabulate(primitive.cornerCount(), [&](std::size_t corner) {
      return static_cast<std::uint32_t>(
          primitive.indices[corner * primitive.inputs.size() + input]);
    });
  };
  std::vector<std::uint32_t> starts(primitive.faceSizes.size() + 1);
  std::partial_sum(primitive.faceSizes.begin(), primitive.faceSizes.end(), starts.begin() + 1);
  imported::Faces faces{.starts = std::move(starts), .points = indicesOf(0)};
  std::size_t uvSets = 0;
  for (std::size_t index = 1; index < primitive.inputs.size(); ++index) {
    const Primitive::Input& input = primitive.inputs[index];
    if (input.semantic == "NORMAL") {
      faces.normals = {vectorsOf(*input.table), indicesOf(index)};
    } else if (input.semantic == "COLOR") {
      faces.colors = {colorsOf(*input.table), indicesOf(index)};
    } else {
      faces.uvs.at(uvSets++) = {uvsOf(*input.table), indicesOf(index)};
    }
  }
  return faces;
}

}  // namespace coppice::detail::collada
