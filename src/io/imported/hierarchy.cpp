#include "io/imported/hierarchy.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "coppice/scene/animator.h"
#include "coppice/scene/camera.h"
#include "coppice/scene/search.h"
#include "coppice/scene/shape.h"

#include "scene/nodes/placements.h"

namespace coppice::detail::imported {
namespace {

/// A file's lamps replace the default lights, and alone would leave their far sides black.
void addFillLight(const Group& root) {
  const std::vector<std::shared_ptr<Light>> lights = findAll<Light>(root);
  const auto fills = [](const auto& light) { return light->ambientIntensity() > 0; };
  if (!lights.empty() && std::ranges::none_of(lights, fills)) {
    lights.front()->setAmbientIntensity(0.2F);
  }
}

bool showsAnyDrawable(const Group& root) {
  std::set<const Group*> seen;
  for (std::vector<const Group*> waiting{&root}; !waiting.empty();) {
    const Group& group = *waiting.back();
    waiting.pop_back();
    for (const auto& child : group) {
      if (!child->visible()) continue;
      if (dynamic_cast<const Drawable*>(&*child) != nullptr) return true;
      const auto* inner = dynamic_cast<const Group*>(&*child);
      if (inner != nullptr && seen.insert(inner).second) waiting.push_back(inner);
    }
  }
  return false;
}

}  // namespace

std::shared_ptr<Group> transformFrom(const Mat4& matrix) {
  constexpr double shearOfSixDigits = 1e-5;
  if (const auto trs = toTrs(matrix, shearOfSixDigits)) return make<Transform>(*trs);
  return make<AffineTransform>(matrix);
}

Trs nearestTrs(const Mat4& matrix) {
  if (const auto trs = toTrs(matrix, 2)) return *trs;
  return {.translation = Vec3(matrix[3]),
          .scale = {glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])}};
}

void setStrength(Light& light, const Vec3& strength) {
  const double brightest = std::max({strength.r, strength.g, strength.b, 0.0});
  if (brightest > 0) light.setColor(glm::max(strength / brightest, 0.0));
  // Neither format has units. Others write about 1, but Blender writes a lamp's watts.
  const bool inWatts = brightest >= 10 && dynamic_cast<PositionalLight*>(&light) != nullptr;
  if (inWatts) light.setUnits(LightUnits::Photometric);
  light.setIntensity(static_cast<float>(inWatts ? brightest / (4 * pi) : brightest));
}

std::shared_ptr<Node> makeCamera(Source& source, const std::string& name, const Lens& lens) {
  std::shared_ptr<Camera> camera = make<PerspectiveCamera>();
  if (lens.projection == Projection::Orthographic) camera = make<OrthographicCamera>();
  try {
    camera->setLens(lens);
  } catch (const UsageError& error) {
    source.warn({}, "camera " + quote(name) + " is left out: " + error.cause());
    return nullptr;
  }
  camera->setName(name);
  return camera;
}

double verticalAngle(double horizontal, double aspectRatio) {
  return 2 * std::atan(std::tan(horizontal / 2) / aspectRatio);
}

Model finishModel(Source& source, const Group& top, const FileSpace& space,
                  std::vector<Clip> clips) {
  Model model{.root = make<Group>()};
  model.root->setName(top.name());
  Mat3 axes = space.yUpFromFile;
  if (source.isNested()) {
    if (axes[2].y == 1) model.upAxis = Axis::Z;
    axes = Mat3(1);
  }
  axes *= space.metersPerUnit;
  const std::shared_ptr<Group> parent = axes == Mat3(1) ? model.root : transformFrom(Mat4(axes));
  for (const auto& child : top) parent->addChild(child);
  if (parent != model.root) model.root->addChild(parent);
  checkWalkable(*model.root);
  addFillLight(*model.root);
  if (!showsAnyDrawable(*model.root) && !findAll<Drawable>(*model.root).empty()) {
    source.warn({}, "all of its meshes are hidden, so nothing shows");
  }
  if (!clips.empty()) model.root->attach<Animator>(std::move(clips));
  return model;
}

}  // namespace coppice::detail::imported
