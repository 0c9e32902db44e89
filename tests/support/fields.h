#pragma once

#include <bit>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "coppice/core/error.h"
#include "coppice/proc/data.h"

namespace coppice::test {

/// Points whose normals are +Y, and whose ids are 100 more than their indices.
class PointDomain : public proc::FieldDomain {
 public:
  explicit PointDomain(std::vector<Vec3f> positions) : positions_(std::move(positions)) {}
  explicit PointDomain(std::size_t count) : positions_(count, Vec3f(0)) {}

  std::size_t size() const override { return positions_.size(); }

  proc::Kernel attribute(std::string_view name, proc::FieldType) const override {
    if (name == "position") return giving([this](std::size_t at) { return positions_[at]; });
    if (name == "normal") return giving([](std::size_t) { return Vec3f(0, 1, 0); });
    if (name == "id") return giving([](std::size_t at) { return static_cast<int>(at) + 100; });
    throw Error("there is no attribute " + std::string(name));
  }

  template <class T>
  auto valuesOf(const proc::Data& data) const {
    return proc::evaluate(*this, data.field<T>());
  }

  /// The bits of each channel in turn, with every NaN made the same.
  std::vector<std::uint32_t> bitsOf(const proc::Data& data) const {
    if (data.type() == typeid(int)) return bitsOf(data.field<int>());
    if (data.type() == typeid(bool)) return bitsOf(data.field<bool>());
    if (data.type() == typeid(Vec3f)) return bitsOf(data.field<Vec3f>());
    if (data.type() == typeid(Rgba)) return bitsOf(data.field<Rgba>());
    return bitsOf(data.field<float>());
  }

  template <class Function>
  static proc::Kernel giving(Function elementAt) {
    return [elementAt](const proc::Block& block) {
      for (std::size_t at = 0; at < block.count; ++at)
        block.write(0, at, elementAt(block.begin + at));
    };
  }

 private:
  template <class T>
  std::vector<std::uint32_t> bitsOf(const proc::Field<T>& field) const {
    std::vector<std::uint32_t> bits;
    for (std::size_t part = 0; part < field.channels().size(); ++part) {
      for (const float value : proc::evaluate(*this, proc::Field<float>(field.channels(), part))) {
        const bool isNan = !std::is_integral_v<T> && std::isnan(value);
        bits.push_back(isNan ? ~0U : std::bit_cast<std::uint32_t>(value));
      }
    }
    return bits;
  }

  std::vector<Vec3f> positions_;
};

/// A field that goes through `values`, over and over.
template <class T>
proc::Field<T> fieldOfValues(const std::vector<T>& values) {
  return proc::mapField([values](int index) -> T { return values[index % values.size()]; },
                        proc::indexField());
}

}  // namespace coppice::test
