#include "render/gl/cache/vertex_buffers.h"

#include <cstdint>

namespace coppice::detail::render::gl {
namespace {

constexpr auto instanceLocation = static_cast<GLuint>(Attribute::Instance);

std::size_t strideOf(const VertexBuffers::Column& column) {
  return static_cast<std::size_t>(column.components) * sizeof(float);
}

}  // namespace

std::size_t VertexBuffers::setVertices(std::initializer_list<Column> columns,
                                       std::size_t capacity) {
  glBindVertexArray(array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  glEnableVertexAttribArray(instanceLocation);
  glVertexAttribDivisor(instanceLocation, 1);

  std::size_t total = 0;
  for (const Column& column : columns) {
    const auto location = static_cast<GLuint>(column.attribute);
    present_[location] = !column.bytes.empty();
    if (!present_[location]) {
      glDisableVertexAttribArray(location);
      continue;
    }
    offsets_[location] = total;
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, column.components, GL_FLOAT, GL_FALSE, 0, bufferOffset(total));
    total += capacity * strideOf(column);
  }
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(total), nullptr, GL_STATIC_DRAW);
  capacity_ = capacity;

  std::size_t uploaded = 0;
  for (const Column& column : columns) uploaded += write(column, 0);
  return uploaded;
}

std::size_t VertexBuffers::write(const Column& column, std::size_t firstVertex) {
  if (column.bytes.empty()) return 0;
  const std::size_t offset =
      offsets_[static_cast<std::size_t>(column.attribute)] + firstVertex * strideOf(column);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset),
                  static_cast<GLsizeiptr>(column.bytes.size()), column.bytes.data());
  return column.bytes.size();
}

std::size_t VertexBuffers::setIndices(GLenum mode, std::span<const std::byte> indices) {
  mode_ = mode;
  count_ = indices.size() / sizeof(std::uint32_t);
  glBindVertexArray(array_.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size()), indices.data(),
               GL_STATIC_DRAW);
  return indices.size();
}

void VertexBuffers::setPointCount(std::size_t count) {
  mode_ = GL_POINTS;
  count_ = count;
}

void VertexBuffers::draw(std::size_t firstWord, int wordsEach, std::size_t instances) const {
  if (count_ == 0) return;
  glBindVertexArray(array_.name());
  // OpenGL 3.3 has no base instance, so the attribute is pointed at the first row instead.
  glVertexAttribIPointer(instanceLocation, wordsEach, GL_UNSIGNED_INT, 0,
                         bufferOffset(firstWord * sizeof(std::uint32_t)));
  const auto count = static_cast<GLsizei>(count_);
  if (mode_ == GL_POINTS) {
    glDrawArraysInstanced(mode_, 0, count, static_cast<GLsizei>(instances));
  } else {
    glDrawElementsInstanced(mode_, count, GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(instances));
  }
}

}  // namespace coppice::detail::render::gl
