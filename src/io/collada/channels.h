#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/collada/library.h"
#include "io/imported/curve.h"

namespace coppice::detail::collada {

/// A `<channel>`: curves for some numbers in a row of a node's transform, or of a morph's weights.
struct Channel {
  pugi::xml_node element{};
  pugi::xml_node target{};  ///< A `<node>`, or the `<source>` of the weights.
  std::string sid{};        ///< Of the node's transform.
  std::size_t first = 0;
  std::vector<imported::Curve> curves{};
};

/// All of the file's. Those for anything else are left out, with a warning.
std::vector<Channel> readChannels(Library& library);

}  // namespace coppice::detail::collada
