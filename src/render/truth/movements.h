#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "render/truth/motion.h"

namespace coppice::detail::render {

/// Where the points of one placement go, from the first picture's camera space to the second's.
struct Movement {
  /// A geometry whose vertices have moved: by a pose, or by an edit.
  struct Vertices {
    const SceneSnapshot::Geometry* geometry;
    std::vector<Vec3> before{};
    std::vector<Vec3> after{};
  };

  Vec3 apply(const Vec3& point, std::uint32_t primitive) const {
    return vertices ? applyByVertices(point, primitive) : transformPoint(secondFromFirst, point);
  }
  Vec3 applyByVertices(const Vec3& point, std::uint32_t primitive) const;

  std::uint32_t row = none;  ///< In the second picture. `none` if the placement has gone.
  bool drawn = false;        ///< The second picture has drawn that row, and not another level.
  bool still = false;        ///< Neither it nor the camera has moved.
  Mat4 secondFromFirst{1};   ///< With `vertices`, it is the camera's own movement.
  std::shared_ptr<const Vertices> vertices{};
  Mat4 firstFromLocal{1};
  Mat4 secondFromLocal{1};
};

/// The movements of what one picture shows.
class Movements {
 public:
  Movements(const Motion& first, const Motion& second);

  /// For a number that is in `Surfaces::numbers`. That of the background is the camera's own.
  const Movement& of(std::uint32_t surface) const { return movements_[places_[surface]]; }

 private:
  std::vector<std::uint32_t> places_;
  std::vector<Movement> movements_;
};

}  // namespace coppice::detail::render
