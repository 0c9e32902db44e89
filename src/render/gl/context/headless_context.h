#pragma once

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

  /// Tries each GPU, unless `softwareOnly`, and then software. Throws if nothing works.
  explicit HeadlessContext(bool softwareOnly);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  bool tryDisplay(void* display);

  void* display_ = nullptr;  // An EGLDisplay.
  void* context_ = nullptr;  // An EGLContext.
};

/// Throws unless OpenGL's library can be loaded: libepoxy would end the process instead.
void requireOpenGlLibrary();

}  // namespace coppice::detail::render::gl
