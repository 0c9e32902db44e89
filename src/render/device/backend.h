#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "coppice/render/device.h"

#include "render/light/panorama.h"
#include "render/light/shadow_plan.h"
#include "render/screen/ground.h"
#include "render/view/render_view.h"

namespace coppice::detail::render {

/// Views of one state of a scene, which share their options and their shadow maps.
struct Job {
  const RenderOptions& options;
  std::span<RenderView* const>
      views;  ///< Not empty. The first one's statistics get the shared work.
  const ShadowPlan& shadows;
  std::shared_ptr<const Panorama> panorama;
  /// Where the colour goes if not to memory: see `Renderer::draw`.
  std::optional<std::uint32_t> framebuffer{};
  const Ground* ground = nullptr;
};

/// What turns views into pixels: the rasteriser, or OpenGL.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  virtual const Device& device() const = 0;

  /// The first view's `frame.changed` covers every row that differs from this back end's last job.
  virtual void draw(const Job& job) = 0;

  /// For a frame that another back end draws. `draw` does it by itself.
  virtual void freeOrphans() = 0;

  /// Waits until all that was drawn is done.
  virtual void finish() {}

  virtual std::size_t cachedObjects() const = 0;
};

}  // namespace coppice::detail::render
