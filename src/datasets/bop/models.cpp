#include "datasets/bop/models.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "coppice/core/file.h"
#include "coppice/geometry/normals.h"
#include "coppice/io/load.h"
#include "coppice/io/save.h"
#include "coppice/scene/search.h"
#include "coppice/scene/shape.h"

#include "core/math/vectors.h"
#include "core/text/text.h"
#include "datasets/bop/diameter.h"

namespace coppice::detail::datasets {
namespace {

/// As a share of the model's size.
constexpr double shapeTolerance = 1e-3;

/// Vertices that no triangle uses are left out, since they would count towards the diameter.
void appendInMillimetres(const ObjectMesh& part, MeshData& model) {
  const MeshData mesh = part.mesh.normals.empty() ? withNormals(part.mesh) : part.mesh;
  const Mat3 linear(part.objectFromMesh);
  const Mat3 forNormals = glm::transpose(glm::inverse(linear));
  const bool mirrored = glm::determinant(linear) < 0;
  constexpr auto unused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> numbers(mesh.positions.size(), unused);
  for (Triangle triangle : mesh.triangles) {
    for (std::uint32_t& vertex : triangle) {
      if (numbers[vertex] == unused) {
        numbers[vertex] = static_cast<std::uint32_t>(model.positions.size());
        model.positions.edit().emplace_back(
            1000.0 * transformPoint(part.objectFromMesh, Vec3(mesh.positions[vertex])));
        model.normals.edit().emplace_back(
            normalizedOr<Vec3>(forNormals * Vec3(mesh.normals[vertex]), Vec3(0, 0, 1)));
      }
      vertex = numbers[vertex];
    }
    if (mirrored) std::swap(triangle[1], triangle[2]);
    model.triangles.edit().push_back(triangle);
  }
}

/// It spares nearly every object a look at each of its vertices.
bool isSamePart(const ObjectMesh& one, const ObjectMesh& other) {
  const Mat4 change = one.objectFromMesh - other.objectFromMesh;
  double error = 0;
  for (int column = 0; column < 4; ++column) error += glm::length(change[column]);
  return error <= 1e-7 * glm::length(one.objectFromMesh[0]) &&
         one.mesh.positions == other.mesh.positions && one.mesh.triangles == other.mesh.triangles;
}

void requireSameShape(const MeshData& mesh, const MeshData& model, std::uint32_t classId,
                      const Location& location) {
  std::string cause = fmt::format("one has {} triangles, and another {}", mesh.triangles.size(),
                                  model.triangles.size());
  if (mesh.triangles.size() == model.triangles.size()) {
    float gap = 0;
    for (std::size_t corner = 0; corner < 3 * mesh.triangles.size(); ++corner) {
      const auto at = [&](const MeshData& each) {
        return each.positions[each.triangles[corner / 3][corner % 3]];
      };
      gap = std::max(gap, glm::distance(at(mesh), at(model)));
    }
    if (gap <= shapeTolerance * glm::length(bounds(model).size())) return;
    cause =
        fmt::format("they are up to {:.4g} mm apart, as with another scale or a moved joint", gap);
  }
  throw UsageError(
      location,
      fmt::format("BOP has one rigid model for each class, but objects of class {} differ in "
                  "shape: {}. Give each shape a class of its own, or list only the rigid classes "
                  "in `classes`",
                  classId, cause));
}

std::vector<std::uint8_t> plyOf(const MeshData& mesh) {
  return saveToMemory(make<Shape>(mesh), "model.ply").bytes;
}

/// 0 if it is not a candidate's name.
std::uint32_t classOfCandidate(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  std::uint32_t id = 0;
  return std::from_chars(name.data(), name.data() + name.size(), id).ec == std::errc() ? id : 0;
}

MeshData meshOfCandidate(std::span<const std::uint8_t> bytes, const std::filesystem::path& file) {
  const std::shared_ptr<Shape> shape = find<Shape>(loadFromMemory(bytes, file).root);
  if (!shape) throw Error({file.string()}, "the model has no triangles");
  return shape->mesh()->data();
}

std::string modelInfo(const MeshData& mesh, std::string_view name) {
  const Box box = bounds(mesh);
  Value info = Value::Map{{"diameter", diameterOf(mesh.positions)}};
  for (int axis = 0; axis < 3; ++axis) {
    info.set(std::string("min_") + "xyz"[axis], box.min[axis]);
    info.set(std::string("size_") + "xyz"[axis], box.size()[axis]);
  }
  return fmt::format(R"({{"name":{},{})", name, jsonOf(info).substr(1));
}

}  // namespace

void noteModel(const ObjectLabel& object, std::string_view split, std::size_t frame,
               ClassModels& models, std::vector<DatasetFile>& candidates) {
  std::shared_ptr<const ClassModel>& known = models[object.classId];
  const std::string name = fmt::format("{}/{}/{:06}.{}.{:012}.ply", recordsFolder, candidatesGroup,
                                       object.classId, split, frame);
  // A frame that is encoded again offers its candidate again.
  const bool isEarliest = (!known || frame <= known->frame) &&
                          std::ranges::count(candidates, name, &DatasetFile::name) == 0;
  if (!isEarliest && !known->source.empty() &&
      std::ranges::equal(object.meshes, known->source, isSamePart)) {
    return;
  }

  const Location location{.place = object.pathText};
  MeshData mesh;
  for (const ObjectMesh& part : object.meshes) appendInMillimetres(part, mesh);
  if (mesh.triangles.empty()) {
    throw UsageError(location, fmt::format("BOP needs a model of class {}, but this object has no "
                                           "triangles: list the other classes in `classes`",
                                           object.classId));
  }
  if (known) requireSameShape(mesh, known->mesh, object.classId, location);
  if (isEarliest) {
    candidates.push_back({name, plyOf(mesh)});
    known = std::make_shared<ClassModel>(ClassModel{std::move(mesh), object.meshes, frame});
  } else {
    known = std::make_shared<ClassModel>(ClassModel{known->mesh, object.meshes, known->frame});
  }
}

void compareCandidates(const DatasetFile& one, const DatasetFile& other) {
  requireSameShape(meshOfCandidate(one.bytes, one.name), meshOfCandidate(other.bytes, other.name),
                   classOfCandidate(one.name), {});
}

ClassModels settleModels(const std::filesystem::path& folder) {
  const std::filesystem::path candidates = folder / recordsFolder / candidatesGroup;
  ClassModels models;
  std::filesystem::path last;
  for (const std::string& name : namesIn(candidates)) {
    const std::uint32_t id = classOfCandidate(name);
    if (id == 0) continue;
    const std::filesystem::path file = candidates / name;
    MeshData mesh = meshOfCandidate(readFile(file), file);
    if (const auto first = models.find(id); first != models.end()) {
      requireSameShape(mesh, first->second->mesh, id, {file.string()});
    } else {
      models[id] = std::make_shared<ClassModel>(ClassModel{std::move(mesh)});
    }
    // Each split keeps its own, so that another split can be taken away.
    const std::filesystem::path classAndSplit = file.stem().stem();
    std::error_code ignored;
    if (std::exchange(last, classAndSplit) == classAndSplit) std::filesystem::remove(file, ignored);
  }
  return models;
}

void writeModels(const std::filesystem::path& folder, const ClassNames& names) {
  const ClassModels models = settleModels(folder);
  std::string info;
  for (const auto& [id, name] : names.json()) {
    const auto model = models.find(id);
    if (model == models.end()) {
      throw Error({(folder / recordsFolder / candidatesGroup).string()},
                  fmt::format("the model of class {} has been removed", id));
    }
    const MeshData& mesh = model->second->mesh;
    storeFile(folder / fmt::format("models/obj_{:06}.ply", id), plyOf(mesh));
    info += fmt::format("{}\n\"{}\":{}", info.empty() ? "" : ",", id, modelInfo(mesh, name));
  }
  storeFile(folder / "models/models_info.json", asBytes("{" + info + "\n}\n"));
}

}  // namespace coppice::detail::datasets
