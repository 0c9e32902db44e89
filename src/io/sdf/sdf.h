#pragma once

#include <cstdint>
#include <span>

#include "io/loading/source.h"

/// SDFormat, in which Gazebo describes models and worlds.
namespace coppice::detail::sdf {

bool recognizes(std::span<const std::uint8_t> bytes);
Model read(Source& source);

}  // namespace coppice::detail::sdf
