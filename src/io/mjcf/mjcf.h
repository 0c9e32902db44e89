#pragma once

#include <cstdint>
#include <span>

#include "io/loading/source.h"

/// MuJoCo's models. Each body becomes a link, in MuJoCo's order, with the world first.
namespace coppice::detail::mjcf {

bool recognizes(std::span<const std::uint8_t> bytes);
Model read(Source& source);

}  // namespace coppice::detail::mjcf
