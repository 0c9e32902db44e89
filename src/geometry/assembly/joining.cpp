#include "geometry/assembly/joining.h"

#include <algorithm>
#include <functional>
#include <map>

#include "coppice/core/progress.h"
#include "coppice/geometry/surface_attributes.h"
#include "coppice/geometry/topology.h"

#include "core/math/finite.h"
#include "core/memory/mapped.h"
#include "core/memory/memory_check.h"
#include "geometry/assembly/item_catalog.h"
#include "geometry/assembly/kits.h"
#include "geometry/surface/attribute_mixing.h"
#include "geometry/tabulate.h"

namespace coppice::detail {
namespace {

/// One array of each input, one after another.
template <class Part, class T>
Array<T> concatenate(const std::vector<Part>& parts, Array<T> Part::* member) {
  std::size_t total = 0;
  for (const Part& part : parts) total += (part.*member).size();
  checkMemory(static_cast<double>(total), sizeof(T), "joined elements");
  if (total == 0) return {};
  std::vector<T> joined;
  joined.reserve(total);
  adviseDenseUse(joined.data(), total * sizeof(T));
  for (const Part& part : parts) {
    checkCancelled();
    joined.insert(joined.end(), (part.*member).begin(), (part.*member).end());
  }
  return joined;
}

template <class Part>
Array<std::uint32_t> joinStarts(const std::vector<Part>& parts,
                                Array<std::uint32_t> Part::* member) {
  std::vector<std::uint32_t> starts{0};
  for (const Part& part : parts) {
    const std::uint32_t offset = starts.back();
    const Array<std::uint32_t>& own = part.*member;
    for (std::size_t at = 1; at < own.size(); ++at) starts.push_back(offset + own[at]);
  }
  if (starts.size() == 1) return {};
  return starts;
}

template <class Part, class Count>
Attributes joinOn(const std::vector<Part>& parts, Attributes Part::* member, const Count& count) {
  return joinAttributes(mapped(parts, [&](const Part& part) {
    return AttributeRun{&(part.*member), std::invoke(count, part)};
  }));
}

constexpr auto positionCount = [](const auto& part) { return part.positions.size(); };

template <class Part>
std::vector<Part> partsWithPoints(std::span<const Part> parts) {
  std::vector<Part> filled;
  for (const Part& part : parts) {
    if (!part.positions.empty()) filled.push_back(part);
  }
  return filled;
}

/// An attribute that lies on different domains in different inputs goes to the corners.
void agreeOnDomains(std::vector<Surface>& parts) {
  std::map<std::string, std::set<Domain>> domainsOfName;
  for (const Surface& part : parts) {
    for (const Domain domain : surfaceDomains) {
      for (const Attribute& attribute : attributesOn(part, domain)) {
        domainsOfName[attribute.name].insert(domain);
      }
    }
  }
  for (const auto& [name, domains] : domainsOfName) {
    if (domains.size() == 1 || name == "id" || name == "material") continue;
    for (Surface& part : parts) {
      auto values = findAttribute(part, name, Domain::Corner);
      if (values) setAttribute(part, Domain::Corner, name, std::move(*values));
    }
  }
}

/// Makes the inputs' faces index one list of materials, and gives that list.
Array<MaterialData> agreeOnMaterials(std::vector<Surface>& parts) {
  const auto differs = [&](const Surface& part) { return part.materials != parts[0].materials; };
  if (std::ranges::none_of(parts, differs)) return parts[0].materials;
  std::vector<MaterialData> materials;
  const auto placeOf = [&](const MaterialData& material) {
    const auto place = std::ranges::find(materials, material) - materials.begin();
    if (place == std::ssize(materials)) materials.push_back(material);
    return static_cast<int>(place);
  };
  for (Surface& part : parts) {
    checkCancelled();
    std::vector<int> places(part.materials.size() + 1, -1);  // The last is the default's.
    Array<int> faces = attributeOrDefault<int>(part.faceAttributes, "material", part.faceCount());
    for (int& material : faces.edit()) {
      const std::size_t old = std::min(static_cast<std::size_t>(material), part.materials.size());
      if (places[old] < 0) {
        places[old] = placeOf(old < part.materials.size() ? part.materials[old] : MaterialData{});
      }
      material = places[old];
    }
    part.faceAttributes.set("material", std::move(faces));
  }
  return materials;
}

/// Makes the joined corners and edges index the joined points.
void offsetPointIndices(Surface& joined, const std::vector<Surface>& parts) {
  std::uint32_t* corner = joined.corners.edit().data();
  Segment* edge = joined.edges.edit().data();
  std::uint32_t offset = 0;
  for (const Surface& part : parts) {
    for (std::uint32_t& point : std::span(corner, part.corners.size())) point += offset;
    for (Segment& ends : std::span(edge, part.edges.size())) {
      ends = {ends[0] + offset, ends[1] + offset};
    }
    corner += part.corners.size();
    edge += part.edges.size();
    offset += static_cast<std::uint32_t>(part.positions.size());
  }
}

PointCloud joinClouds(std::span<const PointCloud> all) {
  const std::vector<PointCloud> parts = partsWithPoints(all);
  if (parts.size() == 1) return parts[0];
  return {concatenate(parts, &PointCloud::positions),
          joinOn(parts, &PointCloud::attributes, positionCount)};
}

InstanceSet joinInstances(std::vector<InstanceSet> parts) {
  std::erase_if(parts, [](const InstanceSet& part) { return part.transforms.empty(); });
  if (parts.empty()) return {};
  if (parts.size() == 1) return parts[0];
  ItemCatalog catalog;
  for (InstanceSet& part : parts) {
    checkCancelled();
    part = withLevelsInItem(std::move(part));
    std::vector<std::uint32_t> places(part.kit.size(), noIndex);
    for (std::uint32_t& pick : part.picks.edit()) {
      if (places[pick] == noIndex) places[pick] = catalog.add(part.kit[pick]);
      pick = places[pick];
    }
  }
  return {.kit = std::move(catalog).finish(),
          .transforms = concatenate(parts, &InstanceSet::transforms),
          .picks = concatenate(parts, &InstanceSet::picks),
          .attributes = joinOn(parts, &InstanceSet::attributes,
                               [](const InstanceSet& part) { return part.picks.size(); })};
}

/// The same shape in the same place, relative to another origin.
Geometry withOrigin(Geometry geometry, const Vec3& origin) {
  if (geometry.origin == origin) return geometry;
  const Vec3 shift = geometry.origin - origin;
  const auto shifted = [&](const Vec3f& position) {
    const Vec3f moved(Vec3(position) + shift);
    if (!isFinite(moved)) throw Error("two geometries lie too far apart");
    return moved;
  };
  for (Array<Vec3f>* positions :
       {&geometry.surface.positions, &geometry.curves.positions, &geometry.points.positions}) {
    *positions =
        tabulate(positions->size(), [&](std::size_t at) { return shifted((*positions)[at]); });
  }
  for (InstanceTransform& instance : geometry.instances.transforms.edit()) {
    instance.translation += shift;
  }
  for (LightData& light : geometry.lights.edit()) light.position = shifted(light.position);
  for (std::size_t at = 0; at < geometry.settings.size(); ++at) {
    auto* camera = std::get_if<CameraData>(&geometry.settings.edit()[at]);
    if (camera != nullptr) camera->position = shifted(camera->position);
  }
  geometry.origin = origin;
  return geometry;
}

}  // namespace

Surface join(std::span<const Surface> surfaces) {
  std::vector<Surface> parts = partsWithPoints(surfaces);
  if (parts.empty()) return {};
  if (parts.size() == 1) return parts[0];
  Surface joined{.positions = concatenate(parts, &Surface::positions),
                 .corners = concatenate(parts, &Surface::corners),
                 .faceStarts = joinStarts(parts, &Surface::faceStarts),
                 .materials = agreeOnMaterials(parts)};
  agreeOnDomains(parts);
  if (std::ranges::any_of(parts, [](const Surface& part) { return !part.edges.empty(); })) {
    for (Surface& part : parts) part.edges = edgesOf(part);
    joined.edges = concatenate(parts, &Surface::edges);
  }
  offsetPointIndices(joined, parts);
  joined.pointAttributes = joinOn(parts, &Surface::pointAttributes, positionCount);
  joined.edgeAttributes = joinOn(parts, &Surface::edgeAttributes,
                                 [](const Surface& part) { return part.edges.size(); });
  joined.faceAttributes = joinOn(parts, &Surface::faceAttributes, &Surface::faceCount);
  joined.cornerAttributes = joinOn(parts, &Surface::cornerAttributes,
                                   [](const Surface& part) { return part.corners.size(); });
  return joined;
}

Curves join(std::span<const Curves> sets) {
  std::vector<Curves> parts = partsWithPoints(sets);
  if (parts.size() == 1) return parts[0];
  // An attribute that one input has on its points goes to the points of all.
  std::set<std::string> onPoints;
  for (const Curves& part : parts) {
    for (const Attribute& attribute : part.pointAttributes) onPoints.insert(attribute.name);
  }
  onPoints.erase("id");
  for (Curves& part : parts) {
    for (const std::string& name : onPoints) {
      const AttributeArray* values = part.curveAttributes.find(name);
      if (!values || part.pointAttributes.find(name)) continue;
      part.pointAttributes.set(name, moveAttribute(part, *values, Domain::Curve, Domain::Point));
      part.curveAttributes.remove(name);
    }
  }
  return {.positions = concatenate(parts, &Curves::positions),
          .starts = joinStarts(parts, &Curves::starts),
          .closed = concatenate(parts, &Curves::closed),
          .pointAttributes = joinOn(parts, &Curves::pointAttributes, positionCount),
          .curveAttributes = joinOn(parts, &Curves::curveAttributes, &Curves::curveCount)};
}

Geometry join(std::span<const Geometry> geometries) {
  std::vector<Geometry> parts;
  for (const Geometry& part : geometries) {
    if (!isEmpty(part)) parts.push_back(withOrigin(part, (parts.empty() ? part : parts[0]).origin));
  }
  if (parts.empty()) return {};
  if (parts.size() == 1) return parts[0];
  const auto agrees = [&](const Geometry& part) { return part.name == parts[0].name; };
  return {.name = std::ranges::all_of(parts, agrees) ? parts[0].name : "",
          .origin = parts[0].origin,
          .surface = join(mapped(parts, &Geometry::surface)),
          .curves = join(mapped(parts, &Geometry::curves)),
          .points = joinClouds(mapped(parts, &Geometry::points)),
          .instances = joinInstances(mapped(parts, &Geometry::instances)),
          .lights = concatenate(parts, &Geometry::lights),
          .settings = concatenate(parts, &Geometry::settings)};
}

}  // namespace coppice::detail
