#include "io/mjcf/meshes.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "coppice/geometry/normals.h"
#include "coppice/scene/search.h"
#include "coppice/scene/shape.h"

#include "geometry/mesh/convex_hull.h"
#include "io/common/bytes.h"
#include "io/loading/error_context.h"
#include "io/mjcf/built_in_meshes.h"
#include "io/robot/shape_library.h"
#include "io/robot/surfaces.h"

namespace coppice::detail::mjcf {
namespace {

/// Takes arrays off one of MuJoCo's own binary files.
class ArrayFile {
 public:
  ArrayFile(const std::filesystem::path& file, RobotElement element)
      : file_(file), element_(element), bytes_(element.source().readFile(file)) {}

  template <class T>
  std::vector<T> take(std::uint64_t count) {
    if (count > (bytes_.size() - used_) / sizeof(T)) {
      element_.fail(fmt::format("'{}' is cut short, or is not in MuJoCo's format", file_.string()));
    }
    std::vector<T> values(count);
    for (T& value : values) value = readRaw<T>(&bytes_[std::exchange(used_, used_ + sizeof(T))]);
    return values;
  }

 private:
  std::filesystem::path file_;
  RobotElement element_;
  std::vector<std::uint8_t> bytes_;
  std::size_t used_ = 0;
};

MeshData readMsh(const std::filesystem::path& path, RobotElement element) {
  ArrayFile file(path, element);
  const auto counts = file.take<std::uint32_t>(4);
  MeshData mesh{.positions = file.take<Vec3f>(counts[0])};
  mesh.normals = file.take<Vec3f>(counts[1]);
  mesh.uv0 = file.take<Vec2f>(counts[2]);
  mesh.triangles = file.take<Triangle>(counts[3]);
  return mesh;
}

MeshData readInlineMesh(const Attributes& given) {
  const auto vectors = [&]<class Vector>(const char* name, Array<Vector>& into) {
    const std::vector<double> numbers = given.list(name, Vector::length());
    for (auto number = numbers.begin(); number != numbers.end();) {
      Vector& vector = into.edit().emplace_back();
      for (int at = 0; at < Vector::length(); ++at) vector[at] = static_cast<float>(*number++);
    }
  };
  MeshData mesh;
  vectors("vertex", mesh.positions);
  vectors("normal", mesh.normals);
  vectors("texcoord", mesh.uv0);
  if (mesh.positions.empty()) given.element().fail("<mesh> has neither a file nor vertices");
  if (given.has("facetexcoord")) {
    given.element().warn("facetexcoord is not read, so the mesh has no texture coordinates");
    mesh.uv0 = {};
  }
  const std::vector<double> corners = given.list("face", 3);
  mesh.triangles.edit().resize(corners.size() / 3);
  for (std::size_t at = 0; at < corners.size(); ++at) {
    if (corners[at] < 0 || corners[at] >= static_cast<double>(mesh.positions.size())) {
      given.element().fail(fmt::format("a face has the vertex {}, but there are {}", corners[at],
                                       mesh.positions.size()));
    }
    mesh.triangles.edit()[at / 3].at(at % 3) = static_cast<std::uint32_t>(corners[at]);
  }
  return mesh;
}

void keepFirstObject(const Node& top, RobotElement element) {
  const std::vector<std::shared_ptr<Shape>> shapes = findAll<Shape>(top);
  for (const auto& shape : shapes) {
    if (shape->name() == shapes.front()->name()) continue;
    shape->setVisible(false);
    element.warn("as in MuJoCo, only the first object or group of the OBJ file is used");
  }
}

MeshData readMeshData(const Description& model, const Attributes& given) {
  if (const auto name = given.text("builtin"); !name.empty() && name != "none")
    return builtInMesh(given);
  if (given.element().child("plugin")) {
    given.element().warn("a mesh that a plugin makes is left out");
    return {};
  }
  if (!given.has("file")) return readInlineMesh(given);
  const auto file = model.fileOfAsset(given);
  if (!file) return {};
  if (lowerCaseExtension(*file) == ".msh") return readMsh(*file, given.element());
  const Model loaded = loadRobotMesh(*file, given.element(), PartNeeds::Geometry);
  if (lowerCaseExtension(*file) == ".obj") keepFirstObject(*loaded.root, given.element());
  return joinedMesh(*loaded.root);
}

HeightGrid readHeights(const Description& model, const Attributes& field) {
  const RobotElement element = field.element();
  constexpr int longestSide = 1 << 15;
  if (!field.has("file")) {
    HeightGrid grid{
        {field.integer("ncol", 0, 2, longestSide), field.integer("nrow", 0, 2, longestSide)}};
    const std::size_t count =
        static_cast<std::size_t>(grid.size.width) * static_cast<std::size_t>(grid.size.height);
    element.reserve(count, 128);  // Early, and with room for its mesh.
    for (const double height : field.list("elevation"))
      grid.heights.push_back(static_cast<float>(height));
    if (!grid.heights.empty() && grid.heights.size() != count) {
      element.fail(fmt::format("elevation has {} numbers, but nrow and ncol ask for {}",
                               grid.heights.size(), count));
    }
    grid.heights.resize(count);
    return grid;
  }
  const auto path = model.fileOfAsset(field);
  if (!path) return {};
  if (lowerCaseExtension(*path) == ".png")
    return heightGridOf(readImageNow(*path, element), element);
  ArrayFile file(*path, element);
  const auto counts = file.take<std::uint32_t>(2);
  const std::vector<float> upwards = file.take<float>(std::uint64_t{counts[0]} * counts[1]);
  HeightGrid grid{{static_cast<int>(counts[1]), static_cast<int>(counts[0])}};
  for (auto end = upwards.end(); end != upwards.begin(); end -= counts[1]) {
    grid.heights.insert(grid.heights.end(), end - counts[1], end);
  }
  return grid;
}

}  // namespace

MeshData readMesh(const Description& model, const Attributes& given) {
  const RobotElement element = given.element();
  return withErrorPlace(element.file->xml(), element.node, [&] {
    MeshData mesh = readMeshData(model, given);
    if (mesh.triangles.empty() && !mesh.positions.empty()) {
      mesh.triangles = convexHull(mesh.positions);
      if (mesh.triangles.empty())
        element.warn("the mesh has no faces, and its vertices enclose nothing");
    }
    validate(mesh);
    if (mesh.triangles.empty()) return MeshData();

    const Vec3f origin = given.vector("refpos");
    const Quatf turn = glm::conjugate(quaternionOf(given, "refquat"));
    if (given.has("refpos") || given.has("refquat")) {
      for (Vec3f& position : mesh.positions.edit()) position = turn * (position - origin);
      for (Vec3f& normal : mesh.normals.edit()) normal = turn * normal;
    }
    // MuJoCo leaves a face out of a vertex's normal where their cosine is below 0.8.
    const double crease = given.flag("smoothnormal") ? pi : std::acos(0.8);
    return mesh.normals.empty() ? withNormals(std::move(mesh), crease) : mesh;
  });
}

MeshData readHeightField(const Description& model, const Attributes& field) {
  const auto [halfX, halfY, height, depth] = field.numbers<4>("size");
  if (!(std::min(halfX, halfY) > 0) || std::min(height, depth) < 0) {
    field.element().fail("<hfield> needs a size of four positive numbers");
  }
  HeightGrid grid = readHeights(model, field);
  if (grid.heights.empty()) return {};
  const auto [low, high] = std::ranges::minmax(grid.heights);
  for (float& each : grid.heights) each = high > low ? (each - low) / (high - low) : 0;
  return heightFieldMesh(grid, {2 * halfX, 2 * halfY, height}, depth, field.element());
}

}  // namespace coppice::detail::mjcf
