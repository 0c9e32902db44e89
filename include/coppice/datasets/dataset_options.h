#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace coppice {

enum class DatasetFormat { Coco, Bop };

struct DatasetOptions {
  /// By class id. A class that is not here is named after its objects' nodes.
  std::map<std::uint32_t, std::string> classNames{};
  /// If given, objects of other classes are in the pictures, but are not annotated.
  std::optional<std::set<std::uint32_t>> classes{};
  bool jpeg = false;  ///< For colour, in place of PNG.
  /// Millimetres for each step of a depth image. What is too far for 16 bits then becomes 0. By
  /// default, each image has the finest of 1, 2, 5, 10, 20, … that fits it; from 0.1 for BOP.
  std::optional<double> depthScale{};
  std::string split = "train";  ///< BOP's folder of scenes.
  bool append = false;          ///< Adds to the frames that an earlier writer has left.
};

}  // namespace coppice
