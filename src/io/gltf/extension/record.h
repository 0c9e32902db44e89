#pragma once

#include <any>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "coppice/core/array.h"
#include "coppice/geometry/font.h"
#include "coppice/scene/point_property.h"
#include "coppice/scene/texture.h"

#include "io/gltf/extension/names.h"
#include "io/gltf/write/animation.h"
#include "io/json/json.h"
#include "io/json/write_json.h"

namespace coppice {
class PagedGroup;
}

namespace coppice::detail::gltf {

class GraphReader;
class GraphWriter;

/// One JSON object of the extension, being either read or written. So one function describes a type
/// for both, and the two cannot drift apart. A member that equals its default is left out. Those
/// defaults belong to the format: they stay as they are, whatever becomes of the classes' own.
class Record {
 public:
  explicit Record(GraphWriter& writer) : writer_(&writer) {}
  Record(GraphReader& reader, const Json& json) : reader_(&reader), json_(json) {}

  bool reading() const { return reader_ != nullptr; }
  /// For reading only.
  const Json& json() const { return *json_; }
  Value take() { return std::move(members_); }

  template <class T>
  void field(std::string_view key, T& value, const std::type_identity_t<T>& fallback = T{}) {
    if (!reading()) {
      if (value != fallback) members_.emplace(key, encode(value));
      return;
    }
    value = fallback;
    if (const Json member = json()[key]) decode(member, value);
  }

  /// A field without a default.
  template <class T>
  void required(std::string_view key, T& value) {
    if (reading()) {
      decode(json()[key], value);
    } else {
      members_.emplace(key, encode(value));
    }
  }

  /// A field behind a getter and a setter.
  template <class Owner, class Got, class Taken>
  void property(std::string_view key, std::type_identity_t<Owner>& owner, Got (Owner::*get)() const,
                void (Owner::*set)(Taken), const std::remove_cvref_t<Got>& fallback = {}) {
    std::remove_cvref_t<Got> value = (owner.*get)();
    field(key, value, fallback);
    if (reading() && value != (owner.*get)()) (owner.*set)(std::move(value));
  }

  /// An object, which `describe(Record&, T&)` fills.
  template <class T, class Describe>
  void nested(std::string_view key, std::optional<T>& value, const Describe& describe) {
    if (reading() && json()[key]) {
      Record inner(*reader_, json()[key]);
      describe(inner, value.emplace());
    } else if (!reading() && value) {
      Record inner(*writer_);
      describe(inner, *value);
      members_.emplace(key, inner.take());
    }
  }

  /// An array of such objects.
  template <class T, class Describe>
  void list(std::string_view key, std::vector<T>& values, const Describe& describe) {
    if (reading()) values.clear();
    eachOfList(key, values.size(), sizeof(T), [&](Record& inner, std::size_t index) {
      describe(inner, reading() ? values.emplace_back() : values[index]);
    });
  }

  /// For reading only: counts memory that is about to be taken against the limit.
  void reserve(std::size_t count, std::size_t bytesEach) const;

  /// While reading, it is that of no clip.
  const RestPose& restPose() const;

  /// The name and the user data.
  void identity(Object& object);
  /// A material variant, as an index into glTF's own list, where another program may rename it.
  void variant(std::string_view key, std::string& name);
  /// The index of a glTF image, and for floats the samples too.
  void pixels(std::shared_ptr<Image>& image);
  /// A bulk array that keeps its type of number.
  void numbers(std::string_view key, NumberArray& values);
  /// A page's source, its stand-in, and any content that is saved with it.
  void pageContents(PagedGroup& page);

 private:
  template <class T>
  struct ScalarOf : std::type_identity<typename T::value_type> {};
  template <class T>
    requires std::is_arithmetic_v<T>
  struct ScalarOf<T> : std::type_identity<T> {};

  void eachOfList(std::string_view key, std::size_t count, std::size_t bytesEach,
                  const std::function<void(Record&, std::size_t)>& describe);

  static Value encode(bool value) { return value; }
  static Value encode(int value) { return value; }
  static Value encode(std::uint32_t value) { return value; }
  static Value encode(float value) { return jsonNumber(value); }
  static Value encode(double value) { return jsonNumber(value); }
  static Value encode(const std::string& value) { return value; }
  static Value encode(const Quat& q) { return jsonNumbers(Vec4(q.x, q.y, q.z, q.w)); }
  Value encode(const Value& value);
  Value encode(const Font& font);
  Value encode(const Attenuation& by) {
    return encode(Vec3f(by.constant, by.linear, by.quadratic));
  }
  Value encodeArray(std::span<const float> values);
  Value encodeArray(std::span<const double> values);
  Value encodeArray(std::span<const std::uint32_t> values);
  Value encodeNode(const Node* node);
  Value encodeResource(ResourceTable table, const Object& resource);

