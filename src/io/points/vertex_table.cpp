#include "io/points/vertex_table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include "coppice/geometry/image_data.h"

#include "geometry/tabulate.h"
#include "io/saving/appearance.h"
#include "io/text/words.h"

namespace coppice::detail {
namespace {

/// A material's colour is multiplied into the vertices'.
Rgba vertexTintOf(const PlacedItem& placed) {
  const MaterialData look = appearanceOf(placed.item, placed.transparency);
  return {Color(look.factors.baseColor),
          look.alphaMode == AlphaMode::Opaque ? 1 : look.factors.baseColor.a};
}

std::array<std::uint8_t, 4> srgbBytes(const Rgba& color) {
  std::array<std::uint8_t, 4> bytes{};
  for (int channel = 0; channel < 4; ++channel) {
    const float share = color[channel] > 0 ? std::min(color[channel], 1.0F) : 0;
    bytes[channel] =
        static_cast<std::uint8_t>(std::lround(255 * (channel < 3 ? srgbFromLinear(share) : share)));
  }
  return bytes;
}

/// Fills the records of some vertices, one field after another.
struct FieldFiller {
  std::uint8_t* first;
  std::size_t stride;
  std::size_t count;

  /// `bytesOf(vertex)` gives an object of at least `size` bytes, or a pointer to them.
  void add(std::size_t size, const auto& bytesOf) {
    parallelFor(count, elementGrain, [&](std::size_t begin, std::size_t end) {
      for (std::size_t vertex = begin; vertex < end; ++vertex) {
        const auto value = bytesOf(vertex);
        if constexpr (std::is_pointer_v<decltype(value)>) {
          std::memcpy(first + vertex * stride, value, size);
        } else {
          std::memcpy(first + vertex * stride, &value, size);
        }
      }
    });
    first += size;
  }

