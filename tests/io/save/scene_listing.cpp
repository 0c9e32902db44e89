#include "io/save/scene_listing.h"

#include <map>
#include <sstream>
#include <typeinfo>

#include "coppice/geometry/material_properties.h"
#include "coppice/scene/animator.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/fog.h"
#include "coppice/scene/instances.h"
#include "coppice/scene/joint.h"
#include "coppice/scene/label.h"
#include "coppice/scene/light.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/shader_material.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/switch_group.h"
#include "coppice/scene/variants.h"
#include "coppice/scene/vertex_sets.h"

#include "io/paging/page_reference.h"
#include "io/save/random_scene.h"
#include "scene/graph/object_state.h"

namespace coppice::test {
namespace {

class SceneLister {
 public:
  std::string list(const Node& root) {
    text_.imbue(std::locale::classic());
    text_.precision(17);
    numberOf(&root);
    for (std::size_t next = 0; next < met_.size(); ++next) {
      const Object& object = *met_[next];
      // A loaded image is of a private subclass.
      put(next, dynamic_cast<const Image*>(&object) ? "image" : typeid(object).name());
      put(object.name(), object.userData());
      putGroup(object);
      putLargeWorld(object);
      putDrawable(object);
      putFixture(object);
      putMaterial(object);
      putPart(object);
      text_ << '\n';
    }
    return text_.str();
  }

 private:
  std::size_t numberOf(const Object* object) {
    const auto [entry, isNew] = numbers_.try_emplace(object, met_.size());
    if (isNew) met_.push_back(object);
    return entry->second;
  }

  template <class... Values>
  void put(const Values&... values) {
    ((putOne(values), text_ << ' '), ...);
  }

  template <class T>
  void putOne(const T& value) {
    if constexpr (std::is_convertible_v<T, std::string_view>) {
      text_ << '"' << value << '"';
    } else if constexpr (std::is_enum_v<T>) {
      text_ << static_cast<int>(value);
    } else if constexpr (std::is_arithmetic_v<T>) {
      text_ << value + 0;
    } else if constexpr (requires { T::length(); }) {
      for (int index = 0; index < T::length(); ++index) put(value[index]);
    } else {
      text_ << '[';
      for (const auto& element : value) put(element);
      text_ << ']';
    }
  }
  template <class T>
  void putOne(const std::shared_ptr<T>& object) {
    text_ << '#' << (object ? std::to_string(numberOf(object.get())) : "null");
  }
  template <class First, class Second>
  void putOne(const std::pair<First, Second>& pair) {
    put(pair.first, pair.second);
  }
  template <class T>
  void putOne(const std::optional<T>& value) {
    value ? put(*value) : put("none");
  }
  void putOne(const ShaderMaterial::Uniform& uniform) {
    put(uniform.index());
    std::visit([&](const auto& value) { put(value); }, uniform);
  }
  void putOne(const Value& value) {
    if (value.is<bool>()) put("bool", value.as<bool>());
    if (value.is<std::int64_t>()) put("whole", value.as<std::int64_t>());
    if (value.is<double>()) put("real", value.as<double>());
    if (value.is<std::string>()) put(value.as<std::string>());
    if (value.is<Value::List>()) put("list", value.as<Value::List>());
    if (value.is<Value::Map>()) put("map", value.as<Value::Map>());
  }
  void putOne(const InstanceTransform& it) { put(it.translation, it.rotation, it.scale); }
  void putOne(const Influence& it) { put(it.joint, it.weight); }
  void putOne(const MorphTarget& it) { put(it.name, it.positions, it.normals, it.tangents); }
  void putOne(const Mimic& it) { put(it.joint, it.multiplier, it.offset); }
  void putOne(const MaterialVariant& it) { put(it.name, it.material); }
  void putOne(const Stroke& it) { put(it.color, it.width); }
  void putOne(const Intrinsics& it) {
    put(it.fx, it.fy, it.cx, it.cy, it.size.width, it.size.height, it.model);
    for (const double term : it.distortion) put(term);
  }
  void putOne(const Clip& it) { put(it.name, it.tracks, it.userData); }
  void putOne(const Track& it) {
    put(it.target.lock(), it.property, it.times, it.values, it.interpolation);
  }

  void putGroup(const Object& object) {
    if (const auto* it = dynamic_cast<const Node*>(&object)) {
      put(it->visible(), it->enabled(), it->layers(), it->fixedId(), it->classId());
      if (const detail::VariantTable* table = detail::variantTableOf(*it)) {
        put(variantsOf(it), table->selected, table->defaultMaterial);
      }
      if (const auto animator = it->behaviour<Animator>()) put(animator->clips());
    }
    if (const auto* it = dynamic_cast<const Group*>(&object)) put(*it);
    if (const auto* it = dynamic_cast<const Transform*>(&object))
      put(it->translation(), it->rotation(), it->scale(), it->offset());
    if (const auto* it = dynamic_cast<const Joint*>(&object)) {
      const auto& [kind, translation, rotation, axis, lower, upper, mimic, keyframes] = it->data();
      put(kind, translation, rotation, axis, lower, upper, mimic, it->value());
      for (const auto& [name, values] : keyframes) put(name, values);
    }
    if (const auto* it = dynamic_cast<const Gimbal*>(&object)) put(it->target());
    if (const auto* it = dynamic_cast<const Beacon*>(&object)) put(it->channel);
    if (const auto* it = dynamic_cast<const AffineTransform*>(&object)) put(it->matrix());
    if (const auto* it = dynamic_cast<const Instances*>(&object)) put(it->transforms());
    if (const auto* it = dynamic_cast<const SwitchGroup*>(&object)) put(it->control());
    if (const auto* it = dynamic_cast<const BoundsGroup*>(&object)) put(it->stroke());
    if (const auto* it = dynamic_cast<const HighlightGroup*>(&object)) put(it->stroke());
    if (const auto* it = dynamic_cast<const TransparentGroup*>(&object)) put(it->transparency());
    if (const auto* it = dynamic_cast<const ViewportOverlay*>(&object)) put(it->anchor());
  }

