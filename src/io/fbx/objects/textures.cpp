#include "io/fbx/objects/textures.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "io/common/uri.h"

namespace coppice::detail::fbx {
namespace {

bool hasContent(const Element& video) {
  return std::ranges::any_of(video.record->child("Content").fields,
                             [](const Field& field) { return !field.text.empty(); });
}

const std::string& relativeNameOf(const Element& element) {
  return element.record->child("RelativeFilename").field(0).text;
}

std::vector<std::uint8_t> imageFileIn(const Record& content, bool binary) {
  if (binary) return {content.field(0).text.begin(), content.field(0).text.end()};
  std::vector<std::uint8_t> bytes;
  for (const Field& field : content.fields) {
    const auto part = decodeDataUri("data:;base64," + field.text);
    if (!part) throw Error("the image's content is not base64");
    bytes.insert(bytes.end(), part->begin(), part->end());
  }
  return bytes;
}

bool isTexture(const Element& element) {
  return element.kind() == "Texture" || element.kind() == "LayeredTexture";
}

/// The names that a texture gives its image. 3ds Max's shader maps have theirs in a property.
std::array<std::string_view, 3> fileNamesOf(const Element& texture) {
  std::array<std::string_view, 3> names{relativeNameOf(texture),
                                        texture.record->child("FileName").field(0).text};
  for (const Record& property : texture.record->child("Properties70").children) {
    if (toLower(property.field(0).text).ends_with("|filename")) names[2] = property.field(4).text;
  }
  return names;
}

/// Goes down through layered textures, and maps such as a normal bump, to the first with an image.
const Element& imageTextureOf(const Element& connected) {
  constexpr int deepestMap = 8;
  const Element* texture = &connected;
  for (int depth = 0; depth < deepestMap; ++depth) {
    if (!std::ranges::all_of(fileNamesOf(*texture), &std::string_view::empty)) break;
    const auto inner = std::ranges::find_if(
        texture->sources, [](const Element::Connection& each) { return isTexture(*each.other); });
    if (inner == texture->sources.end()) break;
    texture = inner->other;
  }
  return *texture;
}

/// FBX scales and then turns its coordinates, each about a pivot, and counts v from the bottom.
UvTransform uvTransformOf(const Element& texture) {
  Vec2 scale(texture.vector("Scaling", Vec3(1)));
  double angle = radians(texture.vector("Rotation", Vec3(0)).z);
  const Vec2 scalePivot(texture.vector("TextureScalingPivot", Vec3(0)));
  const Vec2 turnPivot(texture.vector("TextureRotationPivot", Vec3(0)));
  const Vec2 arm = scalePivot + scale * (Vec2(0, 1) - scalePivot) - turnPivot;
  Vec2 topLeft = Vec2(texture.vector("Translation", Vec3(0))) + turnPivot + std::cos(angle) * arm +
                 std::sin(angle) * Vec2(-arm.y, arm.x);
  if (texture.number("UVSwap", 0) != 0) {
    topLeft = Vec2(topLeft.y, topLeft.x);
    angle = pi / 2 - angle;
    scale.y = -scale.y;
  }
  return {.translation = Vec2f(topLeft.x, 1 - topLeft.y),
          .rotation = static_cast<float>(angle),
          .scale = Vec2f(scale)};
}

}  // namespace

Textures::Textures(const Document& document, ImageQueue& images)
    : document_(&document), images_(&images) {
  for (const Element* video : document.all("Video")) {
    if (hasContent(*video)) videosWithContent_.emplace(relativeNameOf(*video), video);
  }
}

std::shared_ptr<Texture> Textures::makeTexture(const Element& connected,
                                               std::string_view secondUvSet) {
  if (connected.kind() == "LayeredTexture" && connected.sourcesOf("Texture").size() > 1) {
    document_->warn(*connected.record, "only the first layer of the texture is used");
  }
  const Element& element = imageTextureOf(connected);
  const auto [entry, isNew] = loadedImages_.try_emplace(&element);
  if (isNew) entry->second = embeddedImage(element);
  if (isNew && !entry->second) entry->second = imageFile(element);
  if (!entry->second) return nullptr;

  const auto wrap = [&](const char* key) {
    return element.number(key, 0) == 1 ? Wrap::Clamp : Wrap::Repeat;
  };
  auto texture =
      make<Texture>(entry->second, Sampler{.wrapU = wrap("WrapModeU"), .wrapV = wrap("WrapModeV")});
  texture->setUvSet(!secondUvSet.empty() && element.text("UVSet") == secondUvSet ? 1 : 0);
  texture->setTransform(uvTransformOf(element));
  return texture;
}

/// Of several videos of one file, only one holds its content.
std::shared_ptr<Image> Textures::embeddedImage(const Element& texture) {
  const std::vector<const Element*> videos = texture.sourcesOf("Video");
  const Element* video = videos.empty() ? &texture : videos.front();
  if (!hasContent(*video)) {
    const auto found = videosWithContent_.find(relativeNameOf(*video));
    if (found == videosWithContent_.end()) return nullptr;
    video = found->second;
  }
  std::shared_ptr<Image>& known = loadedImages_[video];
  if (known) return known;
  const auto image = make<EncodedImage>();
  image->setName(video->name);
  const Record* content = &video->record->child("Content");
  images_->add(
      image, document_->source(),
      [&target = *image, content, binary = document_->binary()] {
        return target.decode(imageFileIn(*content, binary));
      },
      [content, this] { return document_->place(*content); });
  return known = image;
}

std::shared_ptr<Image> Textures::imageFile(const Element& texture) {
  Source& source = document_->source();
  FoundFile found;
  for (const std::string_view name : fileNamesOf(texture)) {
    if (name.empty() || found.file) continue;
    std::string storage;
    FoundFile attempt = source.finder().find(decodeText(asBytes(name), storage));
    if (attempt.file || attempt.isRefused || found.message.empty()) found = std::move(attempt);
  }
  if (!found.file && found.message.empty()) {
    found.message = fmt::format("texture {} has no image, and is left out", quote(texture.name));
  }
  if (!found.message.empty()) document_->warn(*texture.record, found.message);
  if (!found.file) return nullptr;
  return images_->fromFile(source, *found.file, document_->place(*texture.record));
}

TextureSlots::TextureSlots(Textures& textures, const Element& material,
                           std::string_view secondUvSet)
    : textures_(&textures), secondUvSet_(secondUvSet) {
  textures.document().reserve(*material.record, material.sources.size(), 64);
  for (const auto& [texture, property] : material.sources) {
    if (!property.empty() && isTexture(*texture)) left_.emplace(property, texture);
  }
}

imported::NamedTexture TextureSlots::take(std::string_view property) {
  const auto entry = left_.extract(property);
  if (entry.empty()) return std::nullopt;
  return textures_->makeTexture(*entry.mapped(), secondUvSet_);
}

bool TextureSlots::useSecondUvSet() const {
  return !secondUvSet_.empty() && std::ranges::any_of(left_, [&](const auto& entry) {
    return imageTextureOf(*entry.second).text("UVSet") == secondUvSet_;
  });
}

}  // namespace coppice::detail::fbx
