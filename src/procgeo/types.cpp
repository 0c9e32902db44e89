#include "procgeo/types.h"

#include <set>

#include <fmt/core.h>

#include "coppice/core/parallel.h"

#include "core/memory/memory_check.h"
#include "geometry/assembly/attribute_removal.h"
#include "geometry/assembly/joining.h"
#include "geometry/surface/attribute_types.h"
#include "geometry/surface/subsets.h"

namespace coppice::proc {
namespace {

/// Adds up memory, counting what is shared once.
class ByteCounter {
 public:
  std::size_t total() const { return total_; }

  void add(const ImageData& image) {
    addArray(image.bytes());
    addArray(image.words());
    addArray(image.floats());
    if (image.alternative() != nullptr) add(*image.alternative());
  }

  void add(const MaterialData& material) {
    for (const TextureData& texture : material.textures) add(texture.image);
  }

  void add(const Attributes& attributes) {
    for (const Attribute& attribute : attributes) {
      total_ += sizeof attribute + attribute.name.capacity() + bytesOfAllocation;
      std::visit([this](const auto& array) { addArray(array); }, attribute.values);
    }
  }

  void add(const Geometry& geometry) {
    const auto& [name, origin, surface, curves, points, instances, lights, settings] = geometry;
    addArrays(surface.positions, surface.corners, surface.faceStarts, surface.edges);
    addArrays(curves.positions, curves.starts, curves.closed, points.positions);
    addArrays(instances.transforms, instances.picks, instances.levelSizes, lights, settings);
    for (const Attributes* attributes : detail::attributeSetsOf(geometry)) add(*attributes);
    if (addArray(surface.materials)) {
      for (const MaterialData& material : surface.materials) add(material);
    }
    if (addArray(instances.kit)) {
      for (const Geometry& item : instances.kit) add(item);
    }
  }

 private:
  /// What the heap and an array's count of owners add.
  static constexpr std::size_t bytesOfAllocation = 64;

  /// False if it was counted already.
  template <class T>
  bool addArray(const Array<T>& array) {
    const std::size_t bytes = array.capacity() * sizeof(T);
    // To remember a small array of numbers would cost more than to count it twice.
    const bool remember = bytes > 4096 || !std::is_trivially_copyable_v<T>;
    if (bytes == 0 || (remember && !counted_.insert(array.data()).second)) return false;
    total_ += bytes + bytesOfAllocation;
    return true;
  }

  template <class... T>
  void addArrays(const Array<T>&... arrays) {
    (addArray(arrays), ...);
  }

  std::set<const void*> counted_;
  std::size_t total_ = 0;
};

template <class T>
std::size_t bytesHeldBy(const T& value) {
  ByteCounter counter;
  counter.add(value);
  return sizeof(T) + counter.total();
}

template <class Setting>
std::size_t countOf(std::span<const SceneSetting> settings) {
  return std::ranges::count_if(
      settings, [](const auto& each) { return std::holds_alternative<Setting>(each); });
}

std::string geometrySummary(const Geometry& geometry) {
  std::string counts;
  const auto mention = [&](std::size_t count, const char* one, const char* many) {
    if (count == 0) return;
    counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", count, count == 1 ? one : many);
  };
  mention(geometry.surface.positions.size(), "vertex", "vertices");
  mention(geometry.surface.faceCount(), "face", "faces");
  mention(geometry.curves.curveCount(), "curve", "curves");
  mention(geometry.points.positions.size(), "point", "points");
  mention(geometry.instances.picks.size(), "instance", "instances");
  mention(geometry.lights.size(), "light", "lights");
  mention(countOf<CameraData>(geometry.settings), "camera", "cameras");
  mention(countOf<SkyData>(geometry.settings), "sky", "skies");
  mention(countOf<FogData>(geometry.settings), "fog", "fogs");
  mention(countOf<EffectsData>(geometry.settings), "set of effects", "sets of effects");
  return fmt::format("geometry{}: {}", geometry.name.empty() ? "" : " '" + geometry.name + "'",
                     counts.empty() ? "empty" : counts);
}

std::string materialSummary(const MaterialData& material) {
  const Rgba& color = material.factors.baseColor;
  return fmt::format(
      "material{}: colour {:.3g},{:.3g},{:.3g},{:.3g}, metallic {:.3g}, roughness {:.3g}",
      material.name.empty() ? "" : " '" + material.name + "'", color.x, color.y, color.z, color.w,
      material.factors.metallic, material.factors.roughness);
}

std::string imageSummary(const ImageData& image) {
  if (image.empty()) return "image: empty";
  constexpr std::array kinds{"", ", colour", ", data"};
  const char* integers = image.bits() == 16 ? "16-bit integers" : "bytes";
  return fmt::format("image: {}x{}, {} channel{} of {}{}", image.size().width, image.size().height,
                     image.channels(), image.channels() == 1 ? "" : "s",
                     image.isFloat() ? "floats" : integers,
                     kinds.at(static_cast<std::size_t>(image.kind())));
}

template <class Part>
std::vector<Geometry> splitComponent(const Geometry& whole, Part Geometry::* part,
                                     std::size_t count,
                                     Part (*some)(const Part&, std::span<const std::uint32_t>)) {
  detail::checkMemory(static_cast<double>(count), 2 * sizeof(Geometry), "separate elements");
  std::vector<Geometry> elements(count, Geometry{.origin = whole.origin});
  parallelFor(count, 256, [&](std::size_t begin, std::size_t end) {
    for (auto index = static_cast<std::uint32_t>(begin); index < end; ++index) {
      elements[index].*part = some(whole.*part, {&index, 1});
    }
  });
  return elements;
}

std::vector<Geometry> splitGeometry(const Geometry& whole) {
  if (const std::size_t count = whole.instances.picks.size()) {
    return splitComponent(whole, &Geometry::instances, count, detail::someInstances);
  }
  if (const std::size_t count = whole.curves.curveCount()) {
    return splitComponent(whole, &Geometry::curves, count, detail::someCurves);
  }
  if (const std::size_t count = whole.surface.faceCount()) {
    return splitComponent(whole, &Geometry::surface, count, detail::someFaces);
  }
  return splitComponent(whole, &Geometry::points, whole.points.positions.size(),
                        detail::somePoints);
}

}  // namespace

void registerGeometryTypes(Module& module) {
  module.type<Geometry>(
      "Geometry", "Any mix of polygons, curves, points, instances and lights.",
      {.print = geometrySummary,
       .bytes = bytesHeldBy<Geometry>,
       .check = [](const Geometry& geometry) { validate(geometry); },
       .split = splitGeometry,
       .join = [](std::span<const Geometry> parts) { return detail::join(parts); },
       .withoutAttributes = detail::withoutAttributes});
  module.type<MaterialData>("Material", "A metallic-roughness material with its textures.",
                            {.print = materialSummary, .bytes = bytesHeldBy<MaterialData>});
  module.type<ImageData>("Image",
                         "Colour or data in one to four channels, of 8 or 16 bits or floats.",
                         {.print = imageSummary, .bytes = bytesHeldBy<ImageData>});
}

}  // namespace coppice::proc
