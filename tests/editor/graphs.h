#pragma once

#include "coppice/geometry/geometry.h"
#include "coppice/proc/graph.h"

namespace coppice::test {

/// `box` feeds `move`, which feeds the output `model`.
inline proc::Graph movedBox(const proc::Engine& engine) {
  proc::Graph graph(engine);
  graph.addRow(proc::Table::Out, {.name = "model", .type = "Geometry::Geometry"});
  graph.addNode("Mesh::Box", "box");
  graph.addNode("Geometry::Transform", "move");
  graph.setParameter("move", "translation", "3,0,0");
  graph.connect({"box", "geometry"}, {"move", "geometry"});
  graph.connect({"move", "geometry"}, {"outputs", "model"});
  graph.setPositions(
      {{"inputs", {0, 400}}, {"box", {0, 0}}, {"move", {500, 0}}, {"outputs", {760, 0}}});
  return graph;
}

inline Box boundsOf(const proc::Data& geometry) { return bounds(geometry.as<Geometry>()); }

}  // namespace coppice::test
