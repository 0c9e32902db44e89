#include "modeling/curve/fill.h"

#include <limits>

#include "coppice/core/parallel.h"
#include "coppice/core/progress.h"

#include "geometry/ear_clipping.h"
#include "modeling/curve/hole_bridges.h"
#include "modeling/curve/polyline.h"

namespace coppice::modeling {
namespace {

struct FilledOutline {
  Polyline line;
  std::uint32_t curve = 0;
  Vec3 areaNormal{0};  ///< Twice its area long.
  OutlinePlane plane;
  Vec3f low{0};  ///< Of a box around it, with room for rounding.
  Vec3f high{0};
  double thickness = 0;                    ///< How far it strays from its plane, with the same.
  std::uint32_t parent = detail::noIndex;  ///< The smallest outline around it.
};

FilledOutline filledOutline(const Polyline& line, std::uint32_t curve) {
  Vec3 areaNormal(0);
  Vec3f low = line.points[0];
  Vec3f high = low;
  for (std::uint32_t point = 0; point < line.size(); ++point) {
    areaNormal += glm::cross(Vec3(line.points[point]) - Vec3(line.points[0]), line.side(point));
    low = glm::min(low, line.points[point]);
    high = glm::max(high, line.points[point]);
  }
  const Vec3 normal = areaNormal == Vec3(0) ? Vec3(0, 1, 0) : glm::normalize(areaNormal);
  const OutlinePlane plane{line.points[0], normal.y < -1e-3 ? -normal : normal};
  double thickness = 0;
  for (const Vec3f& point : line.points) {
    thickness = std::max(thickness, std::abs(plane.heightOf(point)));
  }
  const double room = 1e-4 * glm::distance(Vec3(low), Vec3(high)) + 1e-6 * glm::length(Vec3(low));
  const Vec3f margin(room + thickness);
  return {line, curve, areaNormal, plane, low - margin, high + margin, room + 2 * thickness};
}

bool windsAround(const FilledOutline& outline, const Vec2& place) {
  bool inside = false;
  Vec2 from = outline.plane.flatten(outline.line.points.back());
  for (const Vec3f& point : outline.line.points) {
    const Vec2 to = outline.plane.flatten(point);
    const bool rises = to.y > place.y;
    if (rises != (from.y > place.y) && rises == (detail::leftTurn(from, to, place) > 0)) {
      inside = !inside;
    }
    from = to;
  }
  return inside;
}

double squaredArea(const FilledOutline& outline) {
  return glm::dot(outline.areaNormal, outline.areaNormal);
}

bool surrounds(const FilledOutline& outer, const FilledOutline& inner) {
  return std::ranges::all_of(inner.line.points, [&](const Vec3f& point) {
    return glm::clamp(point, outer.low, outer.high) == point &&
           std::abs(outer.plane.heightOf(point)) <= outer.thickness &&
           windsAround(outer, outer.plane.flatten(point));
  });
}

void findParents(std::vector<FilledOutline>& outlines) {
  parallelFor(outlines.size(), 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t inner = begin; inner < end; ++inner) {
      double least = std::numeric_limits<double>::infinity();
      const double own = squaredArea(outlines[inner]);
      for (std::uint32_t outer = 0; outer < outlines.size(); ++outer) {
        const double area = squaredArea(outlines[outer]);
        if (area <= own || area >= least || !surrounds(outlines[outer], outlines[inner])) continue;
        least = area;
        outlines[inner].parent = outer;
      }
    }
  });
}

