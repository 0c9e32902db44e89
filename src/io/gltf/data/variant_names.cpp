#include "io/gltf/data/variant_names.h"

#include <unordered_map>

#include <fmt/core.h>

namespace coppice::detail::gltf {

std::vector<std::string> readVariantNames(const Document& document) {
  std::vector<std::string> names;
  std::unordered_map<std::string, std::size_t> copies;  // Has each name that is taken.
  for (std::size_t index = 0; index < document.variants.size(); ++index) {
    const Json json = document.variants[index];
    const std::string_view given = json["name"].string("");
    const std::string stem(given.empty() ? "variant" : given);
    std::string name = stem;
    while (!copies.try_emplace(name).second) name = fmt::format("{}.{}", stem, ++copies[stem]);
    names.push_back(std::move(name));
    if (json["extras"]) document.source.noteUnread("the extras of material variants");
  }
  return names;
}

}  // namespace coppice::detail::gltf
