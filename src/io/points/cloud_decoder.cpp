#include "io/points/cloud_decoder.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include <fmt/core.h>

#include "coppice/geometry/image_data.h"

#include "io/common/bytes.h"
#include "io/mesh/attributes.h"

namespace coppice::detail {
namespace {

bool isAmong(FieldRole role, FieldRole first, FieldRole last) {
  return role >= first && role <= last;
}

int stepsFrom(FieldRole first, FieldRole role) {
  return static_cast<int>(role) - static_cast<int>(first);
}

const std::array<float, 256>& linearOfBytes() {
  static const auto table = [] {
    std::array<float, 256> linear{};
    for (int byte = 0; byte < 256; ++byte)
      linear[byte] = linearFromSrgb(static_cast<float>(byte) / 255);
    linear.back() = 1;
    return linear;
  }();
  return table;
}

/// Fills one coordinate of some triples of floats.
void decodeCoordinates(NumberType type, const auto& run, double origin, float* to) {
  withNumberType(type, [&]<class T>(T) {
    for (std::size_t at = 0; at < run.count; ++at) {
      const auto value = static_cast<double>(readRaw<T>(run.bytes + at * run.stride));
      to[3 * at] = static_cast<float>(value - origin);
    }
  });
}

void decodeColorField(FieldRole role, const auto& run, Rgba* colors) {
  const std::array<float, 256>& linear = linearOfBytes();
  const auto opacity = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
  for (std::size_t at = 0; at < run.count; ++at) {
    const std::uint8_t* bytes = run.bytes + at * run.stride;
    if (role >= FieldRole::Rgb) {
      colors[at] = {linear[bytes[2]], linear[bytes[1]], linear[bytes[0]],
                    role == FieldRole::Rgba ? opacity(bytes[3]) : 1};
    } else {
      colors[at][stepsFrom(FieldRole::Red, role)] =
          role == FieldRole::Alpha ? opacity(*bytes) : linear[*bytes];
    }
  }
}

/// With a size that is known when it is compiled, a copy is one instruction.
void copyStrided(const auto& run, std::size_t size, std::uint8_t* to) {
  const auto copy = [&](auto each) {
    for (std::size_t at = 0; at < run.count; ++at) {
      std::memcpy(to + at * each, run.bytes + at * run.stride, each);
    }
  };
  if (size == 1) {
    copy(std::integral_constant<std::size_t, 1>());
  } else if (size == 2) {
    copy(std::integral_constant<std::size_t, 2>());
  } else if (size == 4) {
    copy(std::integral_constant<std::size_t, 4>());
  } else if (size == 8) {
    copy(std::integral_constant<std::size_t, 8>());
  } else {
    copy(size);
  }
}

/// Runs of one value are copied, which is far quicker than `resize` for a vector's components.
template <class T>
void extendWith(std::vector<T>& values, std::size_t count, const T& value) {
  const std::vector<T> pattern(std::min<std::size_t>(count, 256), value);
  for (std::size_t run = pattern.size(); count > 0; count -= run) {
    run = std::min(run, count);
    values.insert(values.end(), pattern.data(), pattern.data() + run);
  }
}

}  // namespace

std::size_t bytesPerRecord(std::span<const PointField> fields) {
  std::size_t bytes = 0;
  for (const PointField& field : fields) bytes += field.bytes();
  return bytes;
}

CloudDecoder::CloudDecoder(std::vector<PointField> fields, const Vec3& origin)
    : fields_(std::move(fields)), origin_(origin), recordBytes_(bytesPerRecord(fields_)) {
  if (std::ranges::count(fields_, FieldRole::NormalX, &PointField::role) > 0) {
    cloud_.properties.push_back({"normal", Array<float>(), 3});
  }
  for (const auto& [name, type, count, role] : fields_) {
    propertyOf_.push_back(role == FieldRole::Property ? cloud_.properties.size() : 0);
    if (role == FieldRole::Property) cloud_.properties.push_back({name, emptyNumbers(type), count});
    hasColors_ |= isAmong(role, FieldRole::Red, FieldRole::Rgba);
    hasAlpha_ |= role == FieldRole::Alpha || role == FieldRole::Rgba;
  }
}

void CloudDecoder::reserve(Source& source, std::size_t count) {
  if (count > std::numeric_limits<std::uint32_t>::max()) {
    source.fail({}, fmt::format("has {} points, and a cloud numbers them in 32 bits", count));
  }
  std::size_t bytesEach = sizeof(Vec3f) + (hasColors_ ? sizeof(Rgba) : 0);
  for (const PointProperty& property : cloud_.properties) {
    bytesEach += property.components * bytesPerNumber(numberTypeOf(property.values));
  }
  // A second reading, relative to an origin, takes the place of the first.
  if (const auto failure = source.reserve(origin_ == Vec3(0) ? count : 0, bytesEach)) {
    source.fail({}, *failure);
  }
  reserveDensely(cloud_.positions, count);
  if (hasColors_) reserveDensely(cloud_.colors, count);
  for (PointProperty& property : cloud_.properties) {
    reserveNumbers(property.values, count * property.components);
  }
}

std::size_t CloudDecoder::grow(std::size_t count) {
  const std::size_t first = cloud_.positions.size();
  extendWith(cloud_.positions, count, Vec3f(0));
  if (hasColors_) extendWith(cloud_.colors, count, Rgba(1));
  for (PointProperty& property : cloud_.properties) {
    resizeNumbers(property.values, (first + count) * property.components);
  }
  return first;
}

void CloudDecoder::decodeRecords(std::size_t first, std::span<const std::uint8_t> bytes) {
  // Each field is a pass over the records, so they are taken as many as stay in the cache.
  const std::size_t grain = 1 + (std::size_t{1} << 15) / recordBytes_;
  parallelFor(bytes.size() / recordBytes_, grain, [&](std::size_t begin, std::size_t end) {
    const std::uint8_t* at = bytes.data() + begin * recordBytes_;
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      decode(field, first + begin, {at, recordBytes_, end - begin});
      at += fields_[field].bytes();
    }
  });
}

