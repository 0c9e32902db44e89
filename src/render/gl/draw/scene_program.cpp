#include "render/gl/draw/scene_program.h"

namespace coppice::detail::render::gl {

SceneProgram::SceneProgram(std::span<const ShaderText> shaders,
                           std::span<const std::string> userNames)
    : program_(shaders) {
  constexpr std::array names{"cpExposure",
                             "cpFog",
                             "cpHasLayers",
                             "cpFirstAutomaticId",
                             "cpDrawMaterial.color",
                             "cpDrawMaterial.emissive",
                             "cpDrawMaterial.specular",
                             "cpDrawMaterial.factors",
                             "cpDrawMaterial.alphaCutoff",
                             "cpDrawMaterial.opacity",
                             "cpDrawMaterial.maxAlpha",
                             "cpUvTransforms",
                             "cpUsesUv1",
                             "cpFirstInstance",
                             "cpVertexCount",
                             "cpInfluenceTexels",
                             "cpMorphChannels",
                             "cpPixels",
                             "cpRectangle",
                             "cpFieldSpread"};
  static_assert(names.size() == std::tuple_size_v<decltype(slots_)>);
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (const auto* uniform = program_.find(names[index]))
      slots_[index].location = uniform->location;
  }
  for (const std::string& name : userNames) userUniforms_.push_back(program_.find(name));
}

void SceneProgram::setUvTransforms(std::span<const glm::mat3x2> transforms) const {
  Program::upload(slots_[static_cast<std::size_t>(Input::UvTransforms)].location, transforms);
}

}  // namespace coppice::detail::render::gl
