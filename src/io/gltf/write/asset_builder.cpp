#include "io/gltf/write/asset_builder.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "coppice/core/parallel.h"

#include "core/text/text.h"
#include "io/gltf/schema/fingerprint.h"
#include "io/json/write_json.h"

namespace coppice::detail::gltf {
namespace {

constexpr int vertexTarget = 34962;
constexpr int indexTarget = 34963;

void addFloatRange(Value::Map& accessor, std::span<const std::uint8_t> bytes, std::size_t width) {
  std::vector<float> low(width, std::numeric_limits<float>::max());
  std::vector<float> high(width, std::numeric_limits<float>::lowest());
  for (std::size_t first = 0; first < bytes.size(); first += width * sizeof(float)) {
    for (std::size_t component = 0; component < width; ++component) {
      const auto value = readRaw<float>(&bytes[first + component * sizeof(float)]);
      low[component] = std::min(low[component], value);
      high[component] = std::max(high[component], value);
    }
  }
  // Every digit, since readers compare these with the data.
  for (const auto& [name, values] : {std::pair("min", low), std::pair("max", high)}) {
    Value::List list;
    for (const float value : values) list.push_back(jsonNumber(double{value}));
    accessor[name] = std::move(list);
  }
}

std::string uriOfFileName(std::string_view name) {
  std::string uri;
  for (const char c : name) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
                       c == '-' || c == '_' || c == '.';
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

/// Ends the JSON that `finish` has begun.
std::string withBuffer(std::string json, std::size_t length, const SidecarReference& sidecar) {
  if (length == 0) return json += '}';
  json += fmt::format(R"(,"buffers":[{{"byteLength":{})", length);
  if (!sidecar.name.empty()) {
    json += fmt::format(R"(,"name":"{}","uri":"{}")", sidecar.mark, uriOfFileName(sidecar.name));
  }
  return json += "}]}";
}

ByteBuffer packGlb(std::string json, const ByteBuffer& buffer, const Destination& destination) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const std::size_t padded = (buffer.size() + 3) / 4 * 4;
  const std::size_t total = glbHeaderSize + chunkHeaderSize + json.size() +
                            (buffer.empty() ? 0 : chunkHeaderSize + padded);
  if (total > std::numeric_limits<std::uint32_t>::max()) {
    destination.fail(fmt::format("needs {} bytes, but a GLB ends at 4 GiB: save a .gltf", total));
  }
  ByteBuffer file;
  file.reserve(total);
  const auto appendWord = [&](std::size_t word) {
    appendRaw(file, static_cast<std::uint32_t>(word));
  };
  appendText(file, "glTF");
  appendWord(2);
  appendWord(total);
  appendWord(json.size());
  appendWord(jsonChunkType);
  appendText(file, json);
  if (buffer.empty()) return file;
  appendWord(padded);
  appendWord(binaryChunkType);
  appendBytes(file, buffer);
  file.resize(total);
  return file;
}

void mergeExtras(const Value& kept, Value& json) {
  if (!kept.is<Value::Map>() || !json.is<Value::Map>()) return;
  for (const auto& [key, member] : kept.as<Value::Map>()) {
    Value inner = key == "extras" ? member : json[key];
    if (key != "extras") mergeExtras(member, inner);
    if (!inner.isNull()) json.set(key, std::move(inner));
  }
}

}  // namespace

std::string UniqueNames::next(const std::string& stem) {
  const std::size_t uses = uses_[stem]++;
  return uses == 0 ? stem : fmt::format("{}.{}", stem, uses);
}

std::size_t JsonTable::add(const Value& element) {
  if (size_ > 0) text_ += ',';
  appendJson(text_, element);
  return size_++;
}

std::size_t JsonTable::addOnce(const Value& element) {
  std::string text;
  appendJson(text, element);
  const auto [entry, isNew] = indexOfText_.try_emplace(std::move(text), size_);
  if (isNew) text_.append(size_++ > 0 ? "," : "").append(entry->first);
  return entry->second;
}

void JsonTable::appendTo(std::string& json, std::string_view name) const {
  if (size_ == 0) return;
  if (json.back() != '{') json += ',';
  json.append("\"").append(name).append("\":[").append(text_).append("]");
}

std::size_t AssetBuilder::add(std::string_view array, const Value& element) {
  auto& [table, hash] = arrays_[array];
  hash.add(fingerprintOf(element));
  return table.add(element);
}

std::size_t AssetBuilder::addOnce(std::string_view array, const Value& element) {
  auto& [table, hash] = arrays_[array];
  const std::size_t before = table.size();
  const std::size_t index = table.addOnce(element);
  if (index == before) hash.add(fingerprintOf(element));
  return index;
}

std::size_t AssetBuilder::size(std::string_view array) const {
  const auto found = arrays_.find(array);
  return found == arrays_.end() ? 0 : found->second.table.size();
}

void AssetBuilder::requireExtension(std::string_view name) {
  useExtension(name);
  extensionsRequired_.emplace(name);
}

std::string AssetBuilder::fingerprint() const {
  StableHash whole;
  for (const std::string_view name : fingerprintedArrays) {
    const auto array = arrays_.find(name);
    whole.add((array == arrays_.end() ? StableHash() : array->second.hash).value());
  }
  return whole.text();
}

std::size_t AssetBuilder::indices(std::span<const std::uint32_t> values) {
  const std::vector<std::uint16_t> shorts = asShortIndices(values);
  return shorts.empty()
             ? accessor(rawBytes(values), ComponentType::Uint32, 1, AccessorUse::Indices)
             : accessor(rawBytes(shorts), ComponentType::Uint16, 1, AccessorUse::Indices);
}

std::size_t AssetBuilder::accessor(std::span<const std::uint8_t> bytes, ComponentType type,
                                   std::size_t components, AccessorUse use) {
  const std::size_t layout =
      static_cast<std::size_t>(type) << 16 | components << 8 | static_cast<std::size_t>(use);
  const std::size_t hash = std::hash<std::string_view>()(asText(bytes));
  if (const View* known = findView(bytes, hash, layout)) return known->accessor;

  Value::Map json{{"bufferView", views_.size()},
                  {"componentType", static_cast<int>(type)},
                  {"count", bytes.size() / (components * sizeOf(type))},
                  {"type", components == 1    ? "SCALAR"
                           : components == 16 ? "MAT4"
                                              : "VEC" + std::to_string(components)}};
  if (use == AccessorUse::Positions || use == AccessorUse::Times) {
    addFloatRange(json, bytes, components);
  }
  const bool perVertex = use == AccessorUse::Positions || use == AccessorUse::Attribute;
  View& view = addView(bytes, hash,
                       perVertex                     ? vertexTarget
                       : use == AccessorUse::Indices ? indexTarget
                                                     : 0);
  view.layout = layout;
  return view.accessor = add("accessors", json);
}

std::size_t AssetBuilder::view(std::span<const std::uint8_t> bytes, std::size_t layout) {
  const std::size_t hash = std::hash<std::string_view>()(asText(bytes));
  if (const View* known = findView(bytes, hash, layout)) return known - views_.data();
  addView(bytes, hash, 0).layout = layout;
  return views_.size() - 1;
}

AssetBuilder::View* AssetBuilder::findView(std::span<const std::uint8_t> bytes, std::size_t hash,
                                           std::size_t layout) {
  checkCancelled();
  for (auto [entry, end] = viewsByHash_.equal_range(hash); entry != end; ++entry) {
    View& view = views_[entry->second];
    if (layout != 0 && view.layout != layout) continue;
    if (asText(bytes) == asText(buffer_).substr(view.offset, view.length)) return &view;
  }
  return nullptr;
}

AssetBuilder::View& AssetBuilder::addView(std::span<const std::uint8_t> bytes, std::size_t hash,
                                          int target) {
  buffer_.resize((buffer_.size() + 3) / 4 * 4);
  viewsByHash_.emplace(hash, views_.size());
  views_.push_back({buffer_.size(), bytes.size(), target});
  appendBytes(buffer_, bytes);
  return views_.back();
}

std::size_t AssetBuilder::image(const Image& image, ImageKind use, const std::string& stem) {
  const auto [entry, isNew] = indexOfImage_.try_emplace(imageFileKey(image, use), images_.size());
  if (isNew) {
    images_.push_back(&image);
    imageUses_.push_back(use);
    imageNames_.push_back(image.name().empty() ? names_.next(stem) : image.name());
  }
  return entry->second;
}

// Their views come last, so that a tool which unpacks them renumbers no other.
JsonTable AssetBuilder::placeImages(bool binary, Destination& destination, FileSet& files) {
  std::vector<ImageFile> encoded(images_.size());
  parallelFor(images_.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
    encoded[index] = toImageFile(*images_[index], imageUses_[index]);
  });
  JsonTable table;
  for (std::size_t index = 0; index < images_.size(); ++index) {
    if (const auto cause = clampingOf(*images_[index])) destination.warn(*cause);
    auto& [bytes, extension, mimeType] = encoded[index];
    Value::Map json = nameAndExtras(*images_[index]);
    json["name"] = imageNames_[index];
    if (binary) {
      json["mimeType"] = std::string(mimeType);
      constexpr std::size_t imageLayout = 1;
      json["bufferView"] = view(bytes, imageLayout);
    } else {
      const std::string name = sidecarName(destination.file(), bytes, extension);
      json["uri"] = uriOfFileName(name);
      files.images[name] = std::move(bytes);
    }
    table.add(json);
  }
  return table;
}

