#include <deque>
#include <optional>

#include "coppice/geometry/detail_layers.h"

#include "geometry/assembly/tints.h"
#include "proc/c/boundary.h"
#include "procgeo/c/layout.h"

namespace coppice::detail {
namespace {

template <class Scalar, class T>
const Scalar* scalarsOf(const Array<T>& array) {
  return array.empty() ? nullptr : reinterpret_cast<const Scalar*>(array.data());
}

template <class Scalar, class Vector>
void copyComponents(Scalar* to, const Vector& vector) {
  for (int at = 0; at < Vector::length(); ++at) to[at] = vector[at];
}

// Each view points into data that outlives it, and into itself, so is never copied or moved.
struct Pinned {
  Pinned() = default;
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
};

struct ImageForC : CoppiceImage {
  explicit ImageForC(const ImageData& image)
      : CoppiceImage{image.size().width,
                     image.size().height,
                     image.channels(),
                     scalarsOf<std::uint8_t>(image.bytes()),
                     scalarsOf<float>(image.floats()),
                     scalarsOf<std::uint16_t>(image.words()),
                     static_cast<CoppiceImageKind>(image.kind())} {}
};

struct MaterialForC : CoppiceMaterial, Pinned {
  explicit MaterialForC(const MaterialData& given)
      : CoppiceMaterial{}, data(withDetailBaked(given)) {
    name = data.name.c_str();
    copyComponents(baseColor, data.factors.baseColor);
    metallic = data.factors.metallic;
    roughness = data.factors.roughness;
    copyComponents(emissive, data.factors.emissive);
    normalScale = data.factors.normalScale;
    alphaMode = static_cast<CoppiceAlphaMode>(data.alphaMode);
    alphaCutoff = data.alphaCutoff;
    doubleSided = data.doubleSided;
    unlit = data.unlit;
    // The C struct has a fixed layout, so it holds the first slots however many there are.
    static_assert(std::extent_v<decltype(maps)> <= textureSlotCount);
    for (std::size_t slot = 0; slot < std::size(maps); ++slot) {
      const TextureData& texture = data.textures[slot];
      const CoppiceImage*& map = texture.uvSet == 0 ? maps[slot] : secondUvMaps.at(slot);
      if (!texture.image.empty()) map = &images.emplace_back(texture.image);
      const Mat3 matrix = texture.transform.matrix();
      for (int column = 0; column < 3; ++column) {
        copyComponents(uvMatrices[slot] + 2 * column, Vec2f(matrix[column]));
      }
    }
  }

  MaterialData data;
  std::deque<ImageForC> images;
  std::array<const CoppiceImage*, textureSlotCount> secondUvMaps{};
};

struct MeshForC : CoppiceMesh, Pinned {
  explicit MeshForC(MeshPart made)
      : CoppiceMesh{}, submesh(std::move(made)), materialView(submesh.material) {
    vertexCount = submesh.mesh.positions.size();
    positions = scalarsOf<float>(submesh.mesh.positions);
    normals = scalarsOf<float>(submesh.mesh.normals);
    tangents = scalarsOf<float>(submesh.mesh.tangents);
    colors = scalarsOf<float>(submesh.mesh.colors);
    uvs = scalarsOf<float>(submesh.mesh.uv0);
    triangleCount = submesh.mesh.triangles.size();
    triangles = scalarsOf<std::uint32_t>(submesh.mesh.triangles);
    material = &materialView;
  }

  MeshPart submesh;
  MaterialForC materialView;
};

CoppiceLight lightForC(const LightData& data) {
  CoppiceLight light{.kind = static_cast<CoppiceLightKind>(data.kind),
                     .intensity = data.intensity,
                     .innerAngle = data.innerAngle,
                     .outerAngle = data.outerAngle,
                     .castsShadows = data.castsShadows};
  copyComponents(light.position, data.position);
  copyComponents(light.direction, data.direction);
  copyComponents(light.color, data.color);
  return light;
}

std::vector<CoppiceAttribute> attributesForC(const Geometry& geometry) {
  std::vector<CoppiceAttribute> all;
  int elements = 0;
  for (const Attributes* attributes : attributeSetsOf(geometry)) {
    for (const Attribute& attribute : *attributes) {
      if (isHidden(attribute.name)) continue;
      std::visit(
          [&](const auto& array) {
            all.push_back({attribute.name.c_str(), static_cast<CoppiceElements>(elements),
                           static_cast<CoppiceAttributeType>(attribute.values.index()),
                           array.size(), array.data()});
          },
          attribute.values);
    }
    ++elements;
  }
  return all;
}

struct GeometryForC : CoppiceGeometry, Pinned {
  explicit GeometryForC(const Geometry& geometry)
      : CoppiceGeometry{geometry.name.c_str(),
                        {geometry.origin.x, geometry.origin.y, geometry.origin.z},
                        geometry.surface.positions.size(),
                        scalarsOf<float>(geometry.surface.positions),
                        geometry.surface.faceCount(),
                        geometry.surface.faceStarts.data(),
                        geometry.surface.corners.data(),
                        geometry.surface.edges.size(),
                        scalarsOf<std::uint32_t>(geometry.surface.edges),
                        geometry.curves.positions.size(),
                        scalarsOf<float>(geometry.curves.positions),
                        geometry.curves.curveCount(),
                        geometry.curves.starts.data(),
                        geometry.curves.closed.data(),
                        geometry.points.positions.size(),
                        scalarsOf<float>(geometry.points.positions),
                        geometry.instances.transforms.size(),
                        scalarsOf<CoppiceInstance>(geometry.instances.transforms),
                        geometry.instances.picks.data(),
                        geometry.instances.levelSizes.size(),
                        scalarsOf<float>(geometry.instances.levelSizes)},
        source(geometry),
        attributes(attributesForC(geometry)),
        tints(tintsOf(geometry.instances)),
        items(geometry.instances.kit.size()) {
    for (const MaterialData& material : geometry.surface.materials)
      materials.emplace_back(material);
    for (const LightData& light : geometry.lights) lights.push_back(lightForC(light));
  }

