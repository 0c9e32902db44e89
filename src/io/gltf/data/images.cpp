#include "io/gltf/data/images.h"

#include <utility>

#include "io/common/uri.h"

namespace coppice::detail::gltf {

Images::Images(const Document& document, Buffers& buffers)
    : document_(document), buffers_(buffers), images_(document.images.size()) {}

std::shared_ptr<EncodedImage> Images::at(const Json& reference) {
  const std::size_t index = document_.images.indexAt(reference);
  if (!images_[index]) {
    images_[index] = make<EncodedImage>();
    copyNameAndExtras(document_.images[index], *images_[index]);
    queue(document_.images[index], images_[index]);
  }
  return images_[index];
}

std::shared_ptr<EncodedImage> Images::ofTexture(const Json& texture) {
  const Json plain = texture["source"];
  // WebP first, as it loses less than a format that is made for GPUs.
  for (const char* extension : {"EXT_texture_webp", "KHR_texture_basisu"}) {
    const Json preferred = texture["extensions"][extension]["source"];
    if (!preferred) continue;
    if (plain) fallbacks_.try_emplace(document_.images.indexAt(preferred), plain);
    return at(preferred);
  }
  return plain ? at(plain) : nullptr;
}

void Images::queue(const Json& json, const std::shared_ptr<EncodedImage>& image) {
  const Json uri = json["uri"];
  Source& source = document_.source;
  const auto place = [json] { return json.place(); };
  if (const Json view = json["bufferView"]) {
    const auto decode = [image, bytes = buffers_.view(view).bytes] {
      return image->decode({bytes.begin(), bytes.end()});
    };
    queue_.add(image, source, decode, place);
  } else if (uri.string("").empty()) {
    json.warn("has neither a uri nor a bufferView");
  } else if (isDataUri(uri.string())) {
    const auto decode = [image, text = uri.string()] {
      auto decoded = decodeDataUri(text);
      if (!decoded) throw Error("its uri is not a valid base64 data URI");
      return image->decode(std::move(*decoded));
    };
    queue_.add(image, source, decode, place);
  } else if (const auto file = document_.findFile(uri)) {
    queue_.addFile(image, source, *file, place);
  }
}

void Images::decodeAll() {
  queue_.decodeAll(document_.source, 0.7);
  for (const auto& [index, fallback] : std::exchange(fallbacks_, {})) {
    if (images_[index]->data().empty()) queue(document_.images.at(fallback), images_[index]);
  }
  queue_.decodeAll(document_.source, 1);
}

}  // namespace coppice::detail::gltf
