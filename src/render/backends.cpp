#include "render/backends.h"

#include <cstdlib>

#include <fmt/core.h>

#include "render/check_options.h"

namespace coppice::detail::render {
namespace {

using DeviceKind = DeviceChoice::Kind;

DeviceChoice choiceFor(Context context, std::string_view device) {
  const bool software = context == Context::HeadlessSoftware;
  DeviceChoice choice =
      chooseDevice(software && device.empty() ? "cpu" : device, std::getenv("COPPICE_DEVICE"));
  if (software && choice.kind != DeviceKind::Cpu) {
    throw UsageError({.place = choice.origin}, "a software renderer draws on the device 'cpu'");
  }
  return choice;
}

const ShaderMaterial* firstShaderIn(std::span<const Batch> batches) {
  for (const Batch& batch : batches) {
    if (batch.material.custom != nullptr) return batch.material.custom;
  }
  return nullptr;
}

const ShaderMaterial* firstShaderIn(const Job& job) {
  for (const RenderView* view : job.views) {
    if (const ShaderMaterial* found = firstShaderIn(view->batches)) return found;
    if (const ShaderMaterial* found = firstShaderIn(batchesOf(view->frame.hud))) return found;
  }
  for (const ShadowMap& map : job.shadows) {
    if (const ShaderMaterial* found = firstShaderIn(map.batches)) return found;
  }
  return nullptr;
}

}  // namespace

Backends::Backends(Context context, std::string_view device)
    : choice_(choiceFor(context, device)), hosted_(context == Context::Current) {
  if (hosted_) gl_ = gl::makeCurrentBackend();
  try {
    startChosenOpenGl();
  } catch (const Error& error) {
    if (choice_.kind != DeviceKind::Automatic)
      throw Error({.place = choice_.origin}, error.cause());
  }
  last_ = &usual();
}

void Backends::startChosenOpenGl() {
  if (choice_.kind == DeviceKind::Cpu) return;
  if (choice_.kind == DeviceKind::OpenGl) {
    if (!hosted_) gl_ = gl::makeHeadlessBackend(false);
  } else if (hosted_) {
    if (gl_->device().software) {
      throw Error(fmt::format("this context has no GPU, but {}", gl_->device().name));
    }
  } else {
    // A forked child keeps off the GPU, which its parent may have used through any library.
    const bool automatic = choice_.kind == DeviceKind::Automatic;
    if (automatic && (forkGeneration() > 0 || gl::countGpus() == 0)) return;
    gl_ = gl::makeGpuBackend(choice_.gpu);
  }
  usuallyOnGl_ = true;
}

bool Backends::usuallyOnCpu() const {
  return !usuallyOnGl_ ||
         (choice_.kind == DeviceKind::Automatic && generation_ != forkGeneration());
}

Backend& Backends::usual() {
  if (!usuallyOnCpu()) return *gl_;
  return rasterizer();
}

cpu::RasterBackend& Backends::rasterizer() {
  if (!cpu_) cpu_ = cpu::makeBackend();
  return *cpu_;
}

Backend& Backends::openGlFor(const ShaderMaterial& material) {
  try {
    if (!gl_) gl_ = gl::makeHeadlessBackend(choice_.kind == DeviceKind::Cpu);
    return *gl_;
  } catch (const Error& error) {
    const std::string& name = material.name();
    throw Error({.place = name.empty() ? "a ShaderMaterial" : fmt::format("material \"{}\"", name)},
                "its GLSL needs OpenGL, but " + error.cause());
  }
}

void Backends::beginFrame(const Frame& frame) {
  for (StaleRows* stale : {&staleOnCpu_, &staleOnGl_}) {
    if (*stale && (*stale)->empty()) {
      *stale = frame.changed;
    } else {
      stale->reset();
    }
  }
}

void Backends::draw(const Job& job) {
  const bool onCpu = usuallyOnCpu();
  if (const ShaderMaterial* material = onCpu ? firstShaderIn(job) : nullptr) {
    Backend& backend = openGlFor(*material);
    checkOptions(job.options, backend.device());
    drawWith(backend, job);
  } else if (onCpu && hosted_ && job.framebuffer) {
    drawAndShow(job, *job.framebuffer);
  } else {
    drawWith(usual(), job);
  }
}

void Backends::drawWith(Backend& backend, const Job& job) {
  const bool onGl = &backend == gl_.get();
  if (Backend* idle = onGl ? static_cast<Backend*>(cpu_.get()) : gl_.get()) idle->freeOrphans();
  StaleRows& stale = onGl ? staleOnGl_ : staleOnCpu_;
  Frame& frame = job.views.front()->frame;
  const RowRun all{0, static_cast<std::uint32_t>(frame.placements.size())};
  frame.changed = std::exchange(stale, std::nullopt).value_or(std::vector{all});
  backend.draw(job);
  stale.emplace();
  last_ = &backend;
}

void Backends::drawAndShow(const Job& job, std::uint32_t framebuffer) {
  const Size size = job.options.size;
  checkOptions(job.options, gl_->device());
  shown_.resize(std::size_t{4} * size.width * size.height);
  job.views.front()->pixels.color = shown_;
  drawWith(usual(), job);
  gl_->show(shown_, size, framebuffer);
}

void Backends::finish() {
  if (cpu_) cpu_->finish();
  if (gl_ && (last_ == gl_.get() || hosted_)) gl_->finish();
}

std::size_t Backends::cachedObjects() const {
  return (cpu_ ? cpu_->cachedObjects() : 0) + (gl_ ? gl_->cachedObjects() : 0);
}

}  // namespace coppice::detail::render
