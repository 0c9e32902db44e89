#include "io/gltf/extension/record.h"

#include <array>
#include <cmath>
#include <limits>

#include <fmt/core.h>
#include <fmt/ranges.h>

#include "core/text/numbers.h"
#include "io/common/encoded_image.h"
#include "io/common/number_arrays.h"
#include "io/gltf/extension/graph_reader.h"
#include "io/gltf/extension/graph_writer.h"
#include "io/gltf/write/plain_variants.h"

namespace coppice::detail::gltf {
namespace {

enum class StoredScalar { U16, U32, F32, F64 };

StoredScalar storedScalarOf(const Json& array) {
  return array["type"].choice<StoredScalar>({{"u16", StoredScalar::U16},
                                             {"u32", StoredScalar::U32},
                                             {"f32", StoredScalar::F32},
                                             {"f64", StoredScalar::F64}});
}

template <class Stored, class Scalar>
void widenScalars(std::span<const std::uint8_t> bytes, Scalar* values) {
  for (std::size_t first = 0; first < bytes.size(); first += sizeof(Stored)) {
    *values++ = readRaw<Stored>(&bytes[first]);
  }
}

/// Readers stop at 256 levels, and the file's own structure takes a few.
void checkSavedValue(const Value& value, int depth, Destination& destination) {
  if (depth > 240)
    destination.fail("user data nests more than 240 deep, and could not be read back");
  if (value.is<double>() && !std::isfinite(value.number())) {
    destination.warn("a number in user data is not finite, and is saved as null");
  } else if (value.is<Value::List>()) {
    for (const Value& inner : value.as<Value::List>())
      checkSavedValue(inner, depth + 1, destination);
  } else if (value.is<Value::Map>()) {
    for (const auto& [key, inner] : value.as<Value::Map>())
      checkSavedValue(inner, depth + 1, destination);
  }
}

}  // namespace

void Record::reserve(std::size_t count, std::size_t bytesEach) const {
  reader_->document().reserve(json(), count, bytesEach);
}

const RestPose& Record::restPose() const {
  static const RestPose unposed;
  return reading() ? unposed : writer_->restPose();
}

void Record::identity(Object& object) {
  property("name", object, &Object::name, &Object::setName);
  property("extras", object, &Object::userData, &Object::setUserData);
}

void Record::variant(std::string_view key, std::string& name) {
  if (reading()) {
    name = reader_->variantName(json()[key]);
    reserve(name.size(), 1);
  } else {
    members_.emplace(key, addPlainVariant(writer_->asset(), name));
  }
}

void Record::pixels(std::shared_ptr<Image>& image) {
  if (const auto rounded = reading() ? std::nullopt : writer_->roundedKindOf(*image)) {
    members_["source"] = writer_->asset().image(*image, *rounded);
    members_["kind"] = encode(*rounded);
    return;
  }
  const ImageData data = reading() ? ImageData() : image->data();
  Array<float> samples = data.floats();
  field("samples", samples);
  Size size = data.size();
  int channels = data.channels();
  if (!samples.empty()) {
    required("width", size.width);
    required("height", size.height);
    required("channels", channels);
  }
  ImageKind kind = data.kind();
  field("kind", kind);
  bool hasWords = data.bits() == 16;
  field("sixteenBits", hasWords);
  if (!reading()) {
    if (!data.empty() && samples.empty()) members_["source"] = writer_->asset().image(*image);
  } else if (!samples.empty()) {
    image = make<Image>(ImageData(size, channels, samples).as(kind));
  } else if (const Json source = json()["source"]) {
    const std::shared_ptr<EncodedImage> encoded = reader_->images().at(source);
    encoded->expect(kind, hasWords);
    image = encoded;
  } else {
    image = make<Image>();
  }
}

void Record::numbers(std::string_view key, NumberArray& values) {
  constexpr std::array<std::string_view, std::variant_size_v<NumberArray>> types{
      "i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f32", "f64"};
  if (!reading()) {
    Value::Map array{{"type", std::string(types[values.index()])}};
    // glTF has no empty buffer views.
    const std::span<const std::uint8_t> bytes = bytesOfNumbers(values);
    if (!bytes.empty()) array["bufferView"] = writer_->asset().view(bytes);
    members_.emplace(key, std::move(array));
    return;
  }
  const Json array = json()[key];
  const auto type = static_cast<NumberType>(decodeName(array["type"], types));
  values = emptyNumbers(type);
  if (!array["bufferView"]) return;
  const std::span<const std::uint8_t> bytes = reader_->bytesOf(array);
  if (bytes.size() % bytesPerNumber(type) != 0) {
    array.fail(fmt::format("has {} bytes, which is not a multiple of {}", bytes.size(),
                           bytesPerNumber(type)));
  }
  reserve(bytes.size(), 1);
  appendNumbers(values, bytes);
}

void Record::eachOfList(std::string_view key, std::size_t count, std::size_t bytesEach,
                        const std::function<void(Record&, std::size_t)>& describe) {
  if (reading()) {
    reserve(json()[key].elementCount(), bytesEach);
    std::size_t index = 0;
    for (const Json element : json()[key].elements()) {
      Record inner(*reader_, element);
      element.blame([&] { describe(inner, index++); });
    }
    return;
  }
  Value::List list;
  for (std::size_t index = 0; index < count; ++index) {
    Record inner(*writer_);
    describe(inner, index);
    list.push_back(inner.take());
  }
  if (!list.empty()) members_.emplace(key, std::move(list));
}

Value Record::encode(const Value& value) {
  checkSavedValue(value, 0, writer_->destination());
  return value;
}

Value Record::encode(const Font& font) {
  std::error_code ignored;
  const std::filesystem::path file =
      std::filesystem::absolute(font.file(), ignored).lexically_normal();
  return file.lexically_proximate(absoluteFolderOf(writer_->destination().file())).generic_string();
}

Value Record::encodeArray(std::span<const float> values) {
  return Value::Map{{"bufferView", writer_->asset().view(rawBytes(values))}, {"type", "f32"}};
}

Value Record::encodeArray(std::span<const double> values) {
  const bool fitFloats = std::ranges::all_of(values, [](double value) {
    return std::abs(value) <= std::numeric_limits<float>::max() &&
           static_cast<float>(value) == value;
  });
  if (fitFloats) return encodeArray(std::vector<float>(values.begin(), values.end()));
  return Value::Map{{"bufferView", writer_->asset().view(rawBytes(values))}, {"type", "f64"}};
}

Value Record::encodeArray(std::span<const std::uint32_t> values) {
  const std::vector<std::uint16_t> shorts = asShortIndices(values);
  const auto bytes = shorts.empty() ? rawBytes(values) : rawBytes(shorts);
  return Value::Map{{"bufferView", writer_->asset().view(bytes)},
                    {"type", shorts.empty() ? "u32" : "u16"}};
}

Value Record::encodeNode(const Node* node) { return writer_->indexOf(node); }

Value Record::encodeResource(ResourceTable table, const Object& resource) {
  return writer_->indexOf(table, resource);
}

void Record::decode(const Json& json, int& value) {
  const double number = json.number();
  if (number != std::floor(number) || number < -0x1p31 || number >= 0x1p31) {
    json.failAsNot("a whole number of 32 bits");
  }
  value = static_cast<int>(number);
}

void Record::decode(const Json& json, std::uint32_t& value) {
  if (json.count() > 0xFFFFFFFF) json.failAsNot("a whole number of 32 bits");
  value = static_cast<std::uint32_t>(json.count());
}

void Record::decode(const Json& json, float& value) {
  double number = 0;
  decode(json, number);
  // The shortest spelling of the greatest float is a little above it.
  constexpr double greatest = std::numeric_limits<float>::max();
  value =
      static_cast<float>(std::isfinite(number) ? std::clamp(number, -greatest, greatest) : number);
}

void Record::decode(const Json& json, double& value) {
  const auto spelt = json.is(JsonType::String) ? parseDouble(json.string()) : std::nullopt;
  value = spelt && !std::isfinite(*spelt) ? *spelt : json.number();
}

void Record::decode(const Json& json, Quat& value) {
  Vec4 xyzw(0);
  decode(json, xyzw);
  value = Quat(xyzw.w, xyzw.x, xyzw.y, xyzw.z);
}

void Record::decode(const Json& json, Font& font) { font = reader_->font(json); }

std::any& Record::knownArray(const Json& json, const std::type_info& type) {
  return reader_->knownArray(json["bufferView"].count(), static_cast<int>(storedScalarOf(json)),
                             type);
}

std::size_t Record::arrayLength(const Json& json, std::size_t scalarsEach, std::size_t bytesEach) {
  const StoredScalar stored = storedScalarOf(json);
  const std::size_t storedEach = scalarsEach * (stored == StoredScalar::U16   ? 2
                                                : stored == StoredScalar::F64 ? 8
                                                                              : 4);
  const std::size_t bytes = reader_->bytesOf(json).size();
  if (bytes % storedEach != 0) {
    json.fail(fmt::format("has {} bytes, which is not a multiple of {}", bytes, storedEach));
  }
  reader_->document().reserve(json, bytes / storedEach, bytesEach);
  return bytes / storedEach;
}

void Record::fillArray(const Json& json, float* values) {
  if (storedScalarOf(json) != StoredScalar::F32) json["type"].failAsNot("f32");
  widenScalars<float>(reader_->bytesOf(json), values);
}

void Record::fillArray(const Json& json, double* values) {
  if (storedScalarOf(json) == StoredScalar::F32) {
    widenScalars<float>(reader_->bytesOf(json), values);
    return;
  }
  if (storedScalarOf(json) != StoredScalar::F64) json["type"].failAsNot("f32 or f64");
  widenScalars<double>(reader_->bytesOf(json), values);
}

void Record::fillArray(const Json& json, std::uint32_t* values) {
  if (storedScalarOf(json) == StoredScalar::U16) {
    widenScalars<std::uint16_t>(reader_->bytesOf(json), values);
    return;
  }
  if (storedScalarOf(json) != StoredScalar::U32) json["type"].failAsNot("u16 or u32");
  widenScalars<std::uint32_t>(reader_->bytesOf(json), values);
}

std::shared_ptr<Node> Record::decodeNode(const Json& json) {
  return json.is(JsonType::Null) ? nullptr : reader_->node(json);
}

std::shared_ptr<Object> Record::decodeResource(ResourceTable table, const Json& json) {
  return reader_->resource(table, json);
}

std::size_t Record::decodeName(const Json& json, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, json.string());
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  json.failAsNot(fmt::format("one of {}", fmt::join(names, ", ")));
}

}  // namespace coppice::detail::gltf
