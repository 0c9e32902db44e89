#include <variant>

#include "coppice/geometry/material_properties.h"
#include "coppice/scene/shader_material.h"

#include "io/common/passthrough.h"
#include "io/gltf/extension/records.h"
#include "io/gltf/schema/point_attributes.h"
#include "scene/graph/object_state.h"

namespace coppice::detail::gltf {
namespace {

void describeMade(Record& record, std::shared_ptr<Image>& image) { record.pixels(image); }

void describeMade(Record& record, std::shared_ptr<Switch>& control) {
  if (record.reading()) control = make<Switch>();
  record.property("on", *control, &Switch::on, &Switch::setOn, true);
}

void describeMade(Record& record, std::shared_ptr<Texture>& texture) {
  if (record.reading()) texture = make<Texture>();
  record.property("image", *texture, &Texture::image, &Texture::setImage);
  record.property("uvSet", *texture, &Texture::uvSet, &Texture::setUvSet, 0);
  Sampler sampler = texture->sampler();
  record.field("wrapU", sampler.wrapU, Wrap::Repeat);
  record.field("wrapV", sampler.wrapV, Wrap::Repeat);
  record.field("magnify", sampler.magnify, Filter::Linear);
  record.field("minify", sampler.minify, Filter::Linear);
  record.field("mipmaps", sampler.mipmaps, MipFilter::Linear);
  UvTransform transform = texture->transform();
  record.field("translation", transform.translation, Vec2f(0));
  record.field("rotation", transform.rotation, 0);
  record.field("scale", transform.scale, Vec2f(1));
  record.field("center", transform.center, Vec2f(0));
  if (!record.reading()) return;
  texture->setSampler(sampler);
  texture->setTransform(transform);
}

/// For PBR and Phong. The table's names and defaults are the format's, and a test holds them still.
template <class Lit>
void describeShading(Record& record, Lit& material) {
  auto factors = material.factors();
  using Factors = decltype(factors);
  forEachFactor<Factors>([&](const MaterialProperty& property, auto member) {
    record.field(property.name, factors.*member, Factors().*member);
  });
  if (record.reading()) material.setFactors(factors);
}

void describeShading(Record& record, UnlitMaterial& material) {
  record.property("color", material, &UnlitMaterial::color, &UnlitMaterial::setColor, Rgba(1));
}

/// The member's key is the GLSL type.
template <class T>
void describeUniformAs(Record& record, std::string_view key, ShaderMaterial::Uniform& uniform) {
  if (record.reading() && record.json()[key]) uniform = T();
  if (T* value = std::get_if<T>(&uniform)) record.required(key, *value);
}

void describeUniform(Record& record, std::pair<std::string, ShaderMaterial::Uniform>& entry) {
  auto& [name, uniform] = entry;
  record.required("name", name);
  if (record.reading()) uniform = glm::mat4();  // The last: it is required if no other is there.
  describeUniformAs<int>(record, "int", uniform);
  describeUniformAs<float>(record, "float", uniform);
  describeUniformAs<Vec2f>(record, "vec2", uniform);
  describeUniformAs<Vec3f>(record, "vec3", uniform);
  describeUniformAs<Vec4f>(record, "vec4", uniform);
  describeUniformAs<glm::mat3>(record, "mat3", uniform);
  describeUniformAs<glm::mat4>(record, "mat4", uniform);
}

void describeShading(Record& record, ShaderMaterial& material) {
  ShaderSource source = material.source();
  record.field("fragment", source.fragment);
  record.field("vertex", source.vertex);
  std::vector<std::pair<std::string, ShaderMaterial::Uniform>> uniforms(material.uniforms().begin(),
                                                                        material.uniforms().end());
  record.list("uniforms", uniforms, describeUniform);
  std::vector<std::pair<std::string, std::shared_ptr<Texture>>> samplers;
  for (const auto& sampler : material.samplers()) samplers.emplace_back(sampler);
  record.list("samplers", samplers, [](Record& inner, auto& sampler) {
    inner.required("name", sampler.first);
    inner.required("texture", sampler.second);
  });
  if (!record.reading()) return;
  material.setSource(source);
  for (const auto& [name, uniform] : uniforms) material.setUniform(name, uniform);
  for (const auto& [name, texture] : samplers) material.setSampler(name, texture);
}

/// Returns whether the material is of this type.
template <class T, class... Args>
bool describeMaterialAs(Record& record, std::string type, std::shared_ptr<Material>& material,
                        const Args&... args) {
  if (record.reading() && record.json()["type"].string() == type) material = make<T>(args...);
  auto* typed = dynamic_cast<T*>(material.get());
  if (typed == nullptr) return false;
  record.required("type", type);
  describeShading(record, *typed);
  return true;
}

void describeMade(Record& record, std::shared_ptr<Material>& material) {
  if (!describeMaterialAs<PbrMaterial>(record, "pbr", material) &&
      !describeMaterialAs<PhongMaterial>(record, "phong", material) &&
      !describeMaterialAs<UnlitMaterial>(record, "unlit", material) &&
      !describeMaterialAs<ShaderMaterial>(record, "shader", material, ShaderSource())) {
    record.json()["type"].failAsNot("one of pbr, phong, unlit, shader");
  }
  record.property("alphaMode", *material, &Material::alphaMode, &Material::setAlphaMode,
                  AlphaMode::Opaque);
  record.property("alphaCutoff", *material, &Material::alphaCutoff, &Material::setAlphaCutoff,
                  defaultAlphaCutoff);
  record.property("sidedness", *material, &Material::sidedness, &Material::setSidedness,
                  Sidedness::FromMesh);
  const std::size_t slots = record.reading() ? textureSlotCount : material->slotsInUse();
  for (const TextureProperty& property : std::span(textureProperties).first(slots)) {
    std::shared_ptr<Texture> texture = material->texture(property.slot);
    record.field(std::string(property.name) + "Texture", texture);
    if (record.reading()) material->setTexture(property.slot, texture);
  }
}

void describeInfluences(Record& record, Array<Influence>& influences) {
  Array<std::uint32_t> joints;
  Array<float> weights;
  for (const auto [joint, weight] : influences) {
    joints.edit().push_back(joint);
    weights.edit().push_back(weight);
  }
  record.field("joints", joints);
  record.field("weights", weights);
  if (!record.reading()) return;
  if (joints.size() != weights.size())
    record.json().fail("has unequal numbers of joints and weights");
  record.reserve(joints.size(), sizeof(Influence));
  for (std::size_t index = 0; index < joints.size(); ++index) {
    influences.edit().push_back({joints[index], weights[index]});
  }
}

void describeMade(Record& record, std::shared_ptr<Mesh>& mesh) {
  MeshData data = record.reading() ? MeshData() : mesh->data();
  record.field("positions", data.positions);
  record.field("triangles", data.triangles);
  record.field("normals", data.normals);
  record.field("tangents", data.tangents);
  record.field("colors", data.colors);
  record.field("uv0", data.uv0);
  record.field("uv1", data.uv1);
  record.field("solid", data.solid, false);
  describeInfluences(record, data.influences);
  record.list("targets", data.targets, [](Record& inner, MorphTarget& target) {
    inner.field("name", target.name);
    inner.field("positions", target.positions);
    inner.field("normals", target.normals);
    inner.field("tangents", target.tangents);
  });
  if (record.reading()) mesh = make<Mesh>(std::move(data));
}

void describeMade(Record& record, std::shared_ptr<Skin>& skin) {
  std::vector<std::shared_ptr<Group>> joints;
  Array<Mat4> matrices;
  if (!record.reading()) {
    for (std::size_t index = 0; index < skin->jointCount(); ++index)
      joints.push_back(skin->joint(index));
    matrices = skin->inverseBindMatrices();
  }
  record.field("joints", joints);
  record.field("inverseBindMatrices", matrices);
  if (record.reading()) skin = make<Skin>(joints, matrices);
}

template <class T>
void describeResourceAs(Record& record, std::shared_ptr<Object>& resource) {
  auto typed = std::static_pointer_cast<T>(resource);
  describeMade(record, typed);
  resource = typed;
}

template <class T>
bool describeReferenceAs(Record& record, std::string_view key, std::shared_ptr<Object>& resource) {
  auto typed = std::dynamic_pointer_cast<T>(resource);
  record.field(key, typed);
  if (typed) resource = typed;
  return typed != nullptr;
}

void describeReference(Record& record, std::shared_ptr<Object>& resource) {
  const bool known = describeReferenceAs<Mesh>(record, "mesh", resource) ||
                     describeReferenceAs<Material>(record, "material", resource) ||
                     describeReferenceAs<Texture>(record, "texture", resource) ||
                     describeReferenceAs<Image>(record, "image", resource) ||
                     describeReferenceAs<Switch>(record, "switch", resource);
  if (resource && !known) {
    throw UsageError("a node can save meshes, materials, textures, images and switches, but not " +
                     describe(*resource));
  }
}

}  // namespace

void describePassthrough(Record& record, Object& object) {
  Value members = passthroughOf(object).members;
  const std::span<const ExtraAttribute> kept = extraAttributesOf(object);
  std::vector<ExtraAttribute> attributes(kept.begin(), kept.end());
  record.field("passthrough", members);
  record.list("attributes", attributes, [](Record& inner, ExtraAttribute& attribute) {
    inner.required("name", attribute.name);
    inner.required("components", attribute.components);
    inner.field("values", attribute.values);
  });
  if (!record.reading()) return;
  if (members.is<Value::Map>()) editPassthrough(object).members = std::move(members);
  if (auto* points = dynamic_cast<PointSet*>(&object)) moveToProperties(attributes, *points);
  keepExtraAttributes(object, std::move(attributes));
}

void describeResource(Record& record, ResourceTable table, std::shared_ptr<Object>& resource) {
  constexpr std::array describers{describeResourceAs<Image>,    describeResourceAs<Texture>,
                                  describeResourceAs<Material>, describeResourceAs<Mesh>,
                                  describeResourceAs<Switch>,   describeResourceAs<Skin>};
  describers[static_cast<std::size_t>(table)](record, resource);
  record.identity(*resource);
  describePassthrough(record, *resource);
}

void describeCustomData(Record& record, CustomData& custom) {
  record.required("type", custom.type);
  record.field("data", custom.data);
  record.list("parts", custom.context.parts, describeReference);
  std::optional<std::uint32_t> shownChild = custom.context.shownChild;
  record.field("shownChild", shownChild);
  custom.context.shownChild = shownChild;
}

void describeClip(Record& record, Clip& clip) {
  record.field("name", clip.name);
  record.field("extras", clip.userData);
  record.list("tracks", clip.tracks, [](Record& inner, Track& track) {
    std::shared_ptr<Node> target = track.target.lock();
    inner.required("node", target);
    track.target = target;
    inner.required("property", track.property);
    inner.field("interpolation", track.interpolation, Interpolation::Linear);
    inner.field("times", track.times);
    inner.field("values", track.values);
    if (inner.reading()) validate(track);
  });
}

}  // namespace coppice::detail::gltf