  void putLargeWorld(const Object& object) {
    if (const auto* it = dynamic_cast<const Lod*>(&object))
      put(it->minSizes(), it->hysteresis(), it->referenceBox().min, it->referenceBox().max);
    const auto* page = dynamic_cast<const PagedGroup*>(&object);
    if (page == nullptr) return;
    put(page->bounds().min, page->bounds().max, page->range(), page->standIn(), page->content());
    if (const auto* it = dynamic_cast<const detail::ReferencedPageSource*>(page->source().get())) {
      std::vector<std::string> warnings;
      const auto [type, file, data] = it->reference(warnings);
      put(type, file.string(), data);
    }
  }

  void putDrawable(const Object& object) {
    if (const auto* it = dynamic_cast<const Shape*>(&object))
      put(it->mesh(), it->material(), it->skin(), it->morphWeights());
    if (const auto* it = dynamic_cast<const VertexSet*>(&object))
      put(it->positions(), it->colors(), it->material());
    if (const auto* it = dynamic_cast<const LineSet*>(&object)) put(it->segments(), it->width());
    if (const auto* it = dynamic_cast<const PointSet*>(&object)) put(it->pointSize());
    if (const auto* it = dynamic_cast<const Label*>(&object)) {
      const auto& [size, space, color, anchor, shift] = it->style();
      put(size, space, color, anchor, shift);
    }
    if (const auto* it = dynamic_cast<const Text*>(&object))
      put(it->text(), it->font().file().string());
    if (const auto* it = dynamic_cast<const Sprite*>(&object)) put(it->image());
    if (const auto* it = dynamic_cast<const Twins*>(&object)) put(it->mesh, it->gap);
  }

  void putFixture(const Object& object) {
    if (const auto* it = dynamic_cast<const Fog*>(&object)) put(it->color(), it->visibilityRange());
    if (const auto* it = dynamic_cast<const Light*>(&object)) {
      put(it->on(), it->color(), it->intensity(), it->ambientIntensity(), it->direction(),
          it->castsShadows(), it->units());
    }
    if (const auto* it = dynamic_cast<const PositionalLight*>(&object)) {
      const auto& [constant, linear, quadratic] = it->attenuation();
      put(constant, linear, quadratic, it->range());
    }
    if (const auto* it = dynamic_cast<const SpotLight*>(&object)) {
      const auto& [beam, cutOff, exponent] = it->cone();
      put(beam, cutOff, exponent);
    }
    if (const auto* it = dynamic_cast<const Camera*>(&object)) {
      const auto& [projection, angle, side, height, nearClip, farClip, intrinsics] = it->lens();
      put(projection, angle, side, height, nearClip, farClip, intrinsics, it->seenLayers());
    }
  }

  template <class Factors>
  void putFactors(const Factors& factors) {
    forEachFactor<Factors>([&](const MaterialProperty&, auto member) { put(factors.*member); });
  }

  void putMaterial(const Object& object) {
    if (const auto* it = dynamic_cast<const Material*>(&object)) {
      put(it->alphaMode(), it->alphaCutoff(), it->sidedness());
      for (std::size_t slot = 0; slot < textureSlotCount; ++slot)
        put(it->texture(static_cast<TextureSlot>(slot)));
    }
    if (const auto* it = dynamic_cast<const PbrMaterial*>(&object)) putFactors(it->factors());
    if (const auto* it = dynamic_cast<const PhongMaterial*>(&object)) putFactors(it->factors());
    if (const auto* it = dynamic_cast<const UnlitMaterial*>(&object)) put(it->color());
    if (const auto* it = dynamic_cast<const ShaderMaterial*>(&object)) {
      put(it->source().fragment, it->source().vertex, it->uniforms(), it->samplers());
    }
  }

  // Structured bindings stop compiling when a struct gains a field, which must then be saved too.
  void putPart(const Object& object) {
    if (const auto* it = dynamic_cast<const Switch*>(&object)) put(it->on());
    if (const auto* it = dynamic_cast<const Mesh*>(&object)) {
      const auto& [positions, triangles, normals, tangents, colors, uv0, uv1, solid, influences,
                   targets] = it->data();
      put(positions, triangles, normals, tangents, colors, uv0, uv1, solid, influences, targets);
    }
    if (const auto* it = dynamic_cast<const Skin*>(&object)) {
      for (std::size_t index = 0; index < it->jointCount(); ++index) put(it->joint(index));
      put(it->inverseBindMatrices());
    }
    if (const auto* it = dynamic_cast<const Texture*>(&object)) {
      const auto& [wrapU, wrapV, magnify, minify, mipmaps] = it->sampler();
      const auto& [translation, rotation, scale, center] = it->transform();
      put(it->image(), it->uvSet(), wrapU, wrapV, magnify, minify, mipmaps, translation, rotation,
          scale, center);
    }
    if (const auto* it = dynamic_cast<const Image*>(&object)) {
      const ImageData& data = it->data();
      put(data.size().width, data.size().height, data.channels(), data.bytes(), data.floats());
    }
  }

  std::ostringstream text_;
  std::vector<const Object*> met_;
  std::map<const Object*, std::size_t> numbers_;
};

}  // namespace

std::string listScene(const Node& root) { return SceneLister().list(root); }

}  // namespace coppice::test