void CloudDecoder::decodeColumn(std::size_t field, std::size_t first,
                                std::span<const std::uint8_t> bytes) {
  const std::size_t each = fields_[field].bytes();
  parallelFor(bytes.size() / each, elementGrain, [&](std::size_t begin, std::size_t end) {
    decode(field, first + begin, {bytes.data() + begin * each, each, end - begin});
  });
}

void CloudDecoder::readRecords(Source& source, std::size_t offset, std::size_t count) {
  reserve(source, count);
  const std::size_t window = 1 + (std::size_t{1} << 21) / recordBytes_;
  for (std::size_t done = 0; done < count; done += window) {
    source.setProgress(0.9 * static_cast<double>(done) / static_cast<double>(count));
    const std::size_t run = std::min(window, count - done);
    decodeRecords(grow(run),
                  source.content().piece(offset + done * recordBytes_, run * recordBytes_));
  }
}

void CloudDecoder::decode(std::size_t field, std::size_t first, const Run& run) {
  const PointField& own = fields_[field];
  if (own.role <= FieldRole::Z) {
    const int axis = stepsFrom(FieldRole::X, own.role);
    auto* coordinates = reinterpret_cast<float*>(cloud_.positions.data());
    decodeCoordinates(own.type, run, origin_[axis], coordinates + 3 * first + axis);
  } else if (own.role <= FieldRole::NormalZ) {
    float* normals = std::get<Array<float>>(cloud_.properties[0].values).edit().data();
    decodeCoordinates(own.type, run, 0,
                      normals + 3 * first + stepsFrom(FieldRole::NormalX, own.role));
  } else if (own.role <= FieldRole::Rgba) {
    decodeColorField(own.role, run, cloud_.colors.data() + first);
  } else if (own.role == FieldRole::Property) {
    std::uint8_t* values = editNumbers(cloud_.properties[propertyOf_[field]].values);
    copyStrided(run, own.bytes(), values + first * own.bytes());
  }
}

Cloud CloudDecoder::finish() && {
  // Programs that have no use for alpha leave it at 0.
  const auto isClear = [](const Rgba& color) { return color.a == 0; };
  if (hasAlpha_ && std::ranges::all_of(cloud_.colors, isClear)) {
    for (Rgba& color : cloud_.colors) color.a = 1;
  }
  return std::move(cloud_);
}

}  // namespace coppice::detail
