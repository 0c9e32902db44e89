#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "coppice/render/device.h"
#include "coppice/render/picture.h"
#include "coppice/render/render_options.h"
#include "coppice/scene/scene.h"

namespace coppice {

namespace detail {
struct ViewerOverlay;
class ViewportHost;
}  // namespace detail

enum class Context {
  Headless,          ///< With no display: on a GPU if there is one, or else on the CPU.
  HeadlessSoftware,  ///< With no display, on the CPU.
  /// The program's own OpenGL 3.3 context, which must be current whenever the renderer is made,
  /// used or destroyed. If that OpenGL is software, the CPU draws, and OpenGL only shows it.
  Current,
};

/// Throws unless `device` is empty, `cpu`, `gpu`, `gpu:N` or `opengl`. It looks for no device.
void validateDevice(std::string_view device);

/// How many GPUs `gpu:N` chooses from. NVIDIA's come first, as `CUDA_VISIBLE_DEVICES` lists them.
int gpuCount();

/// Draws scenes on the CPU or with OpenGL, and keeps meshes, textures and shaders between frames.
/// A frame that shows a `ShaderMaterial` goes to OpenGL whatever the device. One thread uses it at
/// a time. A headless one leaves the thread's current context as it was.
class Renderer {
 public:
  /// `device` is `cpu`, `gpu`, `gpu:N` or `opengl`, which is any OpenGL, software included. If it
  /// is empty, `COPPICE_DEVICE` chooses, and then the context. Throws if the device is not there.
  explicit Renderer(Context context = Context::Headless, std::string_view device = {});
  explicit Renderer(std::string_view device) : Renderer(Context::Headless, device) {}
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  /// What drew the last frame, or before that what was chosen.
  const Device& device() const;

  /// Draws a frame and reads it back.
  Picture render(Scene& scene, const RenderOptions& options = {});

  /// Draws the scene from each view, with one update and, where that keeps them as sharp, one set
  /// of shadow maps. `options.view` is ignored. An output for which `into` has a span goes there.
  Pictures renderMany(Scene& scene, std::span<const View> views, const RenderOptions& options = {},
                      const PixelBuffers& into = {});

  /// Draws a frame into a framebuffer of the program's context, from its corner at (0, 0), and
  /// reads nothing back. It writes sRGB values with premultiplied alpha, and needs no depth buffer,
  /// samples or sRGB format there. The framebuffer stays bound. A headless renderer ignores it.
  FrameStats draw(Scene& scene, const RenderOptions& options, std::uint32_t framebuffer = 0);

  /// The exposure that `render` would use with `autoExposure`. It measures the light that falls on
  /// the surfaces in view, whatever their colour, and leaves a normally lit scene as it is.
  float fitExposure(Scene& scene, const RenderOptions& options = {});

  /// As in `Picture`, for the last frame, which may have come from `draw`.
  float exposure() const;
  std::vector<Warning> warnings() const;

  /// Waits until the device has done all that was drawn.
  void finish();

  /// How many meshes, images, line sets, point sets, texts and shaders are on the device. Those
  /// whose owners have died are freed by the next frame.
  std::size_t cachedObjects() const;

 private:
  friend class detail::ViewportHost;
  struct State;

  FrameStats draw(Scene& scene, const RenderOptions& options, std::uint32_t framebuffer,
                  const detail::ViewerOverlay& overlay);
  /// Like `draw`, it waits for no page.
  Picture drawToMemory(Scene& scene, const RenderOptions& options,
                       const detail::ViewerOverlay& overlay);

  std::unique_ptr<State> state_;
};

/// One picture, with no display. For several, keep a `Renderer`.
Picture renderImage(Scene& scene, const RenderOptions& options = {});

}  // namespace coppice
