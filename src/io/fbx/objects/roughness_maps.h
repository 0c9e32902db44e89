#pragma once

#include <memory>
#include <vector>

#include "coppice/scene/material.h"

#include "io/fbx/objects/document.h"

namespace coppice::detail::fbx {

/// Packs separate maps of roughness and of metalness into the one that a `PbrMaterial` has, which
/// has to wait for their pixels.
class RoughnessMaps {
 public:
  struct Request {
    std::shared_ptr<PbrMaterial> material{};
    std::shared_ptr<Texture> roughness{};  ///< Either may be null.
    std::shared_ptr<Texture> metalness{};
    bool isGlossiness = false;
  };

  void request(Request request) { requests_.push_back(std::move(request)); }
  /// Each map that has pixels takes the place of its factor.
  void makeAll(const Document& document) const;

 private:
  std::vector<Request> requests_;
};

}  // namespace coppice::detail::fbx
