#include "coppice/scene/geometry_nodes.h"

#include <algorithm>
#include <typeinfo>
#include <unordered_map>

#include "coppice/core/progress.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/light.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/transform.h"
#include "coppice/scene/vertex_sets.h"

#include "scene/access.h"

namespace coppice {
namespace {

Array<Rgba> colorsIn(const Attributes& attributes) {
  const Array<Rgba>* colors = attributes.find<Rgba>("color");
  return colors ? *colors : Array<Rgba>();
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

std::vector<Array<InstanceTransform>> transformsByItem(const InstanceSet& instances) {
  if (instances.kit.size() == 1 || !instances.levelSizes.empty()) return {instances.transforms};
  std::vector<std::vector<InstanceTransform>> sorted(instances.kit.size());
  for (std::size_t at = 0; at < instances.picks.size(); ++at) {
    sorted[instances.picks[at]].push_back(instances.transforms[at]);
  }
  return {std::make_move_iterator(sorted.begin()), std::make_move_iterator(sorted.end())};
}

/// The levels of detail that `geometry` does nothing but wrap, or null. Each node above them would
/// cost a row for every tree of a forest.
const InstanceSet* bareLevelsOf(const Geometry& geometry) {
  const InstanceSet& instances = geometry.instances;
  const bool onlyWraps = geometry.origin == Vec3(0) && geometry.surface.faceCount() == 0 &&
                         geometry.curves.curveCount() == 0 && geometry.points.positions.empty() &&
                         geometry.lights.empty() && instances.transforms.size() == 1 &&
                         instances.transforms[0] == InstanceTransform();
  if (!onlyWraps) return nullptr;
  if (!instances.levelSizes.empty()) return &instances;
  const Geometry& item = instances.kit[instances.picks[0]];
  return item.name.empty() ? bareLevelsOf(item) : nullptr;
}

class GeometryConverter {
 public:
  struct Subtree {
    std::shared_ptr<Group> root;
    bool hasLights = false;
  };

  // Validation has bounded the depth.
  Subtree convert(const Geometry& geometry) {
    if (const auto known = subtrees_.find(&geometry); known != subtrees_.end())
      return known->second;
    checkCancelled();
    if (const InstanceSet* levels = bareLevelsOf(geometry)) {
      const Subtree lod = convertLevels(*levels);
      lod.root->setName(geometry.name);
      return subtrees_[&geometry] = lod;
    }
    Subtree made{geometry.origin == Vec3(0) ? make<Group>()
                                            : make<Transform>(Trs{.translation = geometry.origin}),
                 !geometry.lights.empty()};
    if (!geometry.name.empty()) made.root->setName(geometry.name);
    for (MeshPart& part : meshParts(geometry.surface)) {
      made.root->add<Shape>(std::move(part.mesh), materialFor(part.material));
    }
    if (geometry.curves.curveCount() > 0) {
      made.root->add<LineSet>(linesOfCurves(geometry.curves))->setWidth(1.5F);
    }
    if (const PointCloud& cloud = geometry.points; !cloud.positions.empty()) {
      made.root->add<PointSet>(cloud.positions, colorsIn(cloud.attributes))->setPointSize(3);
    }
    for (const LightData& light : geometry.lights) addLightTo(*made.root, light);
    addInstances(made, geometry.instances);
    return subtrees_[&geometry] = made;
  }

 private:
  Subtree convertLevels(const InstanceSet& levels) {
    const auto lod = make<Lod>();
    bool hasLights = false;
    for (std::size_t at = 0; at < levels.kit.size(); ++at) {
      const Subtree level = convert(levels.kit[at]);
      const Group& group = *level.root;
      const bool onlyWraps =
          typeid(group) == typeid(Group) && group.name().empty() && group.childCount() == 1;
      lod->addLevel(onlyWraps ? group.child(0) : level.root, levels.levelSizes[at]);
      hasLights = hasLights || level.hasLights;
    }
    return {lod, hasLights};
  }

  void addInstances(Subtree& parent, const InstanceSet& instances) {
    const std::vector<Array<InstanceTransform>> sorted = transformsByItem(instances);
    for (std::size_t pick = 0; pick < sorted.size(); ++pick) {
      if (sorted[pick].empty()) continue;
      const Subtree item =
          instances.levelSizes.empty() ? convert(instances.kit[pick]) : convertLevels(instances);
      parent.hasLights = parent.hasLights || item.hasLights;
      // A light below `Instances` would not shine.
      if (sorted[pick].size() > 1 && !item.hasLights) {
        parent.root->add<Instances>(sorted[pick])->addChild(item.root);
        continue;
      }
      for (const InstanceTransform& entry : sorted[pick]) {
        const Trs trs{entry.translation, glm::normalize(Quat(entry.rotation)), Vec3(entry.scale)};
        parent.root->add<Transform>(trs)->addChild(item.root);
      }
    }
  }

  std::shared_ptr<Material> materialFor(const MaterialData& data) {
    const auto known = std::ranges::find(materials_, data, &KnownMaterial::first);
    if (known != materials_.end()) return known->second;
    std::shared_ptr<Material> material;
    if (data.unlit) {
      material = make<UnlitMaterial>(data.factors.baseColor);
    } else {
      material = make<PbrMaterial>(data.factors);
    }
    if (!data.name.empty()) material->setName(data.name);
    material->setAlphaMode(data.alphaMode);
    material->setAlphaCutoff(data.alphaCutoff);
    material->setSidedness(data.doubleSided ? Sidedness::Both : Sidedness::Front);
    for (std::size_t slot = 0; slot < data.textures.size(); ++slot) {
      const TextureData& source = data.textures[slot];
      if (source.image.empty()) continue;
      const auto texture = make<Texture>(imageFor(source.image), source.sampler);
      texture->setTransform(source.transform);
      material->setTexture(static_cast<TextureSlot>(slot), texture);
    }
    return materials_.emplace_back(data, material).second;
  }

  std::shared_ptr<Image> imageFor(const ImageData& data) {
    const auto known =
        std::ranges::find_if(images_, [&](const auto& image) { return image->data() == data; });
    if (known != images_.end()) return *known;
    detail::Access::extras(*images_.emplace_back(make<Image>(data))).generated = true;
    return images_.back();
  }

  using KnownMaterial = std::pair<MaterialData, std::shared_ptr<Material>>;

  std::unordered_map<const Geometry*, Subtree> subtrees_;
  std::vector<KnownMaterial> materials_;
  std::vector<std::shared_ptr<Image>> images_;
};

}  // namespace

std::shared_ptr<Group> nodesFromGeometry(const Geometry& geometry) {
  validate(geometry);
  std::shared_ptr<Group> root = GeometryConverter().convert(geometry).root;
  if (bareLevelsOf(geometry) == nullptr) return root;
  // A caller may add children, which a `Lod` would take for levels.
  auto holder = make<Group>();
  holder->addChild(std::move(root));
  return holder;
}

}  // namespace coppice
