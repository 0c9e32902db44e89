#include "coppice/core/eigen.h"

#include "support/expect.h"

namespace coppice::test {

TEST(EigenTypes, ConversionsKeepTheMeaning) {
  const Eigen::Quaterniond turn(Eigen::AngleAxisd(0.8, Eigen::Vector3d(1, 2, 2) / 3));
  const Eigen::Isometry3d pose = Eigen::Translation3d(1, 2, 3) * turn;
  const Eigen::Vector3d point(4, 5, 6);
  EXPECT_TRUE(isNear(fromEigen(turn) * fromEigen(point), fromEigen(turn * point)));
  EXPECT_TRUE(isNear(transformPoint(fromEigen(pose), fromEigen(point)), fromEigen(pose * point)));
  EXPECT_TRUE(isNear(fromEigen(pose.rotation()) * Vec3(4, 5, 6), fromEigen(turn * point)));
  EXPECT_TRUE(toIsometry(fromEigen(pose)).isApprox(pose));
  EXPECT_TRUE(toEigen(fromEigen(turn)).isApprox(turn));
  EXPECT_EQ(toEigen(Vec3(4, 5, 6)), point);
}

}  // namespace coppice::test
