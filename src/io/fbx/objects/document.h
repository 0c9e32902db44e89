#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/core/math.h"

#include "core/memory/filled_vector.h"
#include "io/fbx/syntax/arrays.h"

namespace coppice::detail::fbx {

/// A record with an id, and properties.
struct Element {
  struct Connection {
    const Element* other = nullptr;
    std::string_view property{};  ///< Of the destination, or empty for the whole of it.
  };

  const Record* record = nullptr;
  const Record* defaults = nullptr;
  std::string name{};
  std::vector<Connection> sources{};
  std::vector<Connection> destinations{};

  /// Such as `Geometry`, and `Mesh`.
  std::string_view kind() const { return record->name; }
  std::string_view subkind() const { return record->field(2).text; }

  /// The sources of that kind, and of that subkind if one is given, in order.
  std::vector<const Element*> sourcesOf(std::string_view kind, std::string_view subkind = {}) const;

  /// Its own property, or else the default of its kind. The values start at field 4.
  const Record* property(std::string_view key) const;
  const Record* ownProperty(std::string_view key) const;
  double number(std::string_view key, double fallback) const;
  Vec3 vector(std::string_view key, const Vec3& fallback) const;
  std::string_view text(std::string_view key) const;
};

/// A parsed file, with its connections made.
class Document {
 public:
  explicit Document(Source& source);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  Source& source() const { return *source_; }
  bool binary() const { return binary_; }
  bool isFromBlender() const;
  double ticksPerSecond() const;

  /// Its sources are the top models.
  const Element& root() const { return elements_.at(0); }
  const Element& settings() const { return settings_; }
  /// Those of that kind, in the file's order.
  std::vector<const Element*> all(std::string_view kind) const;

  std::string place(const Record& record) const;
  [[noreturn]] void fail(const Record& record, std::string cause) const;
  void warn(const Record& record, std::string cause) const;
  /// Counts memory against the limit. Any thread may call it, and `array`.
  void reserve(const Record& record, std::uint64_t count, std::uint64_t bytesEach) const;

  /// A record's array, as the numbers that `ArrayReader` reads, or as vectors of floats.
  template <class T>
  std::vector<T> array(const Record& record) const {
    using Number = std::conditional_t<std::is_arithmetic_v<T>, T, float>;
    constexpr std::size_t width = sizeof(T) / sizeof(std::array<Number, 1>);
    if (record.arraySize() % width != 0) fail(record, "the numbers do not make whole vectors");
    reserve(record, record.arraySize(), sizeof(Number));
    std::vector<T> values = filledVector<T>(record.arraySize() / width);
    arrays_.read(record, std::span(reinterpret_cast<Number*>(values.data()), record.arraySize()));
    return values;
  }

 private:
  void readElements();
  void connect();

  Source* source_;
  bool binary_;
  ArrayReader arrays_;
  mutable std::mutex budgetMutex_;
  Record file_;
  Element settings_;
  std::map<std::int64_t, Element> elements_;
  std::vector<const Element*> inOrder_;
};

}  // namespace coppice::detail::fbx
