#include "coppice/scene/culler.h"

#include "scene/frame/frame_builder.h"

namespace coppice {

Culler::Culler() : builder_(std::make_unique<detail::FrameBuilder>()) {}
Culler::Culler(Culler&& other) noexcept = default;
Culler& Culler::operator=(Culler&& other) noexcept = default;
Culler::~Culler() = default;

FrameStats Culler::cull(Scene& scene, const View& view, Size size) {
  return builder_->build(scene, view, size).stats;
}

std::vector<Path> Culler::visiblePaths(const Scene& scene) const {
  return builder_->drawnPaths(scene);
}

}  // namespace coppice
