#pragma once

#include "modeling/mesh/remade.h"

namespace coppice::modeling {

struct DecimateOptions {
  double ratio = 0.5;       ///< Of the triangles to keep.
  double maxError = 0;      ///< The most that the surface may move, or 0 for any amount.
  bool lockBorders = true;  ///< They are also locked whenever some faces are not selected.
};

/// Turns the selected faces into fewer triangles, which come after the other faces. The points that
/// stay keep their places and attributes. Seams between materials, and between the values of corner
/// attributes, may be shortened but not crossed.
Surface decimateFaces(const Surface& surface, ElementFlags selection,
                      const DecimateOptions& options);

}  // namespace coppice::modeling
