#include "coppice/viewport/viewport.h"

#include "coppice/scene/effects.h"
#include "coppice/scene/search.h"
#include "coppice/scene/sky.h"

#include "viewport/viewport_host.h"

namespace coppice {
namespace {

void requireInScene(const Path& path, const Scene& scene) {
  if (!path.empty() && path[0].get() != &scene.root()) {
    throw UsageError("the path " + path.toString() + " is not in the scene that is shown");
  }
}

}  // namespace

EffectOptions inspectionEffects(const Scene& scene) {
  if (const auto own = find<Effects>(scene.root())) {
    return {.ambientOcclusion = own->data().ambientOcclusion, .ground = own->data().ground};
  }
  return {.ambientOcclusion = true, .ground = find<Sky>(scene.root()) == nullptr};
}

Viewport::Viewport(Scene& scene) : host_(std::make_unique<detail::ViewportHost>(scene)) {}

Viewport::~Viewport() = default;

Scene& Viewport::scene() const { return host_->scene(); }

Size Viewport::pictureSize() const { return host_->loop().size(); }

const Input& Viewport::input() const { return host_->loop().input(); }

const RenderOptions& Viewport::renderOptions() const { return host_->options(); }

void Viewport::setRenderOptions(const RenderOptions& options) { host_->setOptions(options); }

const View& Viewport::view() const { return host_->loop().view(); }

void Viewport::setView(const View& view) { host_->navigator().setView(view); }

void Viewport::frame(const Path& subject) {
  requireInScene(subject, scene());
  host_->navigator().frame(subject);
}

void Viewport::resetView() { host_->navigator().reset(); }

const Path& Viewport::camera() const { return host_->navigator().camera(); }

void Viewport::setCamera(const Path& camera) {
  requireInScene(camera, scene());
  host_->navigator().setCamera(camera);
}

Navigation Viewport::navigation() const { return host_->navigator().mode(); }

void Viewport::setNavigation(Navigation navigation) { host_->navigator().setMode(navigation); }

std::optional<Hit> Viewport::pick(const Vec2& pixel, const PickOptions& options) const {
  return coppice::pick(scene(), view(), pixel, pictureSize(), options);
}

bool Viewport::gridVisible() const { return host_->overlays().gridVisible(); }

void Viewport::setGridVisible(bool visible) { host_->overlays().showGrid(visible, scene()); }

bool Viewport::statisticsVisible() const { return host_->overlays().statisticsVisible(); }

void Viewport::setStatisticsVisible(bool visible) { host_->overlays().showStatistics(visible); }

const Path& Viewport::highlight() const { return host_->overlays().overlay().highlight; }

void Viewport::setHighlight(const Path& path) {
  requireInScene(path, scene());
  host_->overlays().setHighlight(path);
}

void Viewport::setCaption(Anchor place, const std::string& text, const Rgba& color) {
  host_->overlays().captions().set(place, text, color);
}

void Viewport::onMouse(std::function<bool(const MouseEvent&)> handler) {
  host_->events().handlers.mouse = std::move(handler);
}

void Viewport::onClick(std::function<void(const std::optional<Hit>&)> handler) {
  auto& click = host_->events().handlers.click;
  click = nullptr;
  if (!handler) return;
  click = [this, handler = std::move(handler)](const Vec2& pixel) { handler(pick(pixel)); };
}

void Viewport::onKey(std::function<void(Key)> handler) {
  host_->events().handlers.key = std::move(handler);
}

void Viewport::onDrawn(std::function<void(const FrameStats&)> handler) {
  host_->onDrawn(std::move(handler));
}

void Viewport::onWarnings(std::function<void(const std::vector<Warning>&)> handler) {
  host_->onWarnings(std::move(handler));
}

}  // namespace coppice
