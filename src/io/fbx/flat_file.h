#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace coppice::detail::fbx {

/// Writes the binary FBX file that assimp is given.
class FlatFile {
 public:
  using Id = std::int64_t;
  using Datum = std::variant<std::int32_t, Id, double, std::string_view,
                             std::span<const std::int32_t>, std::span<const double>>;

  FlatFile();

  /// A record without children.
  void add(std::string_view name, std::initializer_list<Datum> fields);
  /// What is added until `close` is its children.
  void open(std::string_view name, std::initializer_list<Datum> fields = {});
  /// Opens an object that is named by `number`.
  Id openObject(std::string_view kind, std::string_view subkind, std::size_t number = 0);
  void close();

  /// The scene's root is 0.
  void connect(Id from, Id to, std::string_view property = {});

  std::string finish() &&;

 private:
  struct Connection {
    Id from;
    Id to;
    std::string_view property;
  };

  void append(const Datum& field);
  void endRecord();

  std::string bytes_;
  std::vector<std::size_t> openRecords_;
  std::vector<Connection> connections_;
  Id lastId_ = 0;
};

}  // namespace coppice::detail::fbx
