#include "io/fbx/objects/geometry.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include <fmt/core.h>

#include "io/fbx/objects/layers.h"
#include "io/mesh/attributes.h"

namespace coppice::detail::fbx {
namespace {

/// The last index of each polygon is stored with its bits flipped.
void splitIntoFaces(std::vector<std::uint32_t> indices, imported::Faces& faces) {
  const auto isLast = [](std::uint32_t index) { return static_cast<std::int32_t>(index) < 0; };
  if (!indices.empty() && !isLast(indices.back())) indices.back() = ~indices.back();
  std::vector<std::uint32_t>& starts = faces.starts.edit();
  reserveDensely(starts, static_cast<std::size_t>(std::ranges::count_if(indices, isLast)) + 1);
  starts.push_back(0);
  for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
    if (!isLast(indices[corner])) continue;
    indices[corner] = ~indices[corner];
    starts.push_back(corner + 1);
  }
  faces.points = std::move(indices);
}

imported::Faces segmentsOf(const imported::Faces& polylines) {
  std::vector<std::uint32_t> starts{0};
  std::vector<std::uint32_t> points;
  for (std::size_t line = 0; line + 1 < polylines.starts.size(); ++line) {
    for (std::size_t at = polylines.starts[line]; at + 1 < polylines.starts[line + 1]; ++at) {
      points.insert(points.end(), {polylines.points[at], polylines.points[at + 1]});
      starts.push_back(static_cast<std::uint32_t>(points.size()));
    }
  }
  return {.starts = std::move(starts), .points = std::move(points)};
}

class GeometryReader {
 public:
  GeometryReader(const Document& document, const Element& geometry)
      : document_(document), geometry_(geometry) {}

  GeometryData read(std::size_t materialCount) && {
    if (geometry_.subkind() == "Line") {
      readArrays("Points", "PointsIndex");
      faces_ = segmentsOf(faces_);
    } else {
      readPolygons();
      result_.clusters = readSkin(document_, geometry_, points_);
      result_.channels = readBlendShapes(document_, geometry_, points_);
      result_.targetCount = points_.targets.size();
    }
    if (geometry_.subkind() == "Mesh" && faces_.points.empty())
      result_.loosePoints = points_.positions;
    imported::MeshBuilder builder(std::move(points_), geometry_.name,
                                  [&](std::uint64_t count, std::uint64_t bytesEach) {
                                    document_.reserve(*geometry_.record, count, bytesEach);
                                  });
    const std::vector<MaterialGroup> groups =
        groupByMaterial(document_, geometry_, faces_.starts.size() - 1, materialCount);
    for (const MaterialGroup& group : groups) {
      // The last lets go of the faces as early as it can.
      const bool isLast = &group == &groups.back();
      result_.submeshes.push_back(
          builder.build(isLast ? std::exchange(faces_, {}) : faces_, group.faces));
      result_.materialSlots.push_back(group.slot);
    }
    return std::move(result_);
  }

 private:
  /// Unpacking takes most of the time, so each array is a job of its own.
  struct Job {
    std::size_t size;
    std::function<void()> run;
  };

  void readArrays(const char* pointsName, const char* indicesName) {
    const Record& points = geometry_.record->child(pointsName);
    const Record& list = geometry_.record->child(indicesName);
    if (points.arraySize() % 3 != 0) {
      document_.fail(points,
                     fmt::format("{} numbers do not make whole points", points.arraySize()));
    }
    document_.reserve(list, list.arraySize() + 64, 16);
    jobs_.push_back(
        {points.arraySize(), [&] { points_.positions = document_.array<Vec3f>(points); }});
    jobs_.push_back({list.arraySize(), [&] {
                       splitIntoFaces(document_.array<std::uint32_t>(list), faces_);
                       checkPointIndices(document_, geometry_, list, faces_.points,
                                         points.arraySize() / 3);
                     }});
    std::ranges::sort(jobs_, std::greater(), &Job::size);
    const std::size_t grain = jobs_.front().size < elementGrain ? jobs_.size() : 1;
    parallelFor(jobs_.size(), grain, [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin; index < end; ++index) jobs_[index].run();
    });
  }

  template <class T>
  void request(const std::vector<const Record*>& layers, std::size_t number, const char* valuesName,
               const char* indicesName, Layer<T>& layer) {
    if (number >= layers.size()) return;
    const Record* values = &layers[number]->child(valuesName);
    const Record* indices = &layers[number]->child(indicesName);
    if (values->arraySize() % std::size_t{T::length()} != 0) {
      result_.unfitLayers.push_back(layers[number]);
      return;
    }
    layer.record = layers[number];
    jobs_.push_back({values->arraySize(),
                     [this, values, &layer] { layer.values = document_.array<T>(*values); }});
    jobs_.push_back({indices->arraySize(), [this, indices, &layer] {
                       layer.indices = document_.array<std::uint32_t>(*indices);
                     }});
  }

  template <class T>
  imported::CornerValues<T> fit(Layer<T> layer, const T& missing) {
    const Record* record = layer.record;
    if (record == nullptr || faces_.points.empty()) return {};
    imported::CornerValues<T> corners = mapToCorners(document_, std::move(layer), faces_, missing);
    if (corners.values.empty()) result_.unfitLayers.push_back(record);
    return corners;
  }

  void readPolygons() {
    Layer<Vec3f> normals;
    Layer<Rgba> colors;
    std::array<Layer<Vec2f>, 2> uvs;
    request(layersOf(geometry_, "LayerElementNormal", "Normals"), 0, "Normals", "NormalsIndex",
            normals);
    request(layersOf(geometry_, "LayerElementColor", "Colors"), 0, "Colors", "ColorIndex", colors);
    const std::vector<const Record*> uvLayers = layersOf(geometry_, "LayerElementUV", "UV");
    for (std::size_t set = 0; set < uvs.size(); ++set)
      request(uvLayers, set, "UV", "UVIndex", uvs[set]);
    readArrays("Vertices", "PolygonVertexIndex");

    faces_.normals = fit(std::move(normals), Vec3f(0));
    if (faces_.normals.values.empty()) {
      faces_.normals = normalsFromSmoothing(document_, geometry_, points_.positions, faces_);
    }
    for (Rgba& color : colors.values) {
      for (int index = 0; index < 4; ++index) color[index] = colorChannel(color[index]);
    }
    decodeColors(colors.values, false);
    faces_.colors = fit(std::move(colors), Rgba(1));
    for (std::size_t set = 0; set < uvs.size(); ++set) {
      for (Vec2f& uv : uvs[set].values) uv = flippedUv(uv.x, uv.y);
      faces_.uvs[set] = fit(std::move(uvs[set]), flippedUv(0, 0));
    }
    if (faces_.uvs[0].values.empty()) std::swap(faces_.uvs[0], faces_.uvs[1]);
    if (!faces_.uvs[1].values.empty()) {
      const std::string& name = uvLayers[1]->child("Name").field(0).text;
      if (name != uvLayers[0]->child("Name").field(0).text) result_.secondUvSet = name;
    }
  }

  const Document& document_;
  const Element& geometry_;
  std::vector<Job> jobs_;
  imported::ControlPoints points_;
  imported::Faces faces_;
  GeometryData result_;
};

}  // namespace

GeometryData readGeometry(const Document& document, const Element& geometry,
                          std::size_t materialCount) {
  return GeometryReader(document, geometry).read(materialCount);
}

}  // namespace coppice::detail::fbx
