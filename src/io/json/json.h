#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "coppice/core/error.h"
#include "coppice/core/value.h"

#include "io/json/parse_json.h"

namespace coppice::detail {

enum class JsonType : std::uint8_t { Null, Boolean, Integer, Real, String, Array, Object };

/// A value in a `JsonDocument`, or a member that is missing from it. Reading it as the wrong type,
/// or with no fallback when it is missing, throws an error that names the file and the JSON path.
class Json {
 public:
  /// Steps through simdjson's `array` or `object`.
  template <class Container>
  struct IteratorOver {
    const JsonDocument* document = nullptr;
    typename Container::iterator at{};

    Json operator*() const { return {document, *at}; }
    void operator++() { ++at; }
    bool operator==(const IteratorOver& other) const { return at == other.at; }
  };

  template <class Container>
  struct RangeOver {
    IteratorOver<Container> first{};
    IteratorOver<Container> last{};
    auto begin() const { return first; }
    auto end() const { return last; }
  };

  using Iterator = IteratorOver<simdjson::dom::array>;
  using Range = RangeOver<simdjson::dom::array>;

  explicit Json(const JsonDocument& document) : Json(&document, document.dom.root()) {}

  /// Whether it is there. A member that is null is not.
  explicit operator bool() const { return !isMissing_; }
  bool is(JsonType type) const;

  /// A member of an object. `key` is not empty, and must outlive the result.
  Json operator[](std::string_view key) const;
  /// A value that is missing, and that nothing is to be blamed on.
  Json missing() const;
  /// These are empty if the value is missing.
  Range elements() const;
  RangeOver<simdjson::dom::object> members() const;
  std::size_t elementCount() const;
  /// The name of a member.
  std::string_view key() const { return key_; }

  bool boolean(bool fallback) const;
  double number() const;
  double number(double fallback) const { return *this ? number() : fallback; }
  /// A number that a float can hold.
  float single(float fallback) const;
  /// A whole number from 0 to 2⁵³, so that a few may be added without overflow.
  std::uint64_t count() const;
  std::uint64_t count(std::uint64_t fallback) const { return *this ? count() : fallback; }
  std::string_view string() const;
  std::string_view string(std::string_view fallback) const { return *this ? string() : fallback; }

  /// Fills `values` from an array of exactly as many numbers.
  void numbers(std::span<double> values) const;

  /// One of glm's vectors, from an array of as many numbers.
  template <class Vector>
  Vector vector(Vector fallback) const {
    if (!*this) return fallback;
    std::array<double, Vector::length()> values{};
    numbers(values);
    for (int index = 0; index < Vector::length(); ++index) {
      fallback[index] = static_cast<typename Vector::value_type>(values[index]);
    }
    return fallback;
  }

  /// What a string stands for.
  template <class T>
  T choice(std::initializer_list<std::pair<std::string_view, T>> choices) const {
    std::string names;
    for (const auto& [name, meaning] : choices) {
      if (name == string()) return meaning;
      names.append(names.empty() ? "" : ", ").append(name);
    }
    failAsNot("one of " + names);
  }

  /// A copy of the value and all inside it; null if it is missing.
  Value toValue() const;

  /// Such as `meshes[2].primitives[0].mode`. Slow: it is for messages.
  std::string place() const;
  [[noreturn]] void fail(std::string cause) const;
  /// Says what the value is, and that it should be `expected`.
  [[noreturn]] void failAsNot(std::string_view expected) const;
  void warn(std::string cause) const;

  /// Runs `calls` to the scene graph, and blames this value for whatever they refuse.
  template <class Calls>
  auto blame(const Calls& calls) const {
    try {
      return calls();
    } catch (const UsageError& error) {
      fail(error.cause());
    }
  }

 private:
  Json(const JsonDocument* document, simdjson::dom::element element)
      : document_(document), element_(element) {}
  Json(const JsonDocument* document, simdjson::dom::key_value_pair member)
      : document_(document), element_(member.value), key_(member.key) {}

  std::string description() const;

  const JsonDocument* document_;
  simdjson::dom::element element_;  // For a missing member, its object.
  std::string_view key_;
  bool isMissing_ = false;
};

}  // namespace coppice::detail
