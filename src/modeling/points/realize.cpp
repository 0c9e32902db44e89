#include "modeling/points/realize.h"

#include <algorithm>
#include <map>

#include "coppice/geometry/surface_attributes.h"
#include "coppice/geometry/topology.h"

#include "core/math/random.h"
#include "core/math/vectors.h"
#include "core/memory/memory_check.h"
#include "geometry/assembly/joining.h"
#include "geometry/assembly/kits.h"
#include "geometry/assembly/tints.h"
#include "geometry/material/mesh_lengths.h"
#include "geometry/surface/attribute_mixing.h"
#include "geometry/surface/index_lists.h"
#include "geometry/tabulate.h"
#include "modeling/base/transform.h"

namespace coppice::modeling {
namespace {

/// Where one kind of element lies among the joined items, and among the copies.
struct CopyLayout {
  std::span<const std::uint32_t> itemOfCopy;
  std::vector<std::uint32_t> itemStarts{0};
  std::vector<std::uint32_t> copyStarts{0};

  /// What turns an index among the items into one among the copies. It may wrap around.
  std::uint32_t shift(std::size_t copy) const {
    return copyStarts[copy] - itemStarts[itemOfCopy[copy]];
  }

  /// Calls `write(copy, its item's values, where its own go)`. The result starts with `lead` zeros.
  template <class T, class Write>
  Array<T> stamp(const Array<T>& items, const Write& write, std::size_t lead = 0) const {
    const std::size_t total = copyStarts.back();
    if (total == 0) return {};
    std::vector<T> copies = detail::filledVector<T>(lead + total);
    const std::size_t grain = 1 + 2 * detail::elementGrain * itemOfCopy.size() / total;
    parallelFor(itemOfCopy.size(), grain, [&](std::size_t begin, std::size_t end) {
      const T* first = items.data() + lead;
      for (std::size_t copy = begin; copy < end; ++copy) {
        const std::uint32_t item = itemOfCopy[copy];
        write(copy, std::span(first + itemStarts[item], first + itemStarts[item + 1]),
              copies.data() + lead + copyStarts[copy]);
      }
    });
    return copies;
  }

  template <class T>
  Array<T> repeat(const Array<T>& items) const {
    return stamp(items,
                 [](std::size_t, std::span<const T> from, T* to) { std::ranges::copy(from, to); });
  }

  /// For indices of the elements of `target`.
  Array<std::uint32_t> renumber(const Array<std::uint32_t>& items, const CopyLayout& target,
                                std::size_t lead = 0) const {
    const auto write = [&](std::size_t copy, std::span<const std::uint32_t> from,
                           std::uint32_t* to) {
      const std::uint32_t offset = target.shift(copy);
      for (const std::uint32_t index : from) *to++ = index + offset;
    };
    return stamp(items, write, lead);
  }
};

/// White on the points of each component that has no colours, for tints to multiply.
void addMissingColors(Geometry& geometry) {
  const auto whiten = [](Attributes& ofPoints, std::size_t count) {
    if (count == 0) return;
    ofPoints.set("color", detail::attributeOrDefault<Rgba>(ofPoints, "color", count));
  };
  Surface& surface = geometry.surface;
  const auto hasColors = [&](Domain domain) {
    return attributesOn(surface, domain).find("color") != nullptr;
  };
  if (std::ranges::none_of(surfaceDomains, hasColors)) {
    whiten(surface.pointAttributes, surface.positions.size());
  }
  if (!geometry.curves.curveAttributes.find("color")) {
    whiten(geometry.curves.pointAttributes, geometry.curves.positions.size());
  }
  whiten(geometry.points.attributes, geometry.points.positions.size());
}

/// Copies items that have no instances of their own. They are joined first, so that their
/// attributes and materials agree, and each copy is then a run of each array.
class InstanceCopier {
 public:
  InstanceCopier(const InstanceSet& instances, std::vector<Geometry> items,
                 std::vector<std::uint32_t> itemOfCopy)
      : instances_(instances),
        tints_(detail::tintsOf(instances)),
        items_(std::move(items)),
        itemOfCopy_(std::move(itemOfCopy)) {
    for (Geometry& item : items_) origins_.push_back(std::exchange(item.origin, Vec3(0)));
    joined_ = detail::join(items_);
    if (!tints_.empty()) addMissingColors(joined_);
  }

  Geometry copies() const {
    const CopyLayout points =
        layout([](const Geometry& item) { return item.points.positions.size(); });
    return {.surface = surface(),
            .curves = curves(),
            .points = {positions(joined_.points.positions, points),
                       pointAttributes(joined_.points.attributes, points)},
            .lights = moved<LightData, &Geometry::lights>(),
            .settings = moved<SceneSetting, &Geometry::settings>()};
  }

