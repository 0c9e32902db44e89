#pragma once

#include <filesystem>
#include <random>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "coppice/core/box.h"
#include "coppice/core/error.h"

namespace coppice::test {

inline double largestDifference(double left, double right) { return std::abs(left - right); }

/// For glm's vectors and matrices. NaN if any element is.
template <class Composite>
  requires requires { Composite::length(); }
double largestDifference(const Composite& left, const Composite& right) {
  double largest = 0;
  for (int index = 0; index < Composite::length(); ++index) {
    const double difference = largestDifference(left[index], right[index]);
    if (std::isnan(difference) || difference > largest) largest = difference;
  }
  return largest;
}

inline std::string describe(double value) { return testing::PrintToString(value); }

template <class Composite>
  requires requires { Composite::length(); }
std::string describe(const Composite& value) {
  std::string text = "(";
  for (int index = 0; index < Composite::length(); ++index) {
    text += (index > 0 ? ", " : "") + describe(value[index]);
  }
  return text + ")";
}

/// Use as `EXPECT_TRUE(isNear(actual, expected))`.
template <class Composite>
testing::AssertionResult isNear(const Composite& actual,
                                const std::type_identity_t<Composite>& expected,
                                double tolerance = 1e-9) {
  if (largestDifference(actual, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << describe(actual) << " is not within " << tolerance << " of " << describe(expected);
}

inline testing::AssertionResult isNear(const Box& actual, const Box& expected,
                                       double tolerance = 1e-9) {
  if (actual.empty() && expected.empty()) return testing::AssertionSuccess();
  auto low = isNear(actual.min, expected.min, tolerance);
  return low ? isNear(actual.max, expected.max, tolerance) : low;
}

/// Matches a function that throws an `Error` whose message holds all these words.
template <class... Words>
auto throwsWith(const Words&... words) {
  return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(words)...));
}

/// A new folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder()
      : path_(std::filesystem::temp_directory_path() /
              ("coppice-test-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directory(path_);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace coppice::test