std::string AssetBuilder::head() const {
  std::string json = R"({"asset":{"version":"2.0","generator":"Coppice")";
  const auto append = [&](std::string_view key, const Value& member) {
    if (!member.isNull()) appendJson(json.append(",\"").append(key).append("\":"), member);
  };
  if (!provenance.copyright.empty()) append("copyright", provenance.copyright);
  append("extras", provenance.assetExtras);
  json += '}';
  append("extensionsUsed", Value::List(extensionsUsed_.begin(), extensionsUsed_.end()));
  if (!extensionsRequired_.empty()) {
    append("extensionsRequired",
           Value::List(extensionsRequired_.begin(), extensionsRequired_.end()));
  }
  append("extras", provenance.rootExtras);
  append("scene", mainScene);
  return json;
}

FileSet AssetBuilder::finish(const std::string& extension, bool binary,
                             Destination& destination) && {
  FileSet files;
  useExtension(coppiceExtension);
  std::string json = head();
  for (const auto& [name, array] : arrays_) {
    if (name != "lights" && name != "variants") array.table.appendTo(json, name);
  }
  placeImages(binary, destination, files).appendTo(json, "images");

  JsonTable views;
  for (const View& view : views_) {
    Value::Map range{{"buffer", 0}, {"byteOffset", view.offset}, {"byteLength", view.length}};
    if (view.target != 0) range["target"] = view.target;
    views.add(range);
  }
  views.appendTo(json, "bufferViews");

  json.append(R"(,"extensions":{")").append(coppiceExtension).append("\":").append(extension);
  const auto appendExtension = [&](std::string_view name, std::string_view array) {
    if (!arrays_.contains(array)) return;
    arrays_[array].table.appendTo(json.append(",\"").append(name).append("\":{"), array);
    json += '}';
  };
  appendExtension("KHR_lights_punctual", "lights");
  appendExtension(variantsExtension, "variants");
  json += '}';

  const std::size_t length = buffer_.size();
  if (binary) {
    files.main = [json = std::move(json), buffer = std::move(buffer_), length,
                  &destination](const SidecarReference& /*none*/) {
      return packGlb(withBuffer(json, length, {}), buffer, destination);
    };
    return files;
  }
  files.sidecar = std::move(buffer_);
  files.main = [json = std::move(json), length](const SidecarReference& sidecar) {
    const std::string text = withBuffer(json, length, sidecar) + '\n';
    return ByteBuffer(text.begin(), text.end());
  };
  return files;
}

std::vector<std::uint16_t> asShortIndices(std::span<const std::uint32_t> values) {
  // glTF keeps the greatest value for restarting a strip.
  if (std::ranges::any_of(values, [](std::uint32_t value) { return value >= 0xFFFF; })) return {};
  return {values.begin(), values.end()};
}

Value::Map nameAndExtras(const Object& object) {
  Value::Map json;
  if (!object.name().empty()) json["name"] = object.name();
  if (!object.userData().isNull()) json["extras"] = object.userData();
  return json;
}

void restoreInnerExtras(const Object& object, Value& json) {
  mergeExtras(passthroughOf(object).members["innerExtras"], json);
}

}  // namespace coppice::detail::gltf