 private:
  CopyLayout layout(std::size_t (*count)(const Geometry&)) const {
    CopyLayout made{itemOfCopy_};
    for (const Geometry& item : items_) {
      made.itemStarts.push_back(made.itemStarts.back() + static_cast<std::uint32_t>(count(item)));
    }
    if (made.itemStarts.back() == 0) return made;
    for (const std::uint32_t item : itemOfCopy_) {
      made.copyStarts.push_back(made.copyStarts.back() + made.itemStarts[item + 1] -
                                made.itemStarts[item]);
    }
    return made;
  }

  Mat4 matrixOf(std::size_t copy) const {
    Mat4 matrix = instances_.transforms[copy].matrix();
    matrix[3] = matrix * Vec4(origins_[itemOfCopy_[copy]], 1);
    return matrix;
  }

  Array<Vec3f> positions(const Array<Vec3f>& items, const CopyLayout& points) const {
    return points.stamp(items, [this](std::size_t copy, std::span<const Vec3f> from, Vec3f* to) {
      const Mat4 matrix = matrixOf(copy);
      const Mat3 linear(matrix);
      const Vec3 shift(matrix[3]);
      for (std::size_t at = 0; at < from.size(); ++at) to[at] = linear * Vec3(from[at]) + shift;
      requireFinitePositions({to, from.size()});
    });
  }

  Attributes attributes(const Attributes& items, const CopyLayout& elements) const {
    const auto turn = [this](std::size_t copy, std::span<const Vec3f> from, Vec3f* to) {
      const Mat3 matrix = normalMatrix(Mat3(matrixOf(copy)));
      for (const Vec3f& normal : from) *to++ = detail::unitOr(matrix * Vec3(normal), Vec3f(0));
    };
    const Array<int>* copyIds = instances_.attributes.find<int>("id");
    const auto rehashIds = [copyIds](std::size_t copy, std::span<const int> from, int* to) {
      const auto key = static_cast<std::uint32_t>(copyIds ? (*copyIds)[copy] : copy);
      for (const int id : from) *to++ = static_cast<int>(detail::randomBits(key, id) >> 1);
    };
    const auto tint = [this](std::size_t copy, std::span<const Rgba> from, Rgba* to) {
      for (const Rgba& color : from) *to++ = color * tints_[copy];
    };
    Attributes copied;
    for (const auto& [name, values] : items) {
      if (name == "normal") {
        copied.set(name, elements.stamp(detail::attributeAs<Vec3f>(values), turn));
      } else if (name == "color" && !tints_.empty()) {
        copied.set(name, elements.stamp(detail::attributeAs<Rgba>(values), tint));
      } else if (name == "id") {
        copied.set(name, elements.stamp(detail::attributeAs<int>(values), rehashIds));
      } else {
        const auto repeat = [&](const auto& array) -> AttributeArray {
          return elements.repeat(array);
        };
        copied.set(name, std::visit(repeat, values));
      }
    }
    return copied;
  }

  Attributes pointAttributes(const Attributes& items, const CopyLayout& points) const {
    Attributes copied = attributes(items, points);
    constexpr std::array<std::string_view, 7> reserved{
        "normal", "uv", "color", "material", "radius", "id", detail::sampledColorMark};
    std::vector<std::uint32_t> copyOfPoint;
    for (const auto& [name, values] : instances_.attributes) {
      if (points.copyStarts.back() == 0 || std::ranges::count(reserved, name) > 0) continue;
      if (copied.find(name)) continue;
      if (copyOfPoint.empty()) copyOfPoint = detail::runOfItems(points.copyStarts);
      copied.set(name, detail::gatherAttribute(values, copyOfPoint));
    }
    return copied;
  }

  Surface surface() const {
    const Surface& all = joined_.surface;
    const auto points = layout([](const Geometry& item) { return item.surface.positions.size(); });
    const auto corners = layout([](const Geometry& item) { return item.surface.corners.size(); });
    const auto faces = layout([](const Geometry& item) { return item.surface.faceCount(); });
    Surface made{.positions = positions(all.positions, points),
                 .corners = corners.renumber(all.corners, points),
                 .faceStarts = faces.renumber(all.faceStarts, corners, 1),
                 .pointAttributes = pointAttributes(all.pointAttributes, points),
                 .faceAttributes = attributes(all.faceAttributes, faces),
                 .cornerAttributes = attributes(all.cornerAttributes, corners),
                 .materials = all.materials};
    if (all.edgeAttributes.empty()) return made;
    const auto edges = layout([](const Geometry& item) { return edgesOf(item.surface).size(); });
    made.edges =
        edges.stamp(all.edges, [&](std::size_t copy, std::span<const Segment> from, Segment* to) {
          for (const auto& [a, b] : from) *to++ = {a + points.shift(copy), b + points.shift(copy)};
        });
    made.edgeAttributes = attributes(all.edgeAttributes, edges);
    return made;
  }

