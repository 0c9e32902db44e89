#include "osg_side/engine.h"

#include <osg/KdTree>
#include <osg/Material>
#include <osgUtil/LineSegmentIntersector>
#include <osgUtil/Statistics>

namespace bench {
namespace {

osg::ref_ptr<osg::Geometry> makeGeometry(const Triangles& triangles) {
  const osg::ref_ptr positions = new osg::Vec3Array;
  for (const auto& [x, y, z] : triangles.positions) positions->push_back({x, y, z});
  const osg::ref_ptr elements = new osg::DrawElementsUInt(GL_TRIANGLES);
  for (const auto& corners : triangles.corners) {
    elements->insert(elements->end(), corners.begin(), corners.end());
  }
  osg::ref_ptr geometry = new osg::Geometry;
  geometry->setDataVariance(osg::Object::STATIC);
  geometry->setUseDisplayList(false);
  geometry->setUseVertexBufferObjects(true);
  geometry->setVertexArray(positions);
  geometry->addPrimitiveSet(elements);
  return geometry;
}

osg::ref_ptr<osg::StateSet> makeState(const std::array<float, 3>& color) {
  const osg::ref_ptr material = new osg::Material;
  material->setDiffuse(osg::Material::FRONT_AND_BACK, {color[0], color[1], color[2], 1});
  osg::ref_ptr state = new osg::StateSet;
  state->setDataVariance(osg::Object::STATIC);
  state->setAttribute(material);
  return state;
}

void setUp(osgUtil::SceneView& view) {
  view.setDefaults(osgUtil::SceneView::NO_SCENEVIEW_LIGHT |
                   osgUtil::SceneView::APPLY_GLOBAL_DEFAULTS);
  view.setViewport(0, 0, pictureWidth, pictureHeight);
  view.setClearColor({0, 0, 0, 1});
  view.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
  view.setCullingMode(osg::CullSettings::VIEW_FRUSTUM_CULLING);
  osg::StateSet& state = *view.getGlobalStateSet();
  state.setMode(GL_LIGHTING, osg::StateAttribute::OFF);
  state.setMode(GL_CULL_FACE, osg::StateAttribute::ON);
}

}  // namespace

OsgEngine::OsgEngine() {
  setUp(*view_);
  view_->setFrameStamp(stamp_);
  view_->setSceneData(root_);
  for (int turn = 0; turn < turnCount; ++turn) {
    rotations_[turn].makeRotate(angleOf(turn), toVector(turnAxis));
  }
  for (int mesh = 0; mesh < meshCount; ++mesh) geometries_.push_back(makeGeometry(leafMesh(mesh)));
  for (int material = 0; material < materialCount; ++material) {
    const auto state = makeState(leafColor(material));
    for (int mesh = 0; mesh < meshCount; ++mesh) {
      const osg::ref_ptr geode = new osg::Geode;
      geode->addDrawable(geometries_[mesh]);
      geode->setStateSet(state);
      leaves_[(material * meshCount) + mesh] = geode;
    }
  }
}

osg::ref_ptr<osg::Geometry> OsgEngine::copyOfLeaf(std::uint32_t key) const {
  osg::ref_ptr geometry = makeGeometry(leafMesh(static_cast<int>(key % meshCount)));
  geometry->setStateSet(leaves_[key]->getStateSet());
  return geometry;
}

void OsgEngine::addMesh(const Triangles& triangles) {
  root_->addChild(geometries_.emplace_back(makeGeometry(triangles)));
}

void OsgEngine::runFrame(const Camera& camera) {
  const osg::Vec3d eye = toVector(camera.eye);
  stamp_->setFrameNumber(stamp_->getFrameNumber() + 1);
  view_->setViewMatrixAsLookAt(eye, eye + toVector(camera.direction), {0, 0, 1});
  view_->setProjectionMatrixAsPerspective(Camera::verticalDegrees,
                                          static_cast<double>(pictureWidth) / pictureHeight,
                                          Camera::nearClip, camera.farClip);
  view_->update();
  view_->cull();
}

FrameCounts OsgEngine::lastFrame() const {
  osgUtil::Statistics statistics;
  view_->getRenderStage()->getStats(statistics);
  const auto drawables = static_cast<std::uint64_t>(statistics.numDrawables);
  return {.visible = drawables, .drawCalls = drawables};
}

void OsgEngine::prepareToPick() {
  const osg::ref_ptr builder = new osg::KdTreeBuilder;
  for (const auto& geometry : geometries_) geometry->accept(*builder);
}

std::optional<double> OsgEngine::pick(const PickRay& ray) {
  const osg::Vec3d start = toVector(ray.origin);
  const osg::Vec3d end = start + (toVector(ray.direction) * PickRay::length);
  const osg::ref_ptr intersector = new osgUtil::LineSegmentIntersector(start, end);
  intersector->setIntersectionLimit(osgUtil::Intersector::LIMIT_NEAREST);
  picker_.setIntersector(intersector);
  root_->accept(picker_);
  if (!intersector->containsIntersections()) return std::nullopt;
  return intersector->getIntersections().begin()->ratio * PickRay::length;
}

}  // namespace bench
