#include "coppice/scene/geometry_nodes.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <typeinfo>
#include <unordered_map>

#include "coppice/core/progress.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/effects.h"
#include "coppice/scene/fog.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/light.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/sky.h"
#include "coppice/scene/transform.h"
#include "coppice/scene/vertex_sets.h"

#include "core/memory/memory_check.h"
#include "geometry/assembly/tints.h"
#include "geometry/surface/attribute_types.h"
#include "scene/graph/object_state.h"
#include "scene/resources/material_rules.h"

namespace coppice {
namespace {

Array<Rgba> colorsIn(const Attributes& attributes) {
  const AttributeArray* colors = attributes.find("color");
  return colors ? detail::attributeAs<Rgba>(*colors) : Array<Rgba>();
}

LineData linesOfCurves(const Curves& curves) {
  LineData lines{.positions = curves.positions, .colors = colorsIn(curves.pointAttributes)};
  const Array<Rgba> curveColors =
      lines.colors.empty() ? colorsIn(curves.curveAttributes) : Array<Rgba>();
  std::vector<Segment>& segments = lines.segments.edit();
  for (std::size_t curve = 0; curve < curves.curveCount(); ++curve) {
    const std::uint32_t first = curves.starts[curve];
    const std::uint32_t last = curves.starts[curve + 1] - 1;
    for (std::uint32_t point = first; point < last; ++point) segments.push_back({point, point + 1});
    if (curves.closed[curve] != 0 && last - first > 1) segments.push_back({last, first});
    if (!curveColors.empty()) lines.colors.edit().resize(last + 1, curveColors[curve]);
  }
  return lines;
}

std::shared_ptr<Light> lightOfKind(const LightData& data) {
  if (data.kind == LightData::Kind::Directional) return make<DirectionalLight>();
  std::shared_ptr<PositionalLight> light;
  if (data.kind == LightData::Kind::Point) {
    light = make<PointLight>();
  } else {
    const auto spot = make<SpotLight>();
    spot->setCone(
        {.beamWidth = std::min(data.innerAngle, data.outerAngle), .cutOffAngle = data.outerAngle});
    light = spot;
  }
  light->setAttenuation({.constant = 0, .quadratic = 1});
  return light;
}

void addLightTo(Group& group, const LightData& data) {
  const std::shared_ptr<Light> light = lightOfKind(data);
  light->setColor(data.color);
  light->setIntensity(data.intensity);
  light->setDirection(data.direction);
  light->setCastsShadows(data.castsShadows);
  group.add<Transform>(Trs{.translation = data.position})->addChild(light);
}

void addSettingTo(Group& group, const CameraData& data) {
  const Quat rotation = glm::quat_cast(lookAlong(Vec3(0), data.direction, data.up));
  const auto holder = group.add<Transform>(Trs{.translation = data.position, .rotation = rotation});
  const auto camera = holder->add<PerspectiveCamera>();
  camera->setName(data.name);
  camera->setLens({.fieldOfView = data.fieldOfView,
                   .nearClip = 0.1,
                   .farClip = std::numeric_limits<double>::infinity()});
}

void addSettingTo(Group& group, const SkyData& data) { group.add<Sky>(data); }
void addSettingTo(Group& group, const EffectsData& data) { group.add<Effects>(data); }

void addSettingTo(Group& group, const FogData& data) {
  group.add<Fog>(data.color, data.visibilityRange);
}

/// An item, a material or a pick, with a tint, as the key of a map.
template <class T>
using TintedKey = std::pair<T, std::array<std::uint32_t, 4>>;

template <class T>
TintedKey<T> withTint(T thing, const Rgba& tint) {
  return {thing, std::bit_cast<std::array<std::uint32_t, 4>>(tint)};
}

/// The instances that look alike.
struct InstanceBatch {
  std::uint32_t pick = 0;
  Rgba tint{1};
  Array<InstanceTransform> transforms{};
};

std::vector<InstanceBatch> batchesOf(const InstanceSet& instances) {
  if (instances.picks.empty()) return {};
  const Array<Rgba> tints = detail::tintsOf(instances);
  if (tints.empty() && (instances.kit.size() == 1 || !instances.levelSizes.empty())) {
    return {{.transforms = instances.transforms}};
  }
  std::map<TintedKey<std::uint32_t>, std::vector<InstanceTransform>> sorted;
  for (std::size_t at = 0; at < instances.picks.size(); ++at) {
    sorted[withTint(instances.picks[at], tints.empty() ? Rgba(1) : tints[at])].push_back(
        instances.transforms[at]);
  }
  std::vector<InstanceBatch> batches;
  batches.reserve(sorted.size());
  for (auto& [key, transforms] : sorted) {
    batches.push_back({key.first, std::bit_cast<Rgba>(key.second), std::move(transforms)});
  }
  return batches;
}

/// The levels of detail that `geometry` does nothing but wrap, or null. Each node above them would
/// cost a row for every tree of a forest.
const InstanceSet* bareLevelsOf(const Geometry& geometry) {
  const InstanceSet& instances = geometry.instances;
  const bool onlyWraps =
      geometry.origin == Vec3(0) && geometry.surface.faceCount() == 0 &&
      geometry.curves.curveCount() == 0 && geometry.points.positions.empty() &&
      geometry.lights.empty() && geometry.settings.empty() && instances.transforms.size() == 1 &&
      instances.transforms[0] == InstanceTransform() && detail::tintsOf(instances).empty();
  if (!onlyWraps) return nullptr;
  if (!instances.levelSizes.empty()) return &instances;
  const Geometry& item = instances.kit[instances.picks[0]];
  return item.name.empty() ? bareLevelsOf(item) : nullptr;
}

class GeometryConverter {
 public:
  struct Subtree {
    std::shared_ptr<Group> root;
    bool needsTransforms = false;  ///< It has lights or settings, which `Instances` would ignore.
  };

