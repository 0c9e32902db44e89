#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "render/gl/context/saved_context.h"

namespace coppice::detail::render::gl {

/// An OpenGL 3.3 core context that needs no display.
class HeadlessContext {
 public:
  /// Makes the context current for as long as it lives, in place of the thread's own.
  class Current {
   public:
    explicit Current(const HeadlessContext& context);

   private:
    SavedContext saved_;
  };

  /// One of the visible GPUs, or else the first of them that works.
  struct Gpu {
    std::optional<std::size_t> index;
  };

  /// Tries the visible GPUs and software. Throws if nothing works.
  explicit HeadlessContext(bool preferSoftware);
  explicit HeadlessContext(Gpu gpu);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  static std::size_t countGpus();

 private:
  bool startOnAny(std::span<void* const> displays);

  void* display_ = nullptr;  // An EGLDisplay.
  void* context_ = nullptr;  // An EGLContext.
};

}  // namespace coppice::detail::render::gl
