// Highway includes this once for each instruction set.

#if defined(COPPICE_SENSORS_RAY_TESTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_SENSORS_RAY_TESTER_INL
#undef COPPICE_SENSORS_RAY_TESTER_INL
#else
#define COPPICE_SENSORS_RAY_TESTER_INL
#endif

#include <tuple>

#include "sensors/trace/lanes_inl.h"
#include "sensors/trace/tree_walk.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::HWY_NAMESPACE::rays {

// The lanes of a test are either rays, or what one ray is tested against. So each side is read by
// one of these two, which give a vector for an array.

template <class Tag>
struct Across {
  HWY_INLINE hn::Vec<Tag> operator()(const auto& array) const {
    return hn::Load(Tag(), &array[first]);
  }
  std::size_t first;
};
template <class Tag>
struct Same {
  HWY_INLINE hn::Vec<Tag> operator()(const auto& array) const {
    return hn::Set(Tag(), array[first]);
  }
  std::size_t first;
};

/// What the test of a box needs of rays.
struct Slabs {
  Floats inverse[3];
  Floats origin[3];
  Floats reach;
};

template <class Tag>
struct Crossing {
  hn::Vec<Tag> distance;
  hn::Vec<Tag> second;  // The corners' weights.
  hn::Vec<Tag> third;
};

/// Tests rays that share an octant and a main axis against boxes and triangles.
class RayTester {
 public:
  /// `sample` is one of the rays.
  HWY_INLINE RayTester(const PlacedTree& placed, const TreeRays& local, std::uint32_t sample,
                       int main)
      : local_(local), front_(placed.front), slack_(static_cast<float>(placed.slack)) {
    for (int axis = 0; axis < 3; ++axis) {
      nearSide_[axis] = local.inverse[axis][sample] < 0 ? 1 : 0;
      octant_ |= nearSide_[axis] << axis;
    }
    const int right = (main + 1 + nearSide_[main]) % 3;
    axes_ = {right, 3 - main - right, main};
  }

  int octant() const { return octant_; }

  HWY_INLINE Slabs slabsOf(const auto& ray) const {
    const auto& [inverse, origin] = std::tie(local_.inverse, local_.scaledOrigin);
    return {{ray(inverse[0]), ray(inverse[1]), ray(inverse[2])},
            {ray(origin[0]), ray(origin[1]), ray(origin[2])},
            ray(local_.reach)};
  }

  HWY_INLINE Lanes meetBox(const MeshTree::Node& node, const auto& box, const Slabs& slabs,
                           Floats& enter) const {
    Floats near[3];
    Floats far[3];
    for (int axis = 0; axis < 3; ++axis) {
      const int side = nearSide_[axis];
      near[axis] =
          hn::MulSub(box(node.corners[side][axis]), slabs.inverse[axis], slabs.origin[axis]);
      far[axis] =
          hn::MulSub(box(node.corners[1 - side][axis]), slabs.inverse[axis], slabs.origin[axis]);
    }
    enter = hn::Max(hn::Max(near[0], near[1]), hn::Max(near[2], hn::Zero(floats))) -
            hn::Set(floats, slack_);
    return lanesOfMask(floats,
                       enter <= hn::Min(hn::Min(far[0], far[1]), hn::Min(far[2], slabs.reach)));
  }

  /// The corners are sheared so that the ray is the z axis. Returns the lanes that hit.
  template <class Tag>
  HWY_INLINE Lanes meetTriangle(Tag tag, const MeshTree::Leaf& leaf, const auto& triangle,
                                const auto& ray, Crossing<Tag>& crossing) const {
    using Vector = hn::Vec<Tag>;
    const auto [right, up, main] = axes_;
    const Vector perDepth = ray(local_.inverse[main]);
    const Vector rightSlope = ray(local_.direction[right]) * perDepth;
    const Vector upSlope = ray(local_.direction[up]) * perDepth;
    Vector x[3];
    Vector y[3];
    Vector z[3];
    for (int at = 0; at < 3; ++at) {
      const auto& corner = leaf.corners[at];
      z[at] = triangle(corner[main]) - ray(local_.origin[main]);
      x[at] = hn::NegMulAdd(rightSlope, z[at], triangle(corner[right]) - ray(local_.origin[right]));
      y[at] = hn::NegMulAdd(upSlope, z[at], triangle(corner[up]) - ray(local_.origin[up]));
    }
    const Vector u = x[2] * y[1] - y[2] * x[1];
    const Vector v = x[0] * y[2] - y[0] * x[2];
    const Vector w = x[1] * y[0] - y[1] * x[0];
    const auto inside = hn::Or(hn::Min(hn::Min(u, v), w) >= hn::Zero(tag),
                               hn::Max(hn::Max(u, v), w) <= hn::Zero(tag));
    const Vector sum = u + v + w;
    const auto met = hn::And(inside, sum * hn::Set(tag, front_) >= hn::Zero(tag));
    if (hn::AllFalse(tag, met)) return 0;
    const Vector share = hn::Set(tag, 1) / sum;  // With no area, the distance is NaN.
    crossing.second = v * share;
    crossing.third = w * share;
    crossing.distance = perDepth * hn::MulAdd(crossing.second, z[1] - z[0],
                                              hn::MulAdd(crossing.third, z[2] - z[0], z[0]));
    return lanesOfMask(tag, hn::And(met, hn::And(crossing.distance < ray(local_.reach),
                                                 crossing.distance >= hn::Set(tag, -slack_))));
  }

 private:
  const TreeRays& local_;
  float front_;
  float slack_;
  std::array<int, 3> nearSide_{};
  std::array<int, 3> axes_{};  // To the rays' right, above them, and along them.
  int octant_ = 0;
};

}  // namespace coppice::detail::HWY_NAMESPACE::rays
HWY_AFTER_NAMESPACE();

#endif