  // Validation has bounded the depth.
  Subtree convert(const Geometry& geometry, const Rgba& tint) {
    const auto key = withTint(&geometry, tint);
    if (const auto known = subtrees_.find(key); known != subtrees_.end()) return known->second;
    checkCancelled();
    detail::checkMemory(static_cast<double>(subtrees_.size()), 1024, "items of different colours");
    if (const InstanceSet* levels = bareLevelsOf(geometry)) {
      const Subtree lod = convertLevels(*levels, tint);
      lod.root->setName(geometry.name);
      return subtrees_[key] = lod;
    }
    Subtree made{geometry.origin == Vec3(0) ? make<Group>()
                                            : make<Transform>(Trs{.translation = geometry.origin}),
                 !geometry.lights.empty() || !geometry.settings.empty()};
    if (!geometry.name.empty()) made.root->setName(geometry.name);
    for (const SharedMesh& part : meshesOf(geometry.surface)) {
      made.root->add<Shape>(part.mesh, materialFor(part.material, tint));
    }
    addLinesAndPoints(*made.root, geometry, tint);
    for (const LightData& light : geometry.lights) addLightTo(*made.root, light);
    for (const SceneSetting& setting : geometry.settings) {
      std::visit([&](const auto& data) { addSettingTo(*made.root, data); }, setting);
    }
    addInstances(made, geometry.instances, tint);
    return subtrees_[key] = made;
  }

 private:
  struct SharedMesh {
    std::shared_ptr<Mesh> mesh;
    std::size_t material;  // In `materialData_`.
  };

  /// All the tints of an item share them.
  const std::vector<SharedMesh>& meshesOf(const Surface& surface) {
    const auto [entry, isNew] = meshes_.try_emplace(&surface);
    if (!isNew) return entry->second;
    for (MeshPart& part : meshParts(surface)) {
      const std::size_t material =
          std::ranges::find(materialData_, part.material) - materialData_.begin();
      if (material == materialData_.size()) materialData_.push_back(std::move(part.material));
      entry->second.push_back({make<Mesh>(std::move(part.mesh)), material});
    }
    return entry->second;
  }

