#include "render/gl/api/program.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/core.h>

#include "coppice/core/error.h"

namespace coppice::detail {
std::string_view embeddedShader(std::string_view fileName);
}

namespace coppice::detail::render::gl {
namespace {

template <class GetLog>
std::string infoLog(GLuint object, GetLog getLog) {
  std::string log(4096, '\0');
  GLsizei length = 0;
  getLog(object, static_cast<GLsizei>(log.size()), &length, log.data());
  log.resize(static_cast<std::size_t>(length));
  log.erase(log.find_last_not_of(" \n") + 1);
  return log;
}

/// Drivers write the line as `0:12(3): error`, `0(12) : error` or `ERROR: 0:12:`.
int lineOfFirstError(std::string_view log) {
  const std::size_t error = std::min(log.find("error"), log.find("ERROR"));
  if (error == std::string_view::npos) return 0;
  log.remove_prefix(log.rfind('\n', error) + 1);
  const std::size_t start = std::min(log.find("0:"), log.find("0("));
  int line = 0;
  if (start != std::string_view::npos) {
    std::from_chars(log.data() + start + 2, log.data() + log.size(), line);
  }
  return line;
}

std::string placeOfError(GLenum stage, std::string_view log) {
  std::string place = stage == GL_FRAGMENT_SHADER ? "fragment shader" : "vertex shader";
  if (stage == GL_GEOMETRY_SHADER) place = "geometry shader";
  const int line = lineOfFirstError(log);
  return line > 0 ? fmt::format("{}, line {}", place, line) : place;
}

void compileInto(GLuint program, const ShaderText& text) {
  const GLuint shader = glCreateShader(text.stage);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lasts as long as the program.
  const char* source = text.source.c_str();
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_TRUE) return;
  const std::string log = infoLog(shader, glGetShaderInfoLog);
  throw Error({.place = placeOfError(text.stage, log)}, log);
}

}  // namespace

std::string assembleShader(std::string_view fileName, std::string_view defines) {
  constexpr std::string_view directive = "#include \"";
  std::string source = fmt::format("#version 330 core\n{}{}", defines, embeddedShader(fileName));
  for (std::size_t at = source.find(directive); at != std::string::npos;
       at = source.find(directive, at)) {
    const std::size_t start = at + directive.size();
    const std::size_t end = source.find('"', start);
    source.replace(at, end + 1 - at, embeddedShader(source.substr(start, end - start)));
  }
  return source;
}

Program::Program(std::span<const ShaderText> shaders) : name_(glCreateProgram()) {
  try {
    link(shaders);
    listUniforms();
  } catch (...) {
    glDeleteProgram(name_);
    throw;
  }
  bindInputs();
}

const Program::Uniform* Program::find(std::string_view name) const {
  const auto found = std::ranges::find(uniforms_, name, &Uniform::name);
  return found != uniforms_.end() ? &*found : nullptr;
}

void Program::link(std::span<const ShaderText> shaders) const {
  for (const ShaderText& text : shaders) compileInto(name_, text);
  glLinkProgram(name_);
  GLint linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked != GL_TRUE) throw Error({.place = "linking"}, infoLog(name_, glGetProgramInfoLog));
}

void Program::listUniforms() {
  GLint count = 0;
  glGetProgramiv(name_, GL_ACTIVE_UNIFORMS, &count);
  for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
    GLint inBlock = -1;
    glGetActiveUniformsiv(name_, 1, &index, GL_UNIFORM_BLOCK_INDEX, &inBlock);
    if (inBlock >= 0) continue;
    std::array<char, 256> buffer{};
    GLint elements = 0;
    GLenum type = 0;
    glGetActiveUniform(name_, index, buffer.size(), nullptr, &elements, &type, buffer.data());
    std::string name = buffer.data();
    const bool isArray = name.ends_with("[0]");
    if (isArray) name.resize(name.size() - 3);
    uniforms_.push_back({name, glGetUniformLocation(name_, name.c_str()), type});
    for (int element = 0; isArray && element < elements; ++element) {
      const std::string indexed = fmt::format("{}[{}]", name, element);
      uniforms_.push_back({indexed, glGetUniformLocation(name_, indexed.c_str()), type});
    }
  }
}

void Program::bindInputs() const {
  for (const auto& [name, binding] :
       {std::pair("CpView", block::view), std::pair("CpLighting", block::lighting),
        std::pair("CpScreen", block::screen)}) {
    const GLuint index = glGetUniformBlockIndex(name_, name);
    if (index != GL_INVALID_INDEX) glUniformBlockBinding(name_, index, binding);
  }
  use();
  for (int slot = 0; slot < unit::materialCount; ++slot) set(fmt::format("cpMaps[{}]", slot), slot);
  set("cpMapStack", unit::mapStack);
  set("cpLights", unit::lights);
  set("cpSceneColor", unit::sceneColor);
  set("cpSceneDepth", unit::sceneDepth);
  set("cpOcclusionImage", unit::occlusion);
  set("cpGroundImage", unit::ground);
  set("cpBloomImage", unit::bloom);
  set("cpPlacements", unit::placements);
  set("cpPoses", unit::poses);
  set("cpPoseStarts", unit::poseStarts);
  set("cpDeformer", unit::deformer);
  set("cpFactors", unit::factors);
  set("cpReflections", unit::reflections);
  set("cpShadowMaps", unit::shadowMaps);
  set("cpInput0", unit::input);
  set("cpInput1", unit::input + 1);
  set("cpInput2", unit::input + 2);
}

}  // namespace coppice::detail::render::gl