  static void decode(const Json& json, bool& value) { value = json.boolean(false); }
  static void decode(const Json& json, int& value);
  static void decode(const Json& json, std::uint32_t& value);
  static void decode(const Json& json, float& value);
  static void decode(const Json& json, double& value);
  static void decode(const Json& json, std::string& value) { value = json.string(); }
  static void decode(const Json& json, Value& value) { value = json.toValue(); }
  void decode(const Json& json, Quat& value);
  void decode(const Json& json, Font& font);
  void decode(const Json& json, Attenuation& value) {
    Vec3f terms;
    decode(json, terms);
    value = {terms[0], terms[1], terms[2]};
  }
  /// The array that was read from the same bytes before, if any.
  std::any& knownArray(const Json& json, const std::type_info& type);
  /// The number of elements that `fillArray` will write.
  std::size_t arrayLength(const Json& json, std::size_t scalarsEach, std::size_t bytesEach);
  void fillArray(const Json& json, float* values);
  void fillArray(const Json& json, double* values);
  void fillArray(const Json& json, std::uint32_t* values);
  std::shared_ptr<Node> decodeNode(const Json& json);
  std::shared_ptr<Object> decodeResource(ResourceTable table, const Json& json);
  static std::size_t decodeName(const Json& json, std::span<const std::string_view> names);

  template <class Enum>
    requires std::is_enum_v<Enum>
  static Value encode(Enum value) {
    return std::string(savedNamesOf(value)[static_cast<std::size_t>(value)]);
  }
  template <class Enum>
    requires std::is_enum_v<Enum>
  static void decode(const Json& json, Enum& value) {
    value = static_cast<Enum>(decodeName(json, savedNamesOf(value)));
  }

  /// One of glm's vectors, or a matrix as its columns.
  template <class Composite>
    requires requires { Composite::length(); }
  Value encode(const Composite& value) {
    Value::List list;
    list.reserve(Composite::length());
    for (int index = 0; index < Composite::length(); ++index) list.push_back(encode(value[index]));
    return list;
  }
  template <class Composite>
    requires requires { Composite::length(); }
  void decode(const Json& json, Composite& value) {
    constexpr auto length = static_cast<std::size_t>(Composite::length());
    if (!json.is(JsonType::Array) || json.elementCount() != length) {
      json.failAsNot("an array of " + std::to_string(length));
    }
    int index = 0;
    for (const Json element : json.elements()) decode(element, value[index++]);
  }

  template <class T>
  Value encode(const std::optional<T>& value) {
    return encode(*value);
  }
  template <class T>
  void decode(const Json& json, std::optional<T>& value) {
    decode(json, value.emplace());
  }

  template <class T>
  Value encode(const std::vector<T>& values) {
    Value::List list;
    list.reserve(values.size());
    for (const T& value : values) list.push_back(encode(value));
    return list;
  }
  template <class T>
  void decode(const Json& json, std::vector<T>& values) {
    values.clear();
    for (const Json element : json.elements()) decode(element, values.emplace_back());
  }

  template <class T>
  Value encode(const Array<T>& values) {
    using Scalar = typename ScalarOf<T>::type;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an element may be one scalar.
    constexpr std::size_t width = sizeof(T) / sizeof(Scalar);
    return encodeArray(
        std::span(reinterpret_cast<const Scalar*>(values.data()), values.size() * width));
  }
  template <class T>
  void decode(const Json& json, Array<T>& values) {
    using Scalar = typename ScalarOf<T>::type;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an element may be one scalar.
    constexpr std::size_t width = sizeof(T) / sizeof(Scalar);
    std::any& known = knownArray(json, typeid(T));
    if (!known.has_value()) {
      std::vector<T> elements(arrayLength(json, width, sizeof(T)));
      fillArray(json, reinterpret_cast<Scalar*>(elements.data()));
      known = Array<T>(std::move(elements));
    }
    values = std::any_cast<const Array<T>&>(known);
  }

  template <class T>
  Value encode(const std::shared_ptr<T>& object) {
    if constexpr (std::is_base_of_v<Node, T>) {
      return encodeNode(object.get());
    } else {
      return encodeResource(tableOf(object.get()), *object);
    }
  }
  template <class T>
  void decode(const Json& json, std::shared_ptr<T>& object) {
    if constexpr (std::is_base_of_v<Node, T>) {
      const std::shared_ptr<Node> node = decodeNode(json);
      object = std::dynamic_pointer_cast<T>(node);
      if (node && !object) json.fail("refers to a node of the wrong type");
    } else {
      object = std::static_pointer_cast<T>(decodeResource(tableOf(object.get()), json));
    }
  }

  GraphWriter* writer_ = nullptr;
  Value::Map members_;
  GraphReader* reader_ = nullptr;
  std::optional<Json> json_;
};

}  // namespace coppice::detail::gltf
