#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include <epoxy/gl.h>

namespace coppice::detail::render::gl {

/// Owns one OpenGL object. Its context must be current when it is made and destroyed. `Generate`
/// and `Delete` are libepoxy's function pointers, which it fills in at their first call.
template <auto& Generate, auto& Delete>
class GlObject {
 public:
  GlObject() { Generate(1, &name_); }
  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~GlObject() {
    if (name_ != 0) Delete(1, &name_);
  }

  GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

using BufferObject = GlObject<glGenBuffers, glDeleteBuffers>;
using FramebufferObject = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using QueryObject = GlObject<glGenQueries, glDeleteQueries>;
using SamplerObject = GlObject<glGenSamplers, glDeleteSamplers>;
using TextureObject = GlObject<glGenTextures, glDeleteTextures>;
using VertexArrayObject = GlObject<glGenVertexArrays, glDeleteVertexArrays>;

/// What each texture unit is for.
namespace unit {
inline constexpr int materialCount = 10;  ///< From 0: a material's maps, or a user's samplers.
/// OpenGL 3.3 promises a fragment shader 16 samplers, and a pass may need 8 of its own.
inline constexpr int mapCount = 8;
inline constexpr int placements = 10;
inline constexpr int reflections = 11;
inline constexpr int shadowMaps = 12;
inline constexpr int input = 13;  ///< This and the next two: what a pass reads.
inline constexpr int poses = 16;
inline constexpr int poseStarts = 17;
inline constexpr int deformer = 18;
inline constexpr int factors = 19;
inline constexpr int mapStack = 20;
inline constexpr int lights = 21;
inline constexpr int sceneColor = 22;
inline constexpr int sceneDepth = 23;
inline constexpr int occlusion = 24;
inline constexpr int ground = 25;
inline constexpr int bloom = 26;
inline constexpr int scratch = 27;  ///< For uploads, which then disturb no other binding.
}  // namespace unit

/// The binding points of uniform blocks.
namespace block {
inline constexpr GLuint view = 0;
inline constexpr GLuint lighting = 1;
inline constexpr GLuint screen = 2;
}  // namespace block

inline void bindTexture(int textureUnit, GLenum target, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + textureUnit);
  glBindTexture(target, texture);
}

inline void setFilter(GLenum target, GLint minify, GLint magnify) {
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, minify);
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, magnify);
}

inline void setEnabled(GLenum capability, bool enabled) {
  (enabled ? glEnable : glDisable)(capability);
}

/// OpenGL takes an offset into a buffer in the guise of a pointer.
inline const void* bufferOffset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

/// Gives a vertex buffer new storage for one use, and leaves it bound. Returns the bytes uploaded.
template <class Value>
std::size_t uploadStream(const BufferObject& buffer, std::span<const Value> values) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(values.size_bytes()), values.data(),
               GL_STREAM_DRAW);
  return values.size_bytes();
}

/// Gives a uniform block new storage, so that earlier draws need not finish first.
template <class Block>
void uploadBlock(const BufferObject& buffer, GLuint binding, const Block& contents) {
  glBindBuffer(GL_UNIFORM_BUFFER, buffer.name());
  glBufferData(GL_UNIFORM_BUFFER, sizeof contents, &contents, GL_STREAM_DRAW);
  glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer.name());
}

}  // namespace coppice::detail::render::gl
