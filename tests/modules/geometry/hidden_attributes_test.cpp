#include <gtest/gtest.h>

#include "coppice/geometry/geometry.h"
#include "coppice/proc/engine.h"

#include "support/graph_xml.h"

namespace coppice::test {
namespace {

constexpr const char* geometryType = "Geometry::Geometry";
constexpr const char* asField = "field='true'";

/// Runs the graph twice, since the cache must not change the answer.
float facesWhere(GraphXml graph, const std::string& geometry, const std::string& selection) {
  graph
      .node("count", "Geometry::Statistics",
            {{"geometry", "<" + geometry}, {"value", "<" + selection}, {"domain", "face"}})
      .output("n", "Float", "count.sum");
  const proc::Procedure procedure = proc::Engine().loadFromMemory(graph.text(), "g.xml");
  const float count = procedure.run().get<float>("n");
  EXPECT_EQ(procedure.run().get<float>("n"), count);
  return count;
}

GraphXml withSquare(GraphXml graph = {}) {
  return graph.node("square", "Mesh::Grid", {{"columns", "1"}, {"rows", "1"}});
}

/// Raises the top, and adds the new walls to the old ones.
GraphXml storey() {
  return GraphXml()
      .input("geometry", geometryType)
      .input("top", "Boolean", "field='true' default='true'")
      .input("walls", "Boolean", asField)
      .node("up", "Mesh::Extrude", {{"geometry", "<inputs.geometry"}, {"selection", "<inputs.top"}})
      .node("all", "Maths::Boolean::Or", {{"input1", "<inputs.walls"}, {"input2", "<up.sides"}})
      .output("geometry", geometryType, "up.geometry")
      .output("top", "Boolean", "up.top", asField)
      .output("walls", "Boolean", "all.output", asField);
}

GraphXml repeating(const GraphXml& body, int turns) {
  return withSquare()
      .procedure("body", body)
      .node("loop", "Core::Repeat",
            {{"procedure", "body"},
             {"geometry", "<square.geometry"},
             {"iterations", std::to_string(turns)}});
}

TEST(HiddenAttributes, EachTurnOfALoopHasItsOwn) {
  EXPECT_EQ(facesWhere(repeating(storey(), 5), "loop.geometry", "loop.walls"), 4 * 5);
  EXPECT_EQ(facesWhere(repeating(storey(), 5), "loop.geometry", "loop.top"), 1);
}

TEST(HiddenAttributes, EachTurnOfANestedLoopHasItsOwn) {
  const GraphXml threeStoreys = GraphXml()
                                    .input("geometry", geometryType)
                                    .input("top", "Boolean", "field='true' default='true'")
                                    .input("walls", "Boolean", asField)
                                    .node("inner", "Core::Repeat",
                                          {{"procedure", "storey"},
                                           {"iterations", "3"},
                                           {"geometry", "<inputs.geometry"},
                                           {"top", "<inputs.top"},
                                           {"walls", "<inputs.walls"}})
                                    .output("geometry", geometryType, "inner.geometry")
                                    .output("top", "Boolean", "inner.top", asField)
                                    .output("walls", "Boolean", "inner.walls", asField);
  EXPECT_EQ(facesWhere(repeating(threeStoreys, 2).procedure("storey", storey()), "loop.geometry",
                       "loop.walls"),
            4 * 3 * 2);
}

TEST(HiddenAttributes, ATurnSelectsNothingOfEarlierOnesAndLeavesNoneBehind) {
  // Each turn adds a box without a base, and raises that box's lid alone.
  const GraphXml body =
      withSquare()
          .input("geometry", geometryType)
          .node("box", "Mesh::Extrude", {{"geometry", "<square.geometry"}})
          .node("both", "Geometry::Join",
                {{"geometry1", "<inputs.geometry"}, {"geometry2", "<box.geometry"}})
          .node("up", "Mesh::Extrude", {{"geometry", "<both.geometry"}, {"selection", "<box.top"}})
          .output("geometry", geometryType, "up.geometry");
  const std::string xml = repeating(body, 4).output("g", geometryType, "loop.geometry").text();
  const Surface made = proc::Engine().loadFromMemory(xml, "g.xml").run().get<Geometry>("g").surface;
  EXPECT_EQ(made.faceCount(), 1 + 4 * 9U);
  EXPECT_TRUE(made.faceAttributes.empty());
}

TEST(HiddenAttributes, TwoEqualNodesOrCallsEachHaveTheirOwn) {
  const GraphXml box = withSquare()
                           .node("up", "Mesh::Extrude", {{"geometry", "<square.geometry"}})
                           .output("geometry", geometryType, "up.geometry")
                           .output("top", "Boolean", "up.top", asField);
  const auto topsOfFirst = [&](const char* type, const std::map<std::string, std::string>& inputs) {
    const GraphXml graph =
        withSquare()
            .procedure("box", box)
            .procedure("storey", storey())
            .node("a", type, inputs)
            .node("b", type, inputs)
            .node("used", "Geometry::StoreAttribute",
                  {{"geometry", "<b.geometry"}, {"value", "<b.top"}, {"domain", "face"}})
            .node("both", "Geometry::Join",
                  {{"geometry1", "<a.geometry"}, {"geometry2", "<used.geometry"}});
    return facesWhere(graph, "both.geometry", "a.top");
  };
  EXPECT_EQ(topsOfFirst("Mesh::Extrude", {{"geometry", "<square.geometry"}}), 1);
  EXPECT_EQ(topsOfFirst("Core::Procedure", {{"procedure", "box"}}), 1);
  EXPECT_EQ(
      topsOfFirst("Core::Repeat", {{"procedure", "storey"}, {"geometry", "<square.geometry"}}), 1);
}

}  // namespace
}  // namespace coppice::test
