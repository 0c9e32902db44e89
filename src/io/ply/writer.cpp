#include <array>
#include <limits>

#include <fmt/core.h>

#include "core/text/text.h"
#include "io/ply/ply.h"
#include "io/points/vertex_table.h"

namespace coppice::detail::ply {
namespace {

VertexStyle plyVertexStyle() {
  return {.normalNames = {"nx", "ny", "nz"},
          .colorNames = {"red", "green", "blue", "alpha"},
          .uvNames = {"s", "t"},
          .listLengths = true};
}

class PlyWriter {
 public:
  explicit PlyWriter(Destination& destination)
      : destination_(destination),
        scene_(destination),
        vertices_(destination, scene_, plyVertexStyle()) {}

  ByteBuffer write() && {
    scene_.drop(vertices_.hasPoints() && vertices_.hasMeshesOrLines(),
                "points beside faces or lines, except as unused vertices");
    scene_.forEachItem([&](const PlacedItem& placed) { add(placed); });

    ByteBuffer file;
    appendText(file, header());
    appendBytes(file, vertices_.records());
    appendBytes(file, faces_);
    appendBytes(file, edges_);
    return file;
  }

 private:
  void add(const PlacedItem& placed) {
    scene_.drop(!keptViewpointOf(*placed.leaf).isNull(), "a sensor's viewpoint");
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    const auto [triangles, segments] = vertices_.add(placed);
    if (vertices_.size() > std::numeric_limits<std::int32_t>::max()) {
      destination_.fail("has too many vertices: PLY numbers them in 31 bits");
    }
    for (const auto& [a, b, c] : triangles) {
      faces_.push_back(3);
      appendRaw(faces_, Triangle{first + a, first + b, first + c});
    }
    for (const auto& [from, to] : segments) appendRaw(edges_, Segment{first + from, first + to});
  }

  std::string declaration(const PointField& field) const {
    // Open3D skips a `ushort`, and reads its synonym.
    constexpr std::array types{"char", "uchar", "short",  "uint16", "int",
                               "uint", "int64", "uint64", "float",  "double"};
    if (field.type == NumberType::Int64 || field.type == NumberType::Uint64) {
      destination_.warn(
          fmt::format("the property {} has integers of 64 bits, which some programs do not read in "
                      "PLY: PCD has them",
                      quote(field.name)));
    }
    return fmt::format("property {}{} {}\n", field.count > 1 ? "list uint " : "",
                       types[static_cast<std::size_t>(field.type)], field.name);
  }

  std::string header() const {
    std::string text =
        fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", vertices_.size());
    const auto addProperties = [&](const char* type, const std::vector<std::string>& names) {
      for (const std::string& name : names) text += fmt::format("property {} {}\n", type, name);
    };
    const VertexStyle style = plyVertexStyle();
    addProperties(scene_.needsDoubles() ? "double" : "float", {"x", "y", "z"});
    if (vertices_.hasNormals()) addProperties("float", style.normalNames);
    if (vertices_.hasColors()) addProperties("uchar", style.colorNames);
    if (vertices_.hasUvs()) addProperties("float", style.uvNames);
    for (const PointField& field : vertices_.properties()) text += declaration(field);
    if (!faces_.empty()) {
      text += fmt::format("element face {}\n", faces_.size() / (1 + sizeof(Triangle)));
      addProperties("list uchar int", {"vertex_indices"});
    }
    if (!edges_.empty()) {
      text += fmt::format("element edge {}\n", edges_.size() / sizeof(Segment));
      addProperties("int", {"vertex1", "vertex2"});
    }
    return text + "end_header\n";
  }

  Destination& destination_;
  FlatScene scene_;
  VertexTable vertices_;
  ByteBuffer faces_;
  ByteBuffer edges_;
};

}  // namespace

FileSet write(Destination& destination) { return singleFile(PlyWriter(destination).write()); }

}  // namespace coppice::detail::ply