  const Geometry& source;
  std::vector<CoppiceAttribute> attributes;
  Array<Rgba> tints;
  std::deque<MaterialForC> materials;
  std::vector<CoppiceLight> lights;
  // Made when they are first asked for.
  mutable std::vector<std::unique_ptr<GeometryForC>> items;
  mutable std::optional<std::deque<MeshForC>> meshes;
};

template <class View, class T>
const View* viewOfValue(const CoppiceValue* value) {
  const T& data = handleFromC(value).data.as<T>();
  if (!value->view) value->view = std::make_shared<const View>(data);
  return static_cast<const View*>(value->view.get());
}

const GeometryForC& geometryFromC(const CoppiceGeometry* geometry) {
  return static_cast<const GeometryForC&>(handleFromC(geometry));
}

}  // namespace
}  // namespace coppice::detail

using namespace coppice::detail;

const CoppiceGeometry* coppiceValueGeometry(const CoppiceValue* value) {
  return guardForC([&] { return viewOfValue<GeometryForC, coppice::Geometry>(value); });
}

const CoppiceMaterial* coppiceValueMaterial(const CoppiceValue* value) {
  return guardForC([&] { return viewOfValue<MaterialForC, coppice::MaterialData>(value); });
}

const CoppiceImage* coppiceValueImage(const CoppiceValue* value) {
  return guardForC([&] { return viewOfValue<ImageForC, coppice::ImageData>(value); });
}

const CoppiceMesh* coppiceGeometryMesh(const CoppiceGeometry* geometry, size_t index) {
  return guardForC([&] {
    const GeometryForC& view = geometryFromC(geometry);
    if (!view.meshes) {
      std::vector<coppice::MeshPart> submeshes = coppice::meshParts(view.source.surface);
      view.meshes.emplace();
      for (coppice::MeshPart& submesh : submeshes) view.meshes->emplace_back(std::move(submesh));
    }
    return elementForC(*view.meshes, index);
  });
}

const CoppiceGeometry* coppiceGeometryItem(const CoppiceGeometry* geometry, size_t index) {
  return guardForC([&]() -> const CoppiceGeometry* {
    const GeometryForC& view = geometryFromC(geometry);
    if (index >= view.items.size()) return nullptr;
    std::unique_ptr<GeometryForC>& item = view.items[index];
    if (!item) item = std::make_unique<GeometryForC>(view.source.instances.kit[index]);
    return item.get();
  });
}

const CoppiceAttribute* coppiceGeometryAttribute(const CoppiceGeometry* geometry, size_t index) {
  return guardForC([&] { return elementForC(geometryFromC(geometry).attributes, index); });
}

const CoppiceMaterial* coppiceGeometryMaterial(const CoppiceGeometry* geometry, size_t index) {
  return guardForC([&] { return elementForC(geometryFromC(geometry).materials, index); });
}

const CoppiceLight* coppiceGeometryLight(const CoppiceGeometry* geometry, size_t index) {
  return guardForC([&] { return elementForC(geometryFromC(geometry).lights, index); });
}

const float* coppiceGeometryInstanceTints(const CoppiceGeometry* geometry) {
  return guardForC([&] { return scalarsOf<float>(geometryFromC(geometry).tints); });
}

const float* coppiceMeshSecondUvs(const CoppiceMesh* mesh) {
  return guardForC([&] {
    return scalarsOf<float>(static_cast<const MeshForC&>(handleFromC(mesh)).submesh.mesh.uv1);
  });
}

const CoppiceImage* coppiceMaterialSecondUvMap(const CoppiceMaterial* material,
                                               CoppiceTextureSlot slot) {
  return guardForC([&] {
    return static_cast<const MaterialForC&>(handleFromC(material)).secondUvMaps.at(slot);
  });
}
