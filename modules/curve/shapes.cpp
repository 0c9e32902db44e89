#include "curve/curve_nodes.h"
#include "modeling/curve/curve_shapes.h"
#include "modeling/curve/resample.h"

namespace coppice::modules::curve {
namespace {

using namespace proc;
using namespace modeling;

void declarePath(NodeBuilder& node) {
  const auto points = node.input<std::string>(
      "points", "-1,0,0; 0,0,-1; 1,0,0",
      "Each as x,y,z, with semicolons or line breaks between. A | starts another curve.");
  const auto closed = node.input<bool>("closed", false, "Whether it returns to its first point.");
  const auto smooth =
      node.input<bool>("smooth", false, "Whether to run a spline through the points.");
  const auto segments =
      node.input<int>("segments", 8, "The pieces between two points, if it is smooth.", {1});
  const auto geometry = node.output<Geometry>("geometry", "The path.");
  node.run([=](Context& context) {
    const Curves curves = curvesFromText(context[points], context[closed]);
    context.set(geometry,
                {.curves = context[smooth] ? splineThrough(curves, context[segments]) : curves});
  });
}

void declareLine(NodeBuilder& node) {
  const auto start = node.input<Vec3f>("start", Vec3f(0), "Its first point.");
  const auto end = node.input<Vec3f>("end", {0, 1, 0}, "Its last point.");
  const auto count = node.input<int>("count", 2, "How many points it has.", {2});
  const auto geometry = node.output<Geometry>("geometry", "The line.");
  node.run([=](Context& context) {
    context.set(geometry, {.curves = lineCurve(context[start], context[end], context[count])});
  });
}

void declareCircle(NodeBuilder& node) {
  const auto radius = node.input<float>("radius", 1, "From the origin to each point.", {0});
  const auto count = node.input<int>("count", 32, "How many points it has.", {3});
  const auto geometry = node.output<Geometry>(
      "geometry", "On the ground, from +X, and counter-clockwise as seen from above.");
  node.run([=](Context& context) {
    context.set(geometry, {.curves = circleCurve(context[radius], context[count])});
  });
}

void declareSpiral(NodeBuilder& node) {
  const auto turns =
      node.input<float>("turns", 3, "Counter-clockwise as seen from above, unless negative.");
  const auto startRadius = node.input<float>("startRadius", 1, "At the first point, on +X.", {0});
  const auto endRadius = node.input<float>("endRadius", 1, "At the last point.", {0});
  const auto height = node.input<float>("height", 2, "How far it rises.");
  const auto segments = node.input<int>("segments", 32, "The pieces in each turn.", {1});
  const auto geometry = node.output<Geometry>("geometry", "The spiral, about Y.");
  node.run([=](Context& context) {
    context.set(geometry,
                {.curves = spiralCurve({context[turns], context[startRadius], context[endRadius],
                                        context[height], context[segments]})});
  });
}

void declareMeasures(NodeBuilder& node) {
  const auto parameter =
      node.fieldOutput<float>("parameter", "From 0 at the start to 1 at the end, by length.");
  const auto distance = node.fieldOutput<float>("distance", "The metres from the start.");
  const auto length = node.fieldOutput<float>("length", "Of the whole curve.");
  const auto tangent = node.fieldOutput<Vec3f>("tangent", "The unit direction in which it runs.");
  const auto curveIndex = node.fieldOutput<int>("curveIndex", "Which of the curves it is.");
  node.isCheap();
  node.run([=](Context& context) {
    context.set(parameter, attributeField<float>("parameter"));
    context.set(distance, attributeField<float>("distance"));
    context.set(length, attributeField<float>("length"));
    context.set(tangent, attributeField<Vec3f>("tangent"));
    context.set(curveIndex, attributeField<int>("curveIndex"));
  });
}

}  // namespace

void addShapeNodes(Module& module) {
  module.node({"Path", NodeKind::Generator, "A straight or smooth curve through given points."},
              declarePath);
  module.node({"Line", NodeKind::Generator, "A straight line of evenly spaced points."},
              declareLine);
  module.node({"Circle", NodeKind::Generator, "A circle, or with few points a regular polygon."},
              declareCircle);
  module.node({"Spiral", NodeKind::Generator, "A helix, a cone-shaped coil or a flat spiral."},
              declareSpiral);
  module.node({"Measures", NodeKind::Generator, "Fields that say where a point is on its curve."},
              declareMeasures);
}

}  // namespace coppice::modules::curve
