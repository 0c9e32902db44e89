#pragma once

#include <memory>

#include "coppice/procscene/procedural_group.h"
#include "coppice/scene/paged_group.h"

namespace coppice {

/// A source that runs a procedure. It is saved as the graph's path and the inputs. What depends on
/// those inputs stays out of the engine's cache, so that unloading the page frees it. Throws if
/// there is no geometry output, or the procedure cannot take an input.
std::shared_ptr<const PageSource> pageFromProcedure(const proc::Procedure& procedure,
                                                    ProceduralOptions options = {});

struct TileOptions {
  Vec3 center{0};
  /// The side of the whole square, along x and z. With a power of two, tiles' borders are exact.
  double size = 1024;
  /// How often it is quartered, from 1 to 24: the smallest tiles have a side of `size / 2^levels`.
  int levels = 4;
  /// A tile gives way to its quarters when a camera is within so many times its side.
  double reach = 1;
};

/// Pages that cover a square with tiles, which are the smaller the nearer a camera is. For each,
/// the procedure is given the vector `center` and the float `size`, and makes it around the origin.
std::shared_ptr<PagedGroup> proceduralTiles(const proc::Procedure& procedure,
                                            const TileOptions& tiles,
                                            ProceduralOptions options = {});

}  // namespace coppice
