#pragma once

#include "coppice/scene/shader_material.h"

#include "render/gl/cache/texture_cache.h"
#include "render/gl/draw/scene_program.h"

namespace coppice::detail::render::gl {

/// Gives the program in use a material's uniforms and textures. Throws if a value is of another
/// type than its shader declares.
void bindUserUniforms(const ShaderMaterial& material, const SceneProgram& program,
                      TextureCache& textures);

}  // namespace coppice::detail::render::gl
