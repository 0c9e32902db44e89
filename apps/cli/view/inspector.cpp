#include "view/inspector.h"

#include <algorithm>

#include "coppice/scene/camera.h"
#include "coppice/scene/light.h"
#include "coppice/scene/search.h"

#include "common/output.h"

namespace coppice::cli {
namespace {

constexpr const char* orbitHelp =
    "Drag\tOrbit\n"
    "Right drag\tPan\n"
    "Wheel\tZoom\n"
    "Tab\tFly\n";
constexpr const char* flyHelp =
    "Drag\tLook around\n"
    "W A S D Q E\tMove; Shift is faster\n"
    "Wheel\tSpeed\n"
    "Tab\tOrbit\n";
constexpr const char* selectionHelp =
    "Click\tSelect\n"
    "P\tSelect the parent\n"
    "F\tFrame the selection\n"
    "Home\tReset the view\n";
constexpr const char* windowHelp =
    "O B\tOcclusion, ground\n"
    "G\tGrid\n"
    "I\tStatistics\n"
    "R\tReload\n"
    "H\tHide the keys\n"
    "Escape\tClose";

/// Those that can be looked through.
std::vector<Path> usableCameras(const Scene& scene) {
  std::vector<Path> cameras;
  for (const auto& camera : findAll<Camera>(scene.root())) {
    for (Path& path : pathsTo(*camera)) {
      try {
        viewFrom(path);
        cameras.push_back(std::move(path));
      } catch (const Error&) {
        continue;  // It is hidden, flattened or below `Instances`.
      }
    }
  }
  return cameras;
}

}  // namespace

Inspector::Inspector(Viewer& viewer, OpenFiles& files, ViewLook look)
    : viewer_(&viewer), files_(&files), look_(std::move(look)), clips_(viewer.scene()) {
  viewer.setRenderOptions(look_.optionsFor(viewer.scene()));
  viewer.onWarnings(printWarnings);
  viewer.onKey([this](Key key) { press(key); });
  viewer.onMouse([this](const MouseEvent& event) { return leaveCameraIfSteered(event); });
  viewer.onClick([this](const std::optional<Hit>& hit) {
    viewer_->setHighlight(hit ? hit->path : Path());
    showState();
  });
  viewer.onDrop([this](const std::vector<std::filesystem::path>& dropped) {
    files_->open({dropped.begin(), dropped.end()});
  });
  files.onChange([this](OpenFiles::Change change) { filesChanged(change); });
  showState();
}

void Inspector::press(Key key) {
  Viewer& viewer = *viewer_;
  const bool flying = viewer.navigation() == Navigation::Fly;
  switch (key) {
    case Key::Tab:
      viewer.setNavigation(flying ? Navigation::Orbit : Navigation::Fly);
      break;
    case Key::P:
      selectParent();
      break;
    case Key::F:
      viewer.frame(viewer.highlight());
      break;
    case Key::Home:
      viewer.resetView();
      break;
    case Key::C:
      nextCamera();
      break;
    case Key::Space:
      clips_.togglePause();
      break;
    case Key::N:
      clips_.next();
      break;
    case Key::G:
      viewer.setGridVisible(!viewer.gridVisible());
      break;
    case Key::I:
      viewer.setStatisticsVisible(!viewer.statisticsVisible());
      break;
    case Key::R:
      files_->reload();
      break;
    case Key::H:
      helpVisible_ = !helpVisible_;
      break;
    case Key::O:
    case Key::B:
    case Key::L:
      changeLook(key);
      break;
    default:
      return;
  }
  showState();
}

void Inspector::changeLook(Key key) {
  const Scene& scene = viewer_->scene();
  if (key == Key::O) look_.toggle(&EffectOptions::ambientOcclusion, scene);
  if (key == Key::B) look_.toggle(&EffectOptions::ground, scene);
  if (key == Key::L) look_.toggleForcedShadows();
  viewer_->setRenderOptions(look_.optionsFor(scene));
}

void Inspector::filesChanged(OpenFiles::Change change) {
  if (viewer_->highlight().stale()) viewer_->setHighlight({});
  if (!viewer_->camera().empty() && viewer_->camera().stale()) {
    const std::vector<Path> cameras = usableCameras(viewer_->scene());
    viewer_->setCamera(cameraNumber_ < cameras.size() ? cameras[cameraNumber_] : Path());
  }
  if (change != OpenFiles::Change::Failed) {
    viewer_->setRenderOptions(look_.optionsFor(viewer_->scene()));
    viewer_->onWarnings(printWarnings);
  }
  if (change == OpenFiles::Change::Reloaded) clips_.restoreAfterReload();
  if (change == OpenFiles::Change::Opened) {
    clips_.adopt();
    viewer_->resetView();
  }
  showState();
}

/// The built-in camera takes over from where the file's was.
bool Inspector::leaveCameraIfSteered(const MouseEvent& event) {
  const bool steers = event.type == MouseEvent::Type::Drag || event.type == MouseEvent::Type::Wheel;
  if (steers && !viewer_->camera().empty()) {
    View view = viewer_->view();
    view.fitClipRange = true;
    viewer_->setView(view);
    showState();
  }
  return false;
}

void Inspector::nextCamera() {
  const std::vector<Path> cameras = usableCameras(viewer_->scene());
  auto next = std::ranges::find(cameras, viewer_->camera());
  next = next == cameras.end() ? cameras.begin() : next + 1;
  cameraNumber_ = next - cameras.begin();
  viewer_->setCamera(next == cameras.end() ? Path() : *next);
}

void Inspector::selectParent() {
  const Path selected = viewer_->highlight();
  if (selected.size() > 2) viewer_->setHighlight(selected.parent());
}

void Inspector::showState() {
  viewer_->setTitle(files_->names() + " - Coppice");
  viewer_->setCaption(Anchor::TopLeft, help());
  viewer_->setCaption(Anchor::BottomLeft, status());
  viewer_->setCaption(Anchor::BottomRight, files_->errors(), {1, 0.35F, 0.3F, 1});
}

std::string Inspector::help() const {
  if (!helpVisible_) return "H\tKeys";
  std::string text = viewer_->navigation() == Navigation::Fly ? flyHelp : orbitHelp;
  text += selectionHelp;
  if (find<Camera>(viewer_->scene().root())) text += "C\tNext camera\n";
  if (find<Light>(viewer_->scene().root())) text += "L\tShadows from all lights\n";
  if (!clips_.status().empty()) text += "Space\tPlay or pause\nN\tNext clip\n";
  return text + windowHelp;
}

std::string Inspector::status() const {
  std::string text = clips_.status();
  const auto addPath = [&](const char* label, const Path& path) {
    if (path.empty()) return;
    text.append(text.empty() ? "" : "\n").append(label).append(printable(path.toString()));
  };
  addPath("Camera: ", viewer_->camera());
  addPath("Selected: ", viewer_->highlight());
  return text;
}

}  // namespace coppice::cli
