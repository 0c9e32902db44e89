#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

namespace bench {

/// Writes the records of a binary FBX 7.4 file. The stream must be able to seek.
class FbxWriter {
 public:
  explicit FbxWriter(std::ostream& out);

  /// `fields` come from the functions below.
  void record(std::string_view name, std::initializer_list<std::string> fields,
              const std::function<void()>& addChildren = {});
  /// Ends a list of records. The file's own needs this too.
  void endList();

  static std::string id(std::int64_t number);
  static std::string text(std::string_view words);
  /// These are deflated at level 1, as Blender's are.
  static std::string array(std::span<const double> numbers);
  static std::string array(std::span<const std::int32_t> numbers);

 private:
  std::ostream* out_;
};

}  // namespace bench
