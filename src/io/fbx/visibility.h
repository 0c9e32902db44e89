#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "io/fbx/animation/rig.h"

namespace coppice::detail::fbx {

enum class Visibility : std::uint8_t {
  Visible,  ///< Though an ancestor may hide it.
  Hidden,
  OwnContentHidden,  ///< A descendant shows, since it does not inherit visibility.
};

/// What each model's node needs. `childrenFirst` has each model after its children.
std::vector<Visibility> readVisibilities(const ModelTree& tree,
                                         std::span<const std::size_t> childrenFirst);

}  // namespace coppice::detail::fbx
