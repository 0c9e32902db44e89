#include "modules/mesh/mesh_measures.h"

#include <map>
#include <set>

#include "coppice/procgeo/domains.h"

namespace coppice {

MeshRun::MeshRun(const std::string& node, const proc::Inputs& inputs, const Settings& settings)
    : result(runNode("Mesh::" + node, inputs, settings)),
      geometry(result.get<Geometry>("geometry")),
      surface(geometry.surface) {
  validate(geometry);
}

std::vector<std::size_t> MeshRun::faces(const std::string& output) const {
  const auto flags =
      proc::evaluate(proc::SurfaceDomain(geometry, Domain::Face), result[output].field<bool>());
  std::vector<std::size_t> chosen;
  for (std::size_t face = 0; face < flags.size(); ++face) {
    if (flags[face]) chosen.push_back(face);
  }
  return chosen;
}

double MeshRun::area(const std::string& output) const {
  double sum = 0;
  for (const std::size_t face : faces(output)) sum += glm::length(areaVectorOf(surface, face));
  return sum;
}

std::vector<int> MeshRun::numbers(const std::string& output) const {
  return proc::evaluate(proc::SurfaceDomain(geometry, Domain::Face), result[output].field<int>());
}

Vec3 areaVectorOf(const Surface& surface, std::size_t face) {
  const auto points = surface.face(face);
  Vec3 sum(0);
  for (std::size_t at = 0; at < points.size(); ++at) {
    sum += glm::cross(Vec3(surface.positions[points[at]]),
                      Vec3(surface.positions[points[(at + 1) % points.size()]]));
  }
  return sum / 2.0;
}

Box faceBounds(const Surface& surface, std::size_t face) {
  Box box;
  for (const std::uint32_t point : surface.face(face)) box.extend(Vec3(surface.positions[point]));
  return box;
}

double areaOf(const Surface& surface) {
  double sum = 0;
  for (std::size_t face = 0; face < surface.faceCount(); ++face)
    sum += glm::length(areaVectorOf(surface, face));
  return sum;
}

double volumeOf(const Surface& surface) {
  double sum = 0;
  for (std::size_t face = 0; face < surface.faceCount(); ++face) {
    Vec3 center(0);
    for (const std::uint32_t point : surface.face(face)) center += Vec3(surface.positions[point]);
    sum += glm::dot(center, areaVectorOf(surface, face)) /
           static_cast<double>(surface.face(face).size());
  }
  return sum / 3;
}

int eulerNumberOf(const Surface& surface) {
  std::set<Segment> edges;
  for (std::size_t face = 0; face < surface.faceCount(); ++face) {
    std::uint32_t before = surface.face(face).back();
    for (const std::uint32_t point : surface.face(face)) {
      edges.insert({std::min(before, point), std::max(before, point)});
      before = point;
    }
  }
  return static_cast<int>(surface.positions.size() + surface.faceCount() - edges.size());
}

testing::AssertionResult isClosedManifold(const Surface& surface) {
  std::map<Segment, std::uint32_t> pointBefore;
  for (std::size_t face = 0; face < surface.faceCount(); ++face) {
    const auto points = surface.face(face);
    for (std::size_t at = 0; at < points.size(); ++at) {
      const Segment side{points[(at + 1) % points.size()], points[(at + 2) % points.size()]};
      if (side[0] == side[1] || !pointBefore.emplace(side, points[at]).second) {
        return testing::AssertionFailure() << "face " << face << " repeats a side or a point";
      }
    }
  }
  std::size_t fans = 0;
  for (; !pointBefore.empty(); ++fans) {
    const Segment first = pointBefore.begin()->first;
    Segment side = first;
    do {
      const auto entry = pointBefore.extract(side);
      if (!entry) return testing::AssertionFailure() << "open at point " << side[0];
      side[1] = entry.mapped();
    } while (side != first);
  }
  if (fans > 0 && fans == surface.positions.size()) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << surface.positions.size() << " points have " << fans << " fans";
}

std::string failureOf(const std::string& node, const proc::Inputs& inputs,
                      const Settings& settings) {
  try {
    runNode("Mesh::" + node, inputs, settings);
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

Geometry planOf(const std::vector<Vec2>& outline) {
  Surface surface{.faceStarts = {0, static_cast<std::uint32_t>(outline.size())}};
  for (const Vec2& corner : outline) {
    surface.corners.edit().push_back(surface.positions.size());
    surface.positions.edit().emplace_back(corner.x, 0, -corner.y);
  }
  return {.surface = surface};
}

Geometry prismOf(const std::vector<Vec2>& outline, float height) {
  const MeshRun prism("Extrude",
                      {{"geometry", planOf(outline)}, {"distance", height}, {"keepBase", true}});
  Geometry geometry = prism.geometry;
  geometry.surface.faceAttributes = {};
  return geometry;
}

proc::Field<bool> onlyFace(int face) {
  return proc::mapField([face](int index) { return index == face; }, proc::indexField());
}

proc::Field<Vec3f> positionField() { return proc::attributeField<Vec3f>("position"); }

}  // namespace coppice
