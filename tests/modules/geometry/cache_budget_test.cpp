#include <gtest/gtest.h>

#include "coppice/proc/engine.h"

#include "support/graph_xml.h"

#if defined(__GLIBC__) && !defined(COPPICE_SANITIZED)
#include <malloc.h>

namespace coppice::test {
namespace {

double heapInUse() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// What the cache holds after runs with many sizes, by the allocator's count, over its budget.
double shareOfBudget(GraphXml graph, double budget, int runs) {
  proc::Engine engine;
  engine.setCacheBudget(static_cast<std::size_t>(budget));
  graph.input("size", "Float").output("g", "Geometry::Geometry", "last.geometry");
  const proc::Procedure procedure = engine.loadFromMemory(graph.text(), "g.xml");
  for (int run = 1; run <= runs; ++run) procedure.run({{"size", run}});
  const double full = heapInUse();
  engine.clearCache();
  EXPECT_EQ(engine.cacheBytes(), 0U);
  return (full - heapInUse()) / budget;
}

TEST(CacheBudget, CoversTheSpareRoomOfArrays) {
  const GraphXml graph =
      GraphXml()
          .node("grid", "Mesh::Grid", {{"columns", "15"}, {"rows", "14"}})
          .node("last", "Mesh::Extrude",
                {{"geometry", "<grid.geometry"}, {"mode", "faces"}, {"distance", "<inputs.size"}});
  const double share = shareOfBudget(graph, 2e6, 60);
  EXPECT_LT(share, 1.02);
  EXPECT_GT(share, 0.8);
}

TEST(CacheBudget, CoversTheSearchTreesThatFieldsKeep) {
  for (const char* query : {"Geometry::RayCast", "Geometry::Nearest"}) {
    const GraphXml graph =
        GraphXml()
            .node("ball", "Mesh::Icosphere", {{"radius", "<inputs.size"}, {"subdivisions", "3"}})
            .node("query", query, {{"geometry", "<ball.geometry"}})
            .node("twice", "Maths::Float::Multiply",
                  {{"input1", "<query.distance"}, {"input2", "2"}})
            .node("box", "Mesh::Box")
            .node("last", "Geometry::SetPosition",
                  {{"geometry", "<box.geometry"}, {"offset", "<twice.output"}});
    const double share = shareOfBudget(graph, 3e6, 30);
    EXPECT_LT(share, 1.02) << query;
    EXPECT_GT(share, 0.4) << query;
  }
}

}  // namespace
}  // namespace coppice::test
#endif