  Curves curves() const {
    const Curves& all = joined_.curves;
    const auto points = layout([](const Geometry& item) { return item.curves.positions.size(); });
    const auto lines = layout([](const Geometry& item) { return item.curves.curveCount(); });
    return {.positions = positions(all.positions, points),
            .starts = lines.renumber(all.starts, points, 1),
            .closed = lines.repeat(all.closed),
            .pointAttributes = pointAttributes(all.pointAttributes, points),
            .curveAttributes = attributes(all.curveAttributes, lines)};
  }

  /// The lights or the settings of all copies.
  template <class T, Array<T> Geometry::* Member>
  Array<T> moved() const {
    if ((joined_.*Member).empty()) return {};
    const auto write = [this](std::size_t copy, std::span<const T> from, T* to) {
      const Mat4 matrix = matrixOf(copy);
      for (const T& each : from) *to++ = transform(each, matrix);
    };
    return layout([](const Geometry& item) { return (item.*Member).size(); })
        .stamp(joined_.*Member, write);
  }

  const InstanceSet& instances_;
  Array<Rgba> tints_;
  std::vector<Geometry> items_;
  std::vector<std::uint32_t> itemOfCopy_;
  std::vector<Vec3> origins_;
  Geometry joined_;
};

/// Gives copies items of their own scale, where a material has lengths in the mesh's units.
void splitByScale(const InstanceSet& instances, std::vector<Geometry>& items,
                  std::span<std::uint32_t> itemOfCopy) {
  const auto hasLengths = detail::tabulate(items.size(), [&](std::size_t item) -> std::uint8_t {
    return std::ranges::any_of(items[item].surface.materials, detail::hasMeshLengths);
  });
  if (std::ranges::count(hasLengths, 1) == 0) return;
  std::vector<Geometry> scaled;
  std::map<std::pair<std::uint32_t, float>, std::uint32_t> places;
  for (std::size_t copy = 0; copy < itemOfCopy.size(); ++copy) {
    std::uint32_t& item = itemOfCopy[copy];
    const Mat3 linear(instances.transforms[copy].matrix());
    const float scale = hasLengths[item] ? detail::roundedScale(detail::meanScaleOf(linear)) : 1;
    const auto [place, isNew] = places.try_emplace({item, scale}, scaled.size());
    if (isNew) detail::scaleMeshLengths(scaled.emplace_back(items[item]).surface.materials, scale);
    item = place->second;
  }
  items = std::move(scaled);
}

class Realizer {
 public:
  /// How many points, corners, lights and settings it comes to.
  double elementsIn(const Geometry& geometry) {
    if (const auto found = counts_.find(&geometry); found != counts_.end()) return found->second;
    auto count =
        static_cast<double>(geometry.surface.positions.size() + geometry.surface.corners.size() +
                            geometry.curves.positions.size() + geometry.points.positions.size() +
                            4 * geometry.lights.size() + 8 * geometry.settings.size());
    for (const std::uint32_t pick : geometry.instances.picks) {
      count += elementsIn(geometry.instances.kit[pick]);
    }
    return counts_[&geometry] = count;
  }

  Geometry flat(const Geometry& geometry) {
    const InstanceSet& instances = geometry.instances;
    if (instances.picks.empty()) return geometry;
    if (const auto found = flat_.find(&geometry); found != flat_.end()) return found->second;

    // A mirrored copy needs an item that is wound the other way.
    std::vector<Geometry> items;
    std::vector<std::uint32_t> places(2 * instances.kit.size(), noIndex);
    std::vector<std::uint32_t> itemOfCopy(instances.picks.size());
    for (std::size_t copy = 0; copy < itemOfCopy.size(); ++copy) {
      const Vec3 scale(instances.transforms[copy].scale);
      const bool mirrored = scale.x * scale.y * scale.z < 0;
      std::uint32_t& place = places[2 * instances.picks[copy] + (mirrored ? 1 : 0)];
      if (place == noIndex) {
        place = static_cast<std::uint32_t>(items.size());
        Geometry item = flat(instances.kit[instances.picks[copy]]);
        if (mirrored) item.surface = reverseWinding(std::move(item.surface));
        items.push_back(std::move(item));
      }
      itemOfCopy[copy] = place;
    }
    splitByScale(instances, items, itemOfCopy);

    std::array parts{geometry,
                     InstanceCopier(instances, std::move(items), std::move(itemOfCopy)).copies()};
    parts[0].instances = {};
    parts[1].origin = geometry.origin;
    Geometry& made = flat_[&geometry] = detail::join(parts);
    made.name = geometry.name;
    return made;
  }

 private:
  std::map<const Geometry*, double> counts_;
  std::map<const Geometry*, Geometry> flat_;
};

}  // namespace

Geometry realize(const Geometry& geometry) {
  detail::checkNesting(detail::nestingDepth(geometry));
  Realizer realizer;
  detail::checkMemory(realizer.elementsIn(geometry), 24, "points and corners");
  return realizer.flat(geometry);
}

}  // namespace coppice::modeling