  /// The vertices that lack it get NaN, or 0 if it holds integers.
  void addProperty(const PointField& field, const PointProperty* own) {
    NumberArray values = withNumberType(field.type, [&]<class T>(T) {
      return NumberArray(Array(std::vector(field.count, std::numeric_limits<T>::quiet_NaN())));
    });
    if (own != nullptr) {
      values =
          numberTypeOf(own->values) == field.type ? own->values : numbersAs<double>(own->values);
    }
    const std::uint8_t* bytes = bytesOfNumbers(values).data();
    const std::size_t step = own != nullptr ? field.bytes() : 0;
    add(field.bytes(), [&](std::size_t vertex) { return bytes + vertex * step; });
  }
};

}  // namespace

VertexTable::VertexTable(Destination& destination, FlatScene& scene, VertexStyle style)
    : scene_(scene), style_(std::move(style)) {
  forEachPlacedItem(destination, destination.root(), [&](const PlacedItem& placed) {
    if (!isLabel(*placed.leaf) && !placed.item.bounds().empty()) noteAttributes(placed);
  });
  scene_.drop(someHaveNormals_ && !allHaveNormals_, "normals for only some of its vertices");
  scene_.drop(hasUvs_ && style_.uvNames.empty(), "texture coordinates");
  hasUvs_ &= !style_.uvNames.empty();
  nameProperties();
}

void VertexTable::noteAttributes(const PlacedItem& placed) {
  const DrawItem& item = placed.item;
  const MeshData* mesh = item.kind == Kind::Shape ? &item.mesh().data() : nullptr;
  const bool isCloud = item.kind == Kind::PointSet;
  const bool normals =
      isCloud ? noteProperties(item.points()) : mesh != nullptr && !mesh->normals.empty();
  someHaveNormals_ |= normals;
  allHaveNormals_ &= normals;
  (isCloud ? hasPoints_ : hasOthers_) = true;
  hasUvs_ |= mesh != nullptr && !mesh->uv0.empty();
  const Array<Rgba>& colors =
      mesh != nullptr ? mesh->colors : static_cast<const VertexSet*>(item.geometry)->colors();
  const Rgba tint =
      item.material != nullptr || placed.transparency > 0 ? vertexTintOf(placed) : Rgba(1);
  hasColors_ |= !colors.empty() || tint != Rgba(1);
  hasAlpha_ |= tint.a < 1 || std::ranges::any_of(colors, [](const Rgba& own) { return own.a < 1; });
  scene_.drop(item.material != nullptr, "materials, except for their colours");
  scene_.drop(isTextured(item), "textures");
  scene_.drop(mesh != nullptr && !mesh->uv1.empty(), "a second set of texture coordinates");
}

bool VertexTable::noteProperties(const PointSet& points) {
  for (const PointProperty& property : points.properties()) {
    if (holdsNormals(property)) continue;
    const NumberType type = numberTypeOf(property.values);
    const auto [entry, isNew] =
        indexOfProperty_.try_emplace({property.name, property.components}, properties_.size());
    if (isNew) properties_.push_back({property.name, type, property.components});
    NumberType& shared = properties_[entry->second].type;
    scene_.drop(shared != type, "a property in two types, except as doubles");
    if (shared != type) shared = NumberType::Double;
  }
  return std::ranges::any_of(points.properties(), holdsNormals);
}

void VertexTable::nameProperties() {
  DistinctNames names;
  const auto reserve = [&](bool used, const std::vector<std::string>& own) {
    for (const std::string& name : std::span(own).first(used ? own.size() : 0)) names.take(name);
  };
  reserve(true, {"_"});  // PCD's padding.
  reserve(hasNormals(), style_.normalNames);
  reserve(hasColors_, style_.colorNames);
  reserve(hasUvs_, style_.uvNames);
  for (PointField& field : properties_) {
    std::string word = field.name;
    std::ranges::replace_if(word, isSpace, '_');
    word = names.take(word);
    scene_.drop(word != field.name,
                "a property whose name has spaces or is taken, except under another");
    field.name = std::move(word);
  }
}

VertexTable::Elements VertexTable::add(const PlacedItem& placed) {
  const Mat4 matrix = scene_.matrixOf(placed);
  if (placed.item.kind == Kind::Shape) {
    const MeshData mesh = bakeMesh(placed.item, matrix);
    addRecords(mesh, {}, placed);
    return {.triangles = mesh.triangles};
  }
  const LineData lines = bakeVertexSet(placed.item, matrix);
  addRecords({.positions = lines.positions, .colors = lines.colors},
             bakeProperties(placed.item, matrix), placed);
  return {.segments = lines.segments};
}

std::size_t VertexTable::bytesOfRecord() const {
  std::size_t bytes = (scene_.needsDoubles() ? 24 : 12) + (hasNormals() ? 12 : 0) +
                      (hasColors_ ? 4 : 0) + (hasUvs_ ? 8 : 0);
  for (const PointField& field : properties_) {
    bytes += field.bytes() + (style_.listLengths && field.count > 1 ? 4 : 0);
  }
  return bytes;
}

std::array<std::uint8_t, 4> VertexTable::colorBytes(const Rgba& color) const {
  std::array<std::uint8_t, 4> bytes = srgbBytes(color);
  if (!style_.blueFirst) return bytes;
  // PCD's `rgb` is read as a float, which an alpha of 255 would often make a NaN.
  return {bytes[2], bytes[1], bytes[0], hasAlpha_ ? bytes[3] : std::uint8_t{0}};
}

void VertexTable::addRecords(const MeshData& mesh, std::span<const PointProperty> properties,
                             const PlacedItem& placed) {
  const std::size_t stride = bytesOfRecord();
  const std::size_t first = std::exchange(size_, size_ + mesh.positions.size());
  records_.resize(size_ * stride);
  FieldFiller fields{records_.data() + first * stride, stride, mesh.positions.size()};

  std::vector<const PointProperty*> own(properties_.size());
  const std::uint8_t* normals = rawBytes(mesh.normals).data();
  for (const PointProperty& property : properties) {
    if (holdsNormals(property)) {
      normals = bytesOfNumbers(property.values).data();
    } else {
      own[indexOfProperty_.at({property.name, property.components})] = &property;
    }
  }

  if (const Vec3 origin = scene_.originOf(placed); scene_.needsDoubles()) {
    fields.add(24, [&](std::size_t vertex) { return origin + Vec3(mesh.positions[vertex]); });
  } else {
    fields.add(12, [&](std::size_t vertex) { return mesh.positions[vertex]; });
  }
  if (hasNormals()) fields.add(12, [&](std::size_t vertex) { return normals + 12 * vertex; });
  if (hasColors_) {
    fields.add(4, [&, tint = vertexTintOf(placed)](std::size_t vertex) {
      return colorBytes(mesh.colors.empty() ? tint : tint * mesh.colors[vertex]);
    });
  }
  if (hasUvs_) {
    fields.add(8, [&](std::size_t vertex) {
      const Vec2f uv = mesh.uv0.empty() ? Vec2f(0) : mesh.uv0[vertex];
      return Vec2f(uv.x, 1 - uv.y);
    });
  }
  for (std::size_t index = 0; index < properties_.size(); ++index) {
    const auto length = static_cast<std::uint32_t>(properties_[index].count);
    if (style_.listLengths && length > 1) fields.add(4, [&](std::size_t) { return length; });
    fields.addProperty(properties_[index], own[index]);
  }
}

}  // namespace coppice::detail
