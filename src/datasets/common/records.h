#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/core/math.h"
#include "coppice/core/value.h"
#include "coppice/datasets/encoded_frame.h"

/// COCO and BOP keep the annotations of many frames in one file. So each frame first gets a small
/// file of its own, its *record*, and those are joined at the end. A record's line is a tag, a tab
/// and some JSON, which is copied without being parsed.
namespace coppice::detail::datasets {

inline constexpr std::string_view recordsFolder = ".records";
/// The folders in it are these two, and one for each split of BOP.
inline constexpr std::string_view cocoGroup = "coco";
inline constexpr std::string_view candidatesGroup = "models";

std::string jsonOf(const Value& value);

/// The first rows and columns of a matrix, row by row.
Value rowMajor(const Mat4& matrix, int size);

class RecordBuilder {
 public:
  void add(std::string_view tag, const Value& value);
  /// `name` is what the options call the class, or else the node's.
  void addClass(std::uint32_t id, const std::string& name);
  /// `group` is the folder, within `recordsFolder`, of the frames that are numbered together.
  DatasetFile file(std::string_view group, std::size_t number) const;

 private:
  std::string text_;
};

class Record {
 public:
  Record(const std::filesystem::path& folder, std::string_view group, std::size_t number);

  std::vector<std::string_view> all(std::string_view tag) const;
  /// Throws if there is none.
  std::string_view one(std::string_view tag) const;
  [[noreturn]] void failAsDamaged() const;

 private:
  std::filesystem::path file_;
  std::vector<std::uint8_t> bytes_;
};

/// The names in a folder, in order. None if it is missing.
std::vector<std::string> namesIn(const std::filesystem::path& folder);

/// The frames that have a record, in order.
std::vector<std::size_t> recordedFrames(const std::filesystem::path& folder,
                                        std::string_view group);

/// Names each class after its first named object. If the others differ, as `bolt_1` and `bolt_2`
/// do, the number is left out.
class ClassNames {
 public:
  void add(const Record& record);
  /// This name wins, if it is not empty.
  void set(std::uint32_t id, const std::string& name);
  /// By class id, as JSON.
  std::map<std::uint32_t, std::string> json() const;

 private:
  struct Name {
    std::string whole;
    std::string stem;
  };

  std::map<std::uint32_t, Name> names_;
};

}  // namespace coppice::detail::datasets
