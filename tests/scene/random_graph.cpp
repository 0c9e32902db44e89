#include "scene/random_graph.h"

#include "coppice/core/limits.h"
#include "coppice/scene/effect_groups.h"
#include "coppice/scene/fog.h"
#include "coppice/scene/label.h"
#include "coppice/scene/light.h"
#include "coppice/scene/vertex_sets.h"

#include "scene/fixtures.h"

namespace coppice::test {

RandomGraph::RandomGraph(unsigned seed, std::uint64_t size, const Vec3& center)
    : random_(seed), center_(center) {
  setLimits({.placements = size});
  for (int count = 0; count < 4; ++count) {
    meshes_.push_back(make<Mesh>(meshData()));
    materials_.push_back(count == 0 ? nullptr : make<PhongMaterial>());
    switches_.push_back(make<Switch>());
  }
  groups_.push_back(scene_.root().add<Transform>(Trs{.translation = center}));
  nodes_.push_back(newLeaf());
}

RandomGraph::~RandomGraph() { setLimits({}); }

double RandomGraph::uniform(double low, double high) {
  return low + (high - low) * static_cast<double>(random_()) / 4294967296.0;
}

std::size_t RandomGraph::below(std::size_t count) { return random_() % count; }

Vec3 RandomGraph::point(double reach) {
  return Vec3{uniform(-1, 1), uniform(-1, 1), uniform(-1, 1)} * reach;
}

View RandomGraph::view() {
  const Vec3 eye = center_ + point(40);
  return {.worldFromCamera = lookAt(eye, center_ + point(15)),
          .lens = {.projection = chance(0.7) ? Projection::Perspective : Projection::Orthographic,
                   .fieldOfView = uniform(0.2, 1.5),
                   .height = uniform(5, 60),
                   .nearClip = uniform(0.1, 10),
                   .farClip = uniform(30, 120)},
          .layers = chance(0.7) ? allLayers : Layers{1} << below(3)};
}

Quat RandomGraph::rotation() {
  const double angle = uniform(-pi, pi);
  return glm::angleAxis(angle, glm::normalize(point(1)));
}

Vec3 RandomGraph::scale() {
  if (chance(0.02)) return Vec3(0);
  Vec3 factors = chance(0.6) ? Vec3(uniform(0.6, 1.4)) : Vec3(1) + point(0.4);
  if (chance(0.2)) factors[static_cast<int>(below(3))] *= -1;
  return chance(0.05) ? -factors : factors;
}

Mat4 RandomGraph::affine() {
  Mat4 shear(1);
  shear[1].x = uniform(-1, 1);
  return toMatrix({point(10), rotation(), scale()}) * shear;
}

InstanceTransform RandomGraph::instance() { return {point(20), Quatf(rotation()), Vec3f(scale())}; }

MeshData RandomGraph::meshData() {
  if (chance(0.05)) return {};
  MeshData mesh = boxMesh(Vec3(2) + point(1.5));
  const Vec3f shift(point(2));
  for (Vec3f& position : mesh.positions.edit()) position += shift;
  mesh.solid = chance(0.5);
  return mesh;
}

std::shared_ptr<Group> RandomGraph::newGroup() {
  switch (below(26)) {
    case 0:
    case 1:
      return make<Group>();
    case 2:
    case 3:
      return make<AffineTransform>();
    case 4:
    case 5:
      return make<Instances>();
    case 6:
      return make<SwitchGroup>();
    case 7:
      return make<HighlightGroup>();
    case 8:
      return make<TransparentGroup>();
    case 9:
      return make<Overlay>();
    case 10:
      return make<BoundsGroup>();
    case 11:
      return chance(0.3) ? make<ViewportOverlay>(Anchor::BottomLeft) : make<Group>();
    case 12:
    case 13:
    case 14:
      return make<Lod>();
    default:
      return make<Transform>();
  }
}

std::shared_ptr<Node> RandomGraph::newLeaf() {
  switch (below(16)) {
    case 0:
      return make<LineSet>();
    case 1:
      return make<PointSet>();
    case 2:
      return make<Text>();
    case 3:
      return make<ItemList>();
    case 4:
      return make<PointLight>();
    case 5:
      return make<Sprite>();
    case 6:
      return make<Fog>();
    default:
      return make<Shape>();
  }
}

void RandomGraph::changeTransform(Transform& transform) {
  if (chance(0.7)) {
    transform.setTranslation(chance(0.5) ? point(15) : transform.translation() + point(0.3));
  }
  if (chance(0.5)) transform.setRotation(rotation());
  if (chance(0.3)) transform.setScale(scale());
  if (chance(0.1)) transform.setOffset(chance(0.5) ? point(3) : Vec3(0));
}

void RandomGraph::changeInstances(Instances& instances) {
  const std::size_t count = instances.transforms().size();
  if (count > 0 && chance(0.5)) {
    const std::size_t entry = below(count);
    instances.setTransform(entry, instance());
    return;
  }
  std::vector<InstanceTransform> entries(count > 0 && chance(0.5) ? count : below(7));
  for (InstanceTransform& entry : entries) entry = instance();
  instances.setTransforms(std::move(entries));
}

void RandomGraph::changeLod(Lod& lod) {
  std::vector<double> sizes(below(4));
  double size = 150;
  for (double& least : sizes) least = size *= uniform(0.15, 0.7);
  lod.setMinSizes(sizes);
  lod.setHysteresis(chance(0.7) ? 0 : uniform(0, 0.5));
  if (chance(0.3)) lod.setReferenceBox(chance(0.5) ? Box{Vec3(-3), point(2)} : Box());
}

void RandomGraph::change(Node& node) {
  if (auto* transform = dynamic_cast<Transform*>(&node)) {
    changeTransform(*transform);
  } else if (auto* sheared = dynamic_cast<AffineTransform*>(&node)) {
    sheared->setMatrix(affine());
  } else if (auto* instances = dynamic_cast<Instances*>(&node)) {
    changeInstances(*instances);
  } else if (auto* lod = dynamic_cast<Lod*>(&node)) {
    changeLod(*lod);
  } else if (auto* switched = dynamic_cast<SwitchGroup*>(&node)) {
    switched->setControl(oneOf(switches_));
  } else if (auto* highlight = dynamic_cast<HighlightGroup*>(&node)) {
    highlight->setStroke({.width = static_cast<float>(1 + below(3))});
  } else if (auto* veil = dynamic_cast<TransparentGroup*>(&node)) {
    veil->setTransparency(static_cast<float>(below(4)) / 4);
  } else {
    changeLeaf(node);
  }
}

void RandomGraph::changeLeaf(Node& node) {
  if (auto* shape = dynamic_cast<Shape*>(&node)) {
    if (!shape->mesh() || chance(0.5)) shape->setMesh(oneOf(meshes_));
    if (chance(0.5)) shape->setMaterial(oneOf(materials_));
  } else if (auto* lines = dynamic_cast<LineSet*>(&node)) {
    lines->setLines({{Vec3f(point(4)), Vec3f(point(4)), Vec3f(point(4))}, {{0, 1}, {1, 2}}});
    lines->setMaterial(oneOf(materials_));
  } else if (auto* points = dynamic_cast<PointSet*>(&node)) {
    const std::array added{Vec3f(point(4))};
    if (points->positions().empty() || chance(0.5)) {
      points->append(added);
    } else {
      points->replace(below(points->positions().size()), added);
    }
  } else if (auto* text = dynamic_cast<Text*>(&node)) {
    text->setText(std::string(below(4), 'x'));
    text->setStyle({.space = chance(0.5) ? LabelSpace::World : LabelSpace::Screen});
  } else if (auto* sprite = dynamic_cast<Sprite*>(&node)) {
    if (!sprite->image()) sprite->setImage(make<Image>());
    const std::size_t width = 1 + below(3);
    sprite->image()->setData({{static_cast<int>(width), 1}, 1, std::vector<std::uint8_t>(width)});
    sprite->setStyle({.space = chance(0.5) ? LabelSpace::World : LabelSpace::Screen});
  } else if (auto* list = dynamic_cast<ItemList*>(&node)) {
    std::vector<Item> items(below(4));
    for (Item& item : items) item = {oneOf(meshes_), oneOf(materials_), affine()};
    list->setItems(std::move(items));
  }
}

void RandomGraph::grow() {
  const std::shared_ptr<Group> parent = chance(0.15) ? groups_.front() : oneOf(groups_);
  if (chance(0.45)) {
    groups_.push_back(newGroup());
    nodes_.push_back(groups_.back());
  } else {
    nodes_.push_back(newLeaf());
  }
  try {
    change(*nodes_.back());
    parent->insertChild(below(parent->childCount() + 1), nodes_.back());
  } catch (const Error&) {
    nodes_.pop_back();  // The limit on placements.
  }
}

void RandomGraph::changeStructure() {
  const std::shared_ptr<Group> group = oneOf(groups_);
  const std::shared_ptr<Node> node = oneOf(nodes_);
  const std::size_t kind = below(10);
  if (kind < 4) {
    group->addChild(node);
  } else if (kind < 6 && group->childCount() > 0) {
    group->removeChildAt(below(group->childCount()));
  } else if (kind == 6) {
    node->detach();
    group->addChild(node);
  } else if (kind == 7 && nodes_.size() > 10) {
    // Forgotten here, it dies with its last parent.
    std::erase(nodes_, node);
    std::erase(groups_, node);
  } else if (node->scene() != nullptr && group->scene() != nullptr) {
    const std::vector<Path> from = pathsTo(*node);
    const std::vector<Path> to = pathsTo(*group);
    if (from.empty() || to.empty()) return;
    const Path& path = oneOf(from);
    reparent(path, oneOf(to));
  }
}

void RandomGraph::changeState() {
  Node& node = chance(0.01) ? scene_.root() : *oneOf(nodes_);
  switch (below(7)) {
    case 0:
      node.setVisible(!node.visible() || (&node == &scene_.root()) || chance(0.6));
      break;
    case 1:
      node.setEnabled(!node.enabled() || (&node == &scene_.root()) || chance(0.6));
      break;
    case 2:
      node.setLayers(static_cast<Layers>(1 + below(7)));
      break;
    case 3:
      node.setFixedId(static_cast<std::uint32_t>(below(5)));
      break;
    case 4: {
      const bool on = chance(0.7);
      oneOf(switches_)->setOn(on);
      break;
    }
    default: {
      const std::shared_ptr<Mesh> mesh = oneOf(meshes_);
      if (chance(0.1)) mesh->setData(meshData());
    }
  }
}

void RandomGraph::edit() {
  const double kind = uniform(0, 1);
  try {
    if (kind < 0.15) {
      grow();
    } else if (kind < 0.4) {
      changeStructure();
    } else if (kind < 0.55) {
      changeState();
    } else {
      change(*oneOf(nodes_));
    }
  } catch (const Error&) {
    return;  // A cycle, a flattened parent or the limit. That it changed nothing is checked later.
  }
}

}  // namespace coppice::test
