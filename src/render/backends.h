#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "coppice/render/renderer.h"

#include "core/system/process.h"
#include "render/cpu/cpu_backend.h"
#include "render/device/device_choice.h"
#include "render/gl/gl_backend.h"

namespace coppice::detail::render {

/// A renderer's back ends, and the choice between them. Each starts when it is first needed.
class Backends {
 public:
  Backends(Context context, std::string_view device);

  /// That of the last job, or else the usual one.
  const Device& device() const { return last_->device(); }

  /// The one that a job without GLSL gets.
  const Device& usualDevice() { return usual().device(); }

  /// Notes the rows that a new frame has changed. It comes before the jobs of that frame.
  void beginFrame(const Frame& frame);

  void draw(const Job& job);
  /// For ground truth, which the CPU draws on any device.
  cpu::RasterBackend& rasterizer();
  void finish();
  std::size_t cachedObjects() const;

 private:
  /// The rows that have changed since a back end's last job. Null stands for all.
  using StaleRows = std::optional<std::vector<RowRun>>;

  void startChosenOpenGl();
  bool usuallyOnCpu() const;
  Backend& usual();
  Backend& openGlFor(const ShaderMaterial& material);
  void drawWith(Backend& backend, const Job& job);
  void drawAndShow(const Job& job, std::uint32_t framebuffer);

  DeviceChoice choice_;
  bool hosted_;  // OpenGL is the program's own context.
  int generation_ = forkGeneration();
  bool usuallyOnGl_ = false;
  std::unique_ptr<cpu::RasterBackend> cpu_;
  std::unique_ptr<gl::OpenGlBackend> gl_;
  Backend* last_ = nullptr;
  StaleRows staleOnCpu_;
  StaleRows staleOnGl_;
  std::vector<std::uint8_t> shown_;  // The CPU's picture, on its way to a window.
};

}  // namespace coppice::detail::render