  static void addLinesAndPoints(Group& group, const Geometry& geometry, const Rgba& tint) {
    const auto paint = [&](VertexSet& set) {
      if (tint != Rgba(1)) set.setMaterial(make<UnlitMaterial>(tint));
    };
    if (geometry.curves.curveCount() > 0) {
      const auto lines = group.add<LineSet>(linesOfCurves(geometry.curves));
      lines->setWidth(1.5F);
      paint(*lines);
    }
    if (const PointCloud& cloud = geometry.points; !cloud.positions.empty()) {
      const auto points = group.add<PointSet>(cloud.positions, colorsIn(cloud.attributes));
      points->setPointSize(3);
      paint(*points);
    }
  }

  Subtree convertLevels(const InstanceSet& levels, const Rgba& tint) {
    const auto lod = make<Lod>();
    bool needsTransforms = false;
    for (std::size_t at = 0; at < levels.kit.size(); ++at) {
      const Subtree level = convert(levels.kit[at], tint);
      const Group& group = *level.root;
      const bool onlyWraps =
          typeid(group) == typeid(Group) && group.name().empty() && group.childCount() == 1;
      lod->addLevel(onlyWraps ? group.child(0) : level.root, levels.levelSizes[at]);
      needsTransforms = needsTransforms || level.needsTransforms;
    }
    return {lod, needsTransforms};
  }

  void addInstances(Subtree& parent, const InstanceSet& instances, const Rgba& outerTint) {
    for (const InstanceBatch& batch : batchesOf(instances)) {
      const Rgba tint = outerTint * batch.tint;
      const Subtree item = instances.levelSizes.empty() ? convert(instances.kit[batch.pick], tint)
                                                        : convertLevels(instances, tint);
      parent.needsTransforms = parent.needsTransforms || item.needsTransforms;
      if (batch.transforms.size() > 1 && !item.needsTransforms) {
        parent.root->add<Instances>(batch.transforms)->addChild(item.root);
        continue;
      }
      for (const InstanceTransform& entry : batch.transforms) {
        const Trs trs{entry.translation, glm::normalize(Quat(entry.rotation)), Vec3(entry.scale)};
        parent.root->add<Transform>(trs)->addChild(item.root);
      }
    }
  }

  std::shared_ptr<Material> materialFor(std::size_t index, const Rgba& tint) {
    std::shared_ptr<Material>& material = materials_[withTint(index, tint)];
    if (material) return material;
    MaterialData data = materialData_[index];
    data.factors.baseColor *= tint;
    material =
        detail::materialFromData(data, [&](const ImageData& image) { return imageFor(image); });
    return material;
  }

  std::shared_ptr<Image> imageFor(const ImageData& data) {
    const auto known =
        std::ranges::find_if(images_, [&](const auto& image) { return image->data() == data; });
    if (known != images_.end()) return *known;
    detail::setFlag(*images_.emplace_back(make<Image>(data)), detail::Flag::Generated);
    return images_.back();
  }

  std::map<TintedKey<const Geometry*>, Subtree> subtrees_;
  std::unordered_map<const Surface*, std::vector<SharedMesh>> meshes_;
  std::vector<MaterialData> materialData_;
  std::map<TintedKey<std::size_t>, std::shared_ptr<Material>> materials_;
  std::vector<std::shared_ptr<Image>> images_;
};

}  // namespace

std::shared_ptr<Group> nodesFromGeometry(const Geometry& geometry) {
  validate(geometry);
  std::shared_ptr<Group> root = GeometryConverter().convert(geometry, Rgba(1)).root;
  if (bareLevelsOf(geometry) == nullptr) return root;
  // A caller may add children, which a `Lod` would take for levels.
  auto holder = make<Group>();
  holder->addChild(std::move(root));
  return holder;
}

}  // namespace coppice
