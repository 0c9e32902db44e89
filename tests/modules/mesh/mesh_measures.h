#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "coppice/geometry/geometry.h"

#include "support/nodes.h"

/// Measures of a surface, worked out apart from the library's own.
namespace coppice {

/// Runs a node of the Mesh module, and validates what it makes.
struct MeshRun {
  MeshRun(const std::string& node, const proc::Inputs& inputs = {}, const Settings& settings = {});

  /// The faces for which a Boolean output is true.
  std::vector<std::size_t> faces(const std::string& output) const;
  double area(const std::string& output) const;
  std::vector<int> numbers(const std::string& output) const;

  proc::Result result;
  Geometry geometry;
  Surface surface;
};

Vec3 areaVectorOf(const Surface& surface, std::size_t face);
Box faceBounds(const Surface& surface, std::size_t face);
double areaOf(const Surface& surface);
double volumeOf(const Surface& surface);
int eulerNumberOf(const Surface& surface);

/// Each side is met by just one other, which runs the other way, and each point has one fan.
testing::AssertionResult isClosedManifold(const Surface& surface);

/// The message of the `NodeError` that a node throws, or nothing.
std::string failureOf(const std::string& node, const proc::Inputs& inputs,
                      const Settings& settings = {});

/// One face at y = 0, which looks up if its (x, -z) run counter-clockwise.
Geometry planOf(const std::vector<Vec2>& outline);

/// The closed solid between that face and its copy at `height`, which is face 0.
Geometry prismOf(const std::vector<Vec2>& outline, float height = 1);

proc::Field<bool> onlyFace(int face);
proc::Field<Vec3f> positionField();

/// Wings of width 2.
inline const std::vector<Vec2> planL{{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 5}, {0, 5}};
inline const std::vector<Vec2> planT{{0, 0}, {8, 0}, {8, 2}, {5, 2},
                                     {5, 6}, {3, 6}, {3, 2}, {0, 2}};
inline const std::vector<Vec2> planU{{0, 0}, {7, 0}, {7, 6}, {5, 6},
                                     {5, 2}, {2, 2}, {2, 6}, {0, 6}};

}  // namespace coppice
