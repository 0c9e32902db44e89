#pragma once

#include <memory>

#include "render/backend.h"

namespace coppice::detail::render::gl {

/// Throws an error that says what to install if OpenGL cannot start.
std::unique_ptr<Backend> makeBackend(Context context);

}  // namespace coppice::detail::render::gl
