#include "render/gl/draw/scene_program.h"

namespace coppice::detail::render::gl {

SceneProgram::SceneProgram(std::span<const ShaderText> shaders,
                           std::span<const std::string> userNames)
    : program_(shaders) {
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    if (const auto* uniform = program_.find(DrawUniform::names[index]))
      slots_[index].location = uniform->location;
  }
  for (const std::string& name : userNames) userUniforms_.push_back(program_.find(name));
}

}  // namespace coppice::detail::render::gl
