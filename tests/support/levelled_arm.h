#pragma once

#include "coppice/geometry/primitives.h"
#include "coppice/scene/animator.h"
#include "coppice/scene/bounds.h"
#include "coppice/scene/make_lod.h"
#include "coppice/scene/robot.h"

#include "support/expect.h"

namespace coppice::test {

/// A ball two metres along X from a joint that turns about Z. The clip `rise` takes a second to
/// lift the arm by 10 m, and to morph the ball 4 m along Z.
inline std::shared_ptr<Group> ballOnAnArm() {
  const auto model = make<Group>();
  const auto lift = model->add<Transform>();
  const auto joint = lift->add<Joint>(JointData{.kind = JointKind::Continuous, .axis = {0, 0, 1}});
  joint->setName("shoulder");
  const auto link = joint->add<RobotLink>();
  link->setName("arm");
  MeshData mesh = sphereMesh({.radius = 0.1});
  mesh.targets = {{"away", std::vector<Vec3f>(mesh.positions.size(), {0, 0, 4})}};
  const auto ball = link->add<Transform>(Trs{.translation = {2, 0, 0}})->add<Shape>(mesh);
  model->attach<Animator>(std::vector{Clip{"rise",
                                           {translationTrack(lift, {0, 1}, {Vec3(0), {0, 10, 0}}),
                                            morphTrack(ball, {0, 1}, {{0.0}, {1.0}})}}});
  return model;
}

inline void expectEachLevelAt(const Lod& lod, const Vec3& center) {
  ASSERT_GE(lod.childCount(), 3U);
  for (std::size_t level = 0; level < lod.childCount(); ++level) {
    EXPECT_TRUE(isNear(worldBounds(lod.child(level), Fit::Vertices).center(), center, 0.1))
        << "level " << level;
  }
}

}  // namespace coppice::test
