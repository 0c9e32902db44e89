#include "gltf_file.h"

#include <nlohmann/json.hpp>

namespace coppice::test {
namespace {

nlohmann::json::json_pointer toPointer(std::string_view pointer) {
  std::string text(pointer);
  if (text.starts_with('@')) text.replace(0, 1, "/meshes/0/primitives/0");
  return nlohmann::json::json_pointer(text);
}

void append(Bytes& bytes, const Bytes& more) {
  for (const std::uint8_t byte : more) bytes.push_back(byte);
}

}  // namespace

std::string base64(const Bytes& bytes) {
  constexpr std::string_view alphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
    const int pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0);
    text += alphabet[pair >> (10 - bit % 8) & 63];
  }
  return text + std::string((4 - text.size() % 4) % 4, '=');
}

GltfFile::GltfFile() : json_(std::make_unique<nlohmann::json>()) {
  set("", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
              "nodes": [{"mesh": 0}]})");
  set("@/attributes/POSITION", addAccessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}));
}

GltfFile::~GltfFile() = default;

GltfFile& GltfFile::set(std::string_view pointer, std::string_view json) {
  (*json_)[toPointer(pointer)] = nlohmann::json::parse(json);
  return *this;
}

GltfFile& GltfFile::remove(std::string_view pointer) {
  json_->at(toPointer(pointer).parent_pointer()).erase(toPointer(pointer).back());
  return *this;
}

int GltfFile::addView(const Bytes& bytes) {
  nlohmann::json& views = (*json_)["bufferViews"];
  views.push_back({{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
  append(buffer_, bytes);
  buffer_.resize((buffer_.size() + 3) / 4 * 4);
  (*json_)["buffers"][0]["byteLength"] = buffer_.size();
  return static_cast<int>(views.size()) - 1;
}

int GltfFile::addAccessor(int view, int componentType, std::string_view type,
                          std::size_t components, bool normalized) {
  nlohmann::json& accessors = (*json_)["accessors"];
  const int side = type == "SCALAR" ? 1 : type.back() - '0';
  const int width = type.starts_with("MAT") ? side * side : side;
  accessors.push_back({{"bufferView", view},
                       {"componentType", componentType},
                       {"type", type},
                       {"count", components / width},
                       {"normalized", normalized}});
  return static_cast<int>(accessors.size()) - 1;
}

GltfFile& GltfFile::setImage(std::string_view imageJson) {
  set("/images/0", imageJson).set("/textures/0/source", 0).set("@/material", 0);
  return set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", 0);
}

std::string GltfFile::gltf(int indent) const {
  nlohmann::json json = *json_;
  json["buffers"][0].emplace("uri", "data:application/octet-stream;base64," + base64(buffer_));
  return json.dump(indent);
}

Bytes GltfFile::glb() const {
  std::string text = json_->dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const auto textSize = static_cast<std::uint32_t>(text.size());
  const auto bufferSize = static_cast<std::uint32_t>(buffer_.size());
  Bytes file =
      bytesOf<std::uint32_t>({0x46546C67, 2, 28 + textSize + bufferSize, textSize, 0x4E4F534A});
  append(file, {text.begin(), text.end()});
  append(file, bytesOf<std::uint32_t>({bufferSize, 0x004E4942}));
  append(file, buffer_);
  return file;
}

Model GltfFile::load(const LoadOptions& options) const {
  return loadFromMemory(glb(), "test.glb", options);
}

}  // namespace coppice::test
