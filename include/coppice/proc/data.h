#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <vector>

#include "coppice/core/error.h"
#include "coppice/proc/field.h"

namespace coppice::detail {

struct DataAccess;

/// Names a value in the cache. A value whose key is zero is not worth remembering.
struct CacheKey {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const CacheKey&) const = default;
};

}  // namespace coppice::detail

namespace coppice::proc {

/// One of the names that a socket lists.
struct Choice {
  std::string name{};

  bool operator==(const Choice&) const = default;
};

/// A file to be read. A relative path starts in the graph's folder.
struct File {
  std::filesystem::path path{};

  bool operator==(const File&) const = default;
};

/// What flows along a connection: an unchanging value of any type, or a field. It is cheap to copy,
/// and safe to hand to another thread.
class Data {
 public:
  Data() = default;

  template <class T>
    requires(!std::same_as<T, Data>)
  Data(T value) : type_(&typeid(T)) {
    if constexpr (isSmall<T>) {
      new (small_) T(value);
    } else {
      hold(std::make_shared<const T>(std::move(value)));
    }
  }

  /// A constant field becomes a plain value.
  template <class T>
  Data(Field<T> field) : type_(&typeid(T)), isField_(!field.isConstant()) {
    if (isField_) {
      hold(std::make_shared<const Field<T>>(std::move(field)));
    } else {
      new (small_) T(field.constant());
    }
  }

  // The standard types have 32 bits, and one kind of string.
  Data(double value) : Data(static_cast<float>(value)) {}
  Data(const Vec3& value) : Data(Vec3f(value)) {}
  Data(const char* text) : Data(std::string(text)) {}

  bool empty() const { return type_ == nullptr; }
  bool isField() const { return isField_; }

  /// Of the value, or of a field's elements. `void` if empty.
  const std::type_info& type() const { return type_ ? *type_ : typeid(void); }

  /// Whether it is one `T`, and not a field of them.
  template <class T>
  bool is() const {
    return !isField_ && type() == typeid(T);
  }

  /// Throws unless `is<T>()`.
  template <class T>
  const T& as() const {
    if (!is<T>()) throwWrongType(typeid(T));
    if constexpr (isSmall<T>) return *std::launder(reinterpret_cast<const T*>(small_));
    return *static_cast<const T*>(large_.get());
  }

  /// A field of `T`, or one `T` as a constant field. Throws if it is neither.
  template <FieldValue T>
  Field<T> field() const {
    if (isField_ && type() == typeid(T)) return *static_cast<const Field<T>*>(large_.get());
    return Field<T>(as<T>());
  }

 private:
  friend struct detail::DataAccess;

  template <class T>
  static constexpr bool isSmall =
      std::is_trivially_copyable_v<T> && sizeof(T) <= 16 && alignof(T) <= 8;

  void hold(std::shared_ptr<const void> value);
  [[noreturn]] void throwWrongType(const std::type_info& wanted) const;

  const std::type_info* type_ = nullptr;
  std::shared_ptr<const void> large_;
  alignas(8) std::byte small_[16]{};  // A small value, or the serial number of a large one.
  detail::CacheKey key_;
  bool isField_ = false;
};

/// Chooses among attributes by their names.
using AttributeFilter = std::function<bool(std::string_view)>;

/// What the engine may do with the values of a type. Every function is optional.
template <class T>
struct TypeFunctions {
  /// Lets files and command lines give one. Throws an `Error` with the cause.
  std::function<T(std::string_view)> parse{};
  /// What `parse` reads back exactly, or else a summary.
  std::function<std::string(const T&)> print{};
  /// Lets the cache know an equal value again. Values with one hash are taken to be equal.
  std::function<std::uint64_t(const T&)> hash{};
  /// The memory that it holds, which counts against the cache's budget.
  std::function<std::size_t(const T&)> bytes{};
  /// Throws an `Error` if a value that the program gives would be unsafe for nodes to use.
  std::function<void(const T&)> check{};
  /// Let a for-each node walk over one value's elements, and gather many values into one.
  std::function<std::vector<T>(const T&)> split{};
  std::function<T(std::span<const T>)> join{};
  /// The value without the chosen attributes, or nothing if it has none of them. The hidden ones
  /// that a call of a procedure has no more use for are dropped in this way.
  std::function<std::optional<T>(const T&, const AttributeFilter&)> withoutAttributes{};
};

/// A registered type. It lives as long as its engine.
struct DataType {
  std::string module{};  ///< The module's own name, whatever namespace a file gives it.
  std::string name{};
  std::string description{};
  Data defaultValue{};
  TypeFunctions<Data> functions{};

  /// Such as `Maths::Float`.
  std::string fullName() const { return module + "::" + name; }

  template <class T>
  bool is() const {
    return defaultValue.is<T>();
  }

  /// Whether there are fields of it: float, integer, Boolean, vector and colour.
  bool hasFields() const;
};

}  // namespace coppice::proc
