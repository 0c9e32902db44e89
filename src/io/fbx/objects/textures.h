#pragma once

#include <map>
#include <memory>
#include <string_view>

#include "io/fbx/objects/document.h"
#include "io/imported/imported_material.h"
#include "io/loading/image_queue.h"

namespace coppice::detail::fbx {

/// The file's textures and their images.
class Textures {
 public:
  Textures(const Document& document, ImageQueue& images);

  const Document& document() const { return *document_; }

  /// A new texture for one use. Null, with a warning, if it has no image.
  std::shared_ptr<Texture> makeTexture(const Element& connected, std::string_view secondUvSet);

 private:
  std::shared_ptr<Image> embeddedImage(const Element& texture);
  std::shared_ptr<Image> imageFile(const Element& texture);

  const Document* document_;
  ImageQueue* images_;
  std::map<std::string_view, const Element*> videosWithContent_;   // By their file names.
  std::map<const Element*, std::shared_ptr<Image>> loadedImages_;  // By texture or video.
};

/// The textures of one material, by the properties that they are connected to.
class TextureSlots {
 public:
  TextureSlots(Textures& textures, const Element& material, std::string_view secondUvSet);

  /// Those that have not been taken or dropped.
  const std::map<std::string_view, const Element*>& left() const { return left_; }
  imported::NamedTexture take(std::string_view property);
  void drop(std::string_view property) { left_.erase(property); }

  /// Whether any of them is mapped by the second set of UVs.
  bool useSecondUvSet() const;

 private:
  Textures* textures_;
  std::string_view secondUvSet_;
  std::map<std::string_view, const Element*> left_;
};

}  // namespace coppice::detail::fbx
