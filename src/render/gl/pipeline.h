#pragma once

#include <optional>

#include "render/gl/light/lighting.h"
#include "render/gl/pass/color_pass.h"
#include "render/gl/pass/data_pass.h"
#include "render/gl/pass/presenter.h"

namespace coppice::detail::render::gl {

/// The passes of a frame, and all that they keep on the device. Its context must be current when it
/// is made, used and destroyed.
class Pipeline {
 public:
  Pipeline(Capabilities capabilities, FrameBuilder& builder);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline() = default;

  /// Where the colour goes.
  struct Destination {
    bool image = false;
    std::optional<GLuint> framebuffer{};
  };

  /// `frame` is the builder's last, made for `layoutSize(options)`.
  Picture run(const Frame& frame, const RenderOptions& options, const Destination& destination);

  std::size_t cachedObjects() const { return painter_.cachedObjects() + screen_.size(); }

 private:
  Capabilities capabilities_;
  FrameStats stats_;
  Painter painter_;
  ScreenPrograms screen_;
  EnvironmentMap environment_;
  Lighting lighting_;
  DataPass data_;
  ColorPass color_;
  Presenter presenter_;
};

}  // namespace coppice::detail::render::gl
