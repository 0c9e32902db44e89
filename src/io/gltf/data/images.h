#pragma once

#include <map>
#include <memory>
#include <vector>

#include "io/gltf/data/buffers.h"
#include "io/loading/image_queue.h"

namespace coppice::detail::gltf {

/// The file's images, each read when first asked for: see `ImageQueue`.
class Images {
 public:
  Images(const Document& document, Buffers& buffers);

  /// It has no pixels until `decodeAll`, or ever if it is missing or broken, which is a warning.
  std::shared_ptr<EncodedImage> at(const Json& reference);
  /// The image that an extension of the texture names, or else its `source`, whose pixels also
  /// stand in if the first cannot be had. Null if it names none.
  std::shared_ptr<EncodedImage> ofTexture(const Json& texture);
  void decodeAll();

 private:
  void queue(const Json& json, const std::shared_ptr<EncodedImage>& image);

  const Document& document_;
  Buffers& buffers_;
  std::vector<std::shared_ptr<EncodedImage>> images_;
  /// A reference to the fallback of each image that has one, until it is decoded.
  std::map<std::size_t, Json> fallbacks_;
  ImageQueue queue_;
};

}  // namespace coppice::detail::gltf
