#pragma once

#include <cstdint>
#include <vector>

#include "coppice/scene/lod.h"
#include "coppice/scene/path.h"
#include "coppice/scene/scene.h"

#include "scene/frame/draw_list.h"

namespace coppice::test {

/// A placement of a `Lod`, and the child that a path takes from it.
struct LevelTaken {
  Path path;
  Vec3 center{0};
  double diameter = 0;
  std::size_t level = 0;
};

/// One placement, as a plain recursive walk over the public API finds it.
struct Placement {
  Path path;
  std::size_t item = 0;
  Mat4 world{1};
  const Object* geometry = nullptr;  ///< The mesh, or else the drawable; null for a light.
  const Material* material = nullptr;
  Box box;
  detail::Style style;
  std::uint32_t fixedId = 0;
  bool inHud = false;
  std::vector<LevelTaken> levels;
};

struct Walk {
  std::vector<Placement> drawn;
  std::vector<Placement> lights;
  std::vector<Placement> fogs;
};

Walk walk(const Scene& scene);

/// Tells a placement from all others.
std::vector<std::uintptr_t> identityOf(const Path& path, std::size_t item);

}  // namespace coppice::test
