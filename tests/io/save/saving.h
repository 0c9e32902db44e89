#pragma once

#include <algorithm>
#include <cstring>
#include <set>

#include <nlohmann/json.hpp>

#include "coppice/core/file.h"
#include "coppice/io/save.h"

#include "io/loading.h"
#include "io/save/random_scene.h"
#include "io/save/scene_listing.h"

namespace coppice::test {

inline Bytes glbOf(NodeRef root, const SaveOptions& options = {}) {
  return saveToMemory(root, "saved.glb", options).bytes;
}

inline Model loadGlb(const Bytes& bytes, const LoadOptions& options = {}) {
  return loadFromMemory(bytes, "saved.glb", options);
}

/// Replaces each `from` by `to`, which is as long. Throws if there is none.
inline Bytes withReplaced(Bytes bytes, std::string_view from, std::string_view to) {
  std::size_t at = detail::asText(bytes).find(from);
  if (at == std::string_view::npos || from.size() != to.size())
    throw std::logic_error("no such text");
  for (; at != std::string_view::npos; at = detail::asText(bytes).find(from, at + 1)) {
    std::ranges::copy(to, &bytes[at]);
  }
  return bytes;
}

/// What a reader that does not know Coppice's extension makes of the file.
inline Model loadAsStranger(const Bytes& bytes) {
  return loadGlb(withReplaced(bytes, "COPPICE_scene", "UNKNOWN_scene"));
}

inline nlohmann::json jsonOfGlb(const Bytes& glb) {
  std::uint32_t length = 0;
  std::memcpy(&length, &glb[12], sizeof length);
  return nlohmann::json::parse(detail::asText(glb).substr(20, length));
}

inline MeshData oneTriangle() { return {.positions = firstTriangle(), .triangles = {{0, 1, 2}}}; }

inline std::string causesOf(const std::vector<Warning>& warnings) {
  std::string causes;
  for (const Warning& warning : warnings) causes += warning.cause + '\n';
  return causes;
}

inline std::set<std::string> fileNamesIn(const ScratchFolder& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    names.insert(entry.path().filename().string());
  }
  return names;
}

}  // namespace coppice::test
