#include "io/gltf/schema/material_keys.h"

#include <algorithm>
#include <string>

#include "io/json/write_json.h"

namespace coppice::detail::gltf {
namespace {

bool liesBelow(std::string_view path, std::string_view parent) {
  return path.starts_with(parent) && path.substr(parent.size()).starts_with('/');
}

/// For a `Json` or a `Value`.
template <class Result, class Object>
Result followPath(const Object& object, std::string_view path) {
  const std::size_t slash = path.find('/');
  if (slash == std::string_view::npos) return object[path];
  return followPath<Result>(object[path.substr(0, slash)], path.substr(slash + 1));
}

float readFactor(const Json& json, float fallback) { return json.single(fallback); }

template <class Vector>
Vector readFactor(const Json& json, const Vector& fallback) {
  return json.vector(fallback);
}

Value factorAsJson(float value) { return jsonNumber(value); }

template <class Vector>
Value factorAsJson(const Vector& value) {
  return jsonNumbers(value);
}

float strengthOf(float value) { return std::max(1.0F, value); }

template <class Vector>
float strengthOf(const Vector& value) {
  float strength = 1;
  for (int index = 0; index < Vector::length(); ++index) {
    strength = std::max(strength, value[index]);
  }
  return strength;
}

bool isWritten(const MaterialProperty& property, bool isDefault, const Value& material) {
  if (property.gltfKey.empty()) return false;
  // A `textureInfo` is not valid without its texture.
  if (property.texture && liesBelow(property.gltfKey, property.texture->gltfKey)) {
    return !followPath<const Value&>(material, property.texture->gltfKey).isNull();
  }
  // The core is spelled out. A default elsewhere could bring in an extension for nothing.
  return !isDefault || liesBelow(property.gltfKey, "pbrMetallicRoughness");
}

}  // namespace

Json memberAt(const Json& object, std::string_view path) { return followPath<Json>(object, path); }

void setMemberAt(Value& object, std::string_view path, Value member) {
  const std::size_t slash = path.find('/');
  const std::string key(path.substr(0, slash));
  if (slash == std::string_view::npos) {
    object.set(key, std::move(member));
    return;
  }
  Value inner = object[key];
  setMemberAt(inner, path.substr(slash + 1), std::move(member));
  object.set(key, std::move(inner));
}

PbrFactors readFactors(const Json& material, PropertyTable table) {
  PbrFactors factors;
  forEachFactor<PbrFactors>(
      [&](const MaterialProperty& property, auto member) {
        auto& value = factors.*member;
        value = readFactor(memberAt(material, property.gltfKey), value);
        if (property.gltfStrengthKey.empty()) return;
        value *= memberAt(material, property.gltfStrengthKey).single(1);
      },
      table);
  return factors;
}

void writeFactors(const PbrFactors& factors, Value& material, PropertyTable table) {
  static constexpr PbrFactors defaults;
  forEachFactor<PbrFactors>(
      [&](const MaterialProperty& property, auto member) {
        const auto& value = factors.*member;
        if (!isWritten(property, value == defaults.*member, material)) return;
        const float strength = property.gltfStrengthKey.empty() ? 1 : strengthOf(value);
        setMemberAt(material, property.gltfKey, factorAsJson(value / strength));
        if (strength > 1) setMemberAt(material, property.gltfStrengthKey, jsonNumber(strength));
      },
      table);
}

bool isPropertyExtension(std::string_view name, PropertyTable table) {
  const std::string extension = "extensions/" + std::string(name);
  return name.find('/') == std::string_view::npos &&
         std::ranges::any_of(table, [&](const MaterialProperty& property) {
           return liesBelow(property.gltfKey, extension) ||
                  liesBelow(property.gltfStrengthKey, extension) ||
                  (property.texture && liesBelow(property.texture->gltfKey, extension));
         });
}

}  // namespace coppice::detail::gltf