class FilledMesh {
 public:
  void add(const FilledOutline& outline, std::span<const FilledOutline* const> holes) {
    CornerRing ring = addRing(outline, outline.plane, 1);
    if (holes.empty()) {
      for (const RingCorner& corner : ring) corners_.push_back(corner.point);
      endFace(outline.curve);
      return;
    }
    std::vector<CornerRing> rings;
    for (const FilledOutline* hole : holes) rings.push_back(addRing(*hole, outline.plane, -1));
    ring = bridgeHoles(std::move(ring), std::move(rings));
    std::vector<Vec2> places(ring.size());
    std::ranges::transform(ring, places.begin(), &RingCorner::place);
    std::vector<Triangle> triangles;
    detail::clipEars(places, triangles);
    for (const Triangle& triangle : triangles) {
      const auto [a, b, c] =
          Triangle{ring[triangle[0]].point, ring[triangle[1]].point, ring[triangle[2]].point};
      if (a == b || b == c || c == a) continue;
      corners_.insert(corners_.end(), {a, b, c});
      endFace(outline.curve);
    }
  }

  Surface finish(const Curves& curves) && {
    if (faceSources_.empty()) return {};
    Surface surface{
        .positions = std::move(positions_),
        .corners = std::move(corners_),
        .faceStarts = std::move(faceStarts_),
        .pointAttributes = detail::gatherAttributes(curves.pointAttributes, pointSources_),
        .faceAttributes = detail::gatherAttributes(curves.curveAttributes, faceSources_)};
    surface.pointAttributes.remove("normal");
    surface.pointAttributes.set("uv", Array<Vec3f>(std::move(uvs_)));
    return surface;
  }

 private:
  /// `sense` is 1 for counter-clockwise, and −1 for clockwise.
  CornerRing addRing(const FilledOutline& outline, const OutlinePlane& plane, double sense) {
    CornerRing ring;
    const OutlinePlane uvPlane{Vec3(0), plane.normal};
    // A level outline has the grid's uv, which runs along x and z.
    const Vec2 uvSigns = plane.up.z > 0.999 ? Vec2(-1, 1) : Vec2(1, -1);
    for (std::uint32_t index = 0; index < outline.line.size(); ++index) {
      const Vec3f& point = outline.line.points[index];
      ring.push_back({plane.flatten(point), static_cast<std::uint32_t>(positions_.size())});
      positions_.push_back(point);
      uvs_.emplace_back(uvPlane.flatten(point) * uvSigns, 0);
      pointSources_.push_back(outline.line.first + index);
    }
    if (glm::dot(outline.areaNormal, plane.normal) * sense < 0) std::ranges::reverse(ring);
    return ring;
  }

  void endFace(std::uint32_t curve) {
    faceStarts_.push_back(static_cast<std::uint32_t>(corners_.size()));
    faceSources_.push_back(curve);
  }

  std::vector<Vec3f> positions_;
  std::vector<Vec3f> uvs_;
  std::vector<std::uint32_t> pointSources_;
  std::vector<std::uint32_t> corners_;
  std::vector<std::uint32_t> faceStarts_{0};
  std::vector<std::uint32_t> faceSources_;
};

}  // namespace

Surface fillCurves(const Curves& curves, bool holes) {
  std::vector<FilledOutline> outlines;
  for (std::uint32_t curve = 0; curve < curves.curveCount(); ++curve) {
    const Polyline line(curves, curve);
    if (line.size() > 2) outlines.push_back(filledOutline(line, curve));
  }
  if (holes) findParents(outlines);

  std::vector<std::vector<const FilledOutline*>> holesOf(outlines.size());
  std::vector<std::uint8_t> isHole(outlines.size());
  for (std::size_t index = 0; index < outlines.size(); ++index) {
    for (auto up = outlines[index].parent; up != detail::noIndex; up = outlines[up].parent) {
      isHole[index] ^= 1;
    }
    if (isHole[index]) holesOf[outlines[index].parent].push_back(&outlines[index]);
  }
  FilledMesh mesh;
  for (std::size_t index = 0; index < outlines.size(); ++index) {
    checkCancelled();
    if (!isHole[index]) mesh.add(outlines[index], holesOf[index]);
  }
  return std::move(mesh).finish(curves);
}

}  // namespace coppice::modeling
