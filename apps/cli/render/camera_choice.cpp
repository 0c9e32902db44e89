#include "render/camera_choice.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "coppice/procscene/procedural_group.h"
#include "coppice/scene/bounds.h"
#include "coppice/scene/calibration.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/search.h"

#include "common/output.h"
#include "common/values.h"

namespace coppice::cli {
namespace {

double parseFieldOfView(const std::string& text) {
  const double angle = parseNumber(text);
  if (angle <= 0 || angle > 360)
    refuse(text, "an angle between 0 and 180 degrees, or 360 for a fisheye");
  return radians(angle);
}

Vec3 parseDirection(const std::string& text) {
  const Vec3 direction = parseVector(text);
  if (glm::length(direction) == 0) refuse(text, "a direction");
  return direction;
}

Intrinsics parseIntrinsics(const std::string& text) {
  const std::vector<double> numbers = parseNumbers(text, 4, 4, "FX,FY,CX,CY");
  if (numbers[0] <= 0 || numbers[1] <= 0) refuse(text, "FX,FY,CX,CY with focal lengths above 0");
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

const std::string& holderName(const Path& camera) { return camera[camera.size() - 2]->name(); }

std::string listCameras(const std::vector<Path>& cameras) {
  if (cameras.empty()) return "the scene has none";
  return "the cameras are " + listChoices(cameras.size(), [&](std::size_t index) {
           return std::vector{holderName(cameras[index]), cameras[index].node()->name()};
         });
}

std::vector<Path> camerasIn(const Scene& scene) {
  std::vector<Path> cameras;
  for (const auto& camera : findAll<Camera>(scene.root())) {
    for (Path& path : pathsTo(*camera)) cameras.push_back(std::move(path));
  }
  return cameras;
}

/// A graph has a camera only if its author wants that view. A model file often has one by chance.
std::optional<Path> cameraOfGraph(const Scene& scene) {
  const Group& root = scene.root();
  if (root.childCount() == 0 || !std::dynamic_pointer_cast<const ProceduralGroup>(root.child(0))) {
    return std::nullopt;
  }
  const std::vector<Path> cameras = camerasIn(scene);
  return cameras.empty() ? std::nullopt : std::optional(cameras.front());
}

/// By the name of the node that holds it, or its own name, or its number.
Path findCamera(const Scene& scene, const std::string& name, const std::string& file) {
  const std::vector<Path> cameras = camerasIn(scene);
  for (const Path& camera : cameras) {
    if (holderName(camera) == name) return camera;
  }
  for (const Path& camera : cameras) {
    if (camera.node()->name() == name) return camera;
  }
  for (std::size_t index = 0; index < cameras.size(); ++index) {
    if (std::to_string(index) == name) return cameras[index];
  }
  throw Error({file}, fmt::format("has no camera '{}': {}", name, listCameras(cameras)));
}

}  // namespace

OptionGroup CameraChoice::options() {
  return {
      "Camera (by default a graph's first, or one that frames the scene; each option works alone "
      "too)",
      {{"--eye", "X,Y,Z", "Where the camera is", [this](Arg text) { eye_ = parseVector(text); }},
       {"--target", "X,Y,Z", "What it looks at (default: the scene's centre)",
        [this](Arg text) { target_ = parseVector(text); }},
       {"--up", "X,Y,Z", "Which way is up (default: the file's)",
        [this](Arg text) { up_ = parseDirection(text); }},
       {"--fov", "DEGREES", "The field of view across the shorter side (default: 30)",
        [this](Arg text) { fieldOfView_ = parseFieldOfView(text); }},
       {"--intrinsics",
        "FX,FY,CX,CY",
        "OpenCV's focal lengths and centre, in pixels",
        [this](Arg text) { intrinsics_ = parseIntrinsics(text); },
        {"--fov"}},
       {"--lens", "MODEL", "pinhole, fisheye (whose --fov is 180 by default) or panorama",
        [this](Arg text) { model_ = static_cast<LensModel>(parseChoice(text, lensModelNames)); }},
       {"--distortion", "K1,K2,...", "OpenCV's terms: 4, 5, 8, 12 or 14, or 4 for a fisheye",
        [this](Arg text) { distortion_ = parseNumbers(text, 4, 14, "K1,K2,P1,P2[,K3,...]"); }},
       {"--camera",
        "NAME",
        "A camera in the file, by name or number",
        [this](Arg text) { camera_ = text; },
        {"--eye", "--target", "--up"}}}};
}

void CameraChoice::check() const {
  if (eye_ && eye_ == target_) throw WrongUsage("--eye and --target are the same point");
  if (fieldOfView_ && model_ == LensModel::Panorama) {
    throw WrongUsage("a panorama sees all around, and takes no --fov");
  }
  if (fieldOfView_ && *fieldOfView_ >= pi && model_ != LensModel::Fisheye) {
    throw WrongUsage("--fov must be between 0 and 180 degrees, unless --lens is fisheye");
  }
}

Axis CameraChoice::upAxis(Axis ofFile) const {
  constexpr double nearlyParallel = 0.99;
  for (const Axis axis : {Axis::Y, Axis::Z}) {
    // With an eye given, --up may only be turning the picture, as in a view from above.
    if (up_ && !eye_ && glm::dot(glm::normalize(*up_), unitVector(axis)) > nearlyParallel)
      return axis;
  }
  return ofFile;
}

View CameraChoice::view(const Scene& scene, Size size, const std::string& file) const {
  std::optional<Path> camera;
  if (camera_) {
    camera = findCamera(scene, *camera_, file);
  } else if (!eye_ && !target_ && !up_) {
    camera = cameraOfGraph(scene);
  }
  View view = camera ? viewFrom(*camera) : placedView(scene, size);
  view.lens = withChosenLens(view.lens, size);
  view.fitClipRange = true;
  return view;
}

Lens CameraChoice::withChosenLens(Lens lens, Size size) const {
  if (fieldOfView_) lens = {.fieldOfView = *fieldOfView_};
  if (intrinsics_) {
    lens = {.intrinsics = intrinsics_};
    lens.intrinsics->size = size;
  }
  if (!model_ && distortion_.empty()) return lens;

  if (lens.projection == Projection::Orthographic) {
    throw WrongUsage("the camera is orthographic: give --fov or --intrinsics too");
  }
  Intrinsics intrinsics = lens.intrinsicsAt(size);
  const LensModel model = model_.value_or(intrinsics.model);
  if (model == intrinsics.model && distortion_.empty()) return lens;
  if (!intrinsics_ && model != intrinsics.model) {
    if (model == LensModel::Pinhole) intrinsics = FramingOptions().lens.intrinsicsAt(size);
    if (model == LensModel::Panorama) intrinsics = panoramaIntrinsics(size);
    if (model == LensModel::Fisheye) {
      intrinsics.fx = intrinsics.fy = std::min(size.width, size.height) / fieldOfView_.value_or(pi);
    }
  }
  try {
    return {.intrinsics = withDistortion(intrinsics, distortion_, model)};
  } catch (const UsageError& error) {
    throw WrongUsage("--distortion: " + error.cause());
  }
}

View CameraChoice::placedView(const Scene& scene, Size size) const {
  FramingOptions framing{.up = up_};
  framing.lens = withChosenLens(framing.lens, size);
  View view{.lens = framing.lens};
  if (!eye_) view = viewFraming(scene.root(), size, framing);
  if (!eye_ && !target_) return view;

  const Vec3 eye = eye_.value_or(Vec3(view.worldFromCamera[3]));
  Vec3 target = target_.value_or(Vec3(0));
  if (!target_) {
    const Box bounds = framedBounds(scene.root(), Fit::Vertices);
    if (!bounds.empty()) target = bounds.center();
  }
  if (target == eye) throw WrongUsage("the camera is at its target: give both --eye and --target");
  view.worldFromCamera = lookAt(eye, target, up_.value_or(unitVector(scene.upAxis())));
  return view;
}

}  // namespace coppice::cli
