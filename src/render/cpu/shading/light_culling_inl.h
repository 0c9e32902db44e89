// Finds the lights that reach one vector of fragments, by walking the view's hierarchy of lights
// with the box around them. Highway includes this once for each instruction set.

#if defined(COPPICE_LIGHT_CULLING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COPPICE_LIGHT_CULLING_INL
#undef COPPICE_LIGHT_CULLING_INL
#else
#define COPPICE_LIGHT_CULLING_INL
#endif

#include "render/cpu/shading/light_culling.h"
#include "render/shading/memory_inl.h"

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::cpu::HWY_NAMESPACE {
namespace {

class LightSearch {
 public:
  HWY_INLINE LightSearch(const TileLights& lights, const Real3& points)
      : lights_(*lights.hierarchy), next_(lights.list + lights.count) {
    const Real coordinates[3] = {points.x, points.y, points.z};
    for (int axis = 0; axis < 3; ++axis) {
      low_[axis] = Real(hn::MinOfLanes(RealTag(), coordinates[axis].raw));
      high_[axis] = Real(hn::MaxOfLanes(RealTag(), coordinates[axis].raw));
    }
  }

  void visit(std::size_t level, std::size_t node) {
    for (unsigned bits = childrenMet(lights_.levels[level][node]); bits != 0; bits &= bits - 1) {
      const std::size_t child = node * LightNode::width + std::countr_zero(bits);
      if (level > 0) {
        visit(level - 1, child);
      } else {
        *next_++ = &lights_.records[lights_.unranged + child];
      }
    }
  }

  const LightRecord** end() const { return next_; }

 private:
  HWY_INLINE unsigned childrenMet(const LightNode& node) const {
    unsigned bits = 0;
    for (std::size_t first = 0; first < LightNode::width; first += lanes) {
      Real square = 0.0F;
      for (int axis = 0; axis < 3; ++axis) {
        const Real gap = max(max(load(&node.low[axis][first]) - high_[axis],
                                 low_[axis] - load(&node.high[axis][first])),
                             0.0F);
        square = square + gap * gap;
      }
      bits |= laneBits(square <= load(&node.radiusSquared[first])) << first;
    }
    return bits;
  }

  const ViewLights& lights_;
  const LightRecord** next_;
  Real low_[3];
  Real high_[3];
};

/// Adds those that may reach `points` to a list that has a hierarchy. Returns its new length.
HWY_NOINLINE HWY_MAYBE_UNUSED int listLightsNear(const TileLights& lights, const Real3& points) {
  LightSearch search(lights, points);
  search.visit(lights.hierarchy->levels.size() - 1, 0);
  return static_cast<int>(search.end() - lights.list);
}

}  // namespace
}  // namespace coppice::detail::render::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
