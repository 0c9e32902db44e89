#include "bindings.h"
#include "convert/positions.h"

namespace coppice::python {
namespace {

LineData linesOf(const py::object& positions, const py::object& segments,
                 const py::object& colors) {
  return {positionsOf(positions), rowsOf<Segment>(segments, "segments"), colorsOf(colors)};
}

void bindVertexSets() {
  const py::none none;
  classOf<VertexSet>()
      .def_property_readonly("positions", [](const VertexSet& s) { return viewOf(s.positions()); })
      .def_property_readonly("colors", [](const VertexSet& s) { return viewOrNone(s.colors()); });

  classOf<LineSet>()
      .def(namedInit(+[](const py::object& positions, const py::object& segments,
                         const py::object& colors, float width) {
             auto lines = make<LineSet>(linesOf(positions, segments, colors));
             lines->setWidth(width);
             return lines;
           }),
           "positions"_a, "segments"_a, "colors"_a = none, py::kw_only(), "width"_a = 1.0,
           "name"_a = "")
      .def(
          "set_lines",
          [](LineSet& lines, const py::object& positions, const py::object& segments,
             const py::object& colors) { lines.setLines(linesOf(positions, segments, colors)); },
          "positions"_a, "segments"_a, "colors"_a = none)
      .def_property_readonly("segments", [](const LineSet& set) { return viewOf(set.segments()); });

  classOf<PointSet>()
      .def(namedInit(+[](const py::object& positions, const py::object& colors, float size) {
             auto points = make<PointSet>(positionsOf(positions), colorsOf(colors));
             points->setPointSize(size);
             return points;
           }),
           "positions"_a, "colors"_a = none, py::kw_only(), "point_size"_a = 1.0, "name"_a = "")
      .def(
          "set_points",
          [](PointSet& points, const py::object& positions, const py::object& colors) {
            points.setPoints(positionsOf(positions), colorsOf(colors));
          },
          "positions"_a, "colors"_a = none)
      .def(
          "append",
          [](PointSet& points, const py::object& positions, const py::object& colors) {
            points.append(positionsOf(positions), colorsOf(colors));
          },
          "positions"_a, "colors"_a = none);
}

void bindLabels() {
  classOf<Text>().def(namedInit(+[](std::string text, float size, LabelSpace space,
                                    const Rgba& color, Anchor anchor) {
                        return make<Text>(std::move(text), LabelStyle{size, space, color, anchor});
                      }),
                      "text"_a, py::kw_only(), "size"_a = 0.0, "space"_a = LabelSpace::Screen,
                      "color"_a = Rgba(1), "anchor"_a = Anchor::Center, "name"_a = "");
  classOf<Sprite>().def(namedInit(+[](const py::object& pixels, float size, LabelSpace space,
                                      const Rgba& color, Anchor anchor) {
                          return make<Sprite>(make<Image>(imageOf(pixels)),
                                              LabelStyle{size, space, color, anchor});
                        }),
                        "pixels"_a, py::kw_only(), "size"_a = 0.0, "space"_a = LabelSpace::Screen,
                        "color"_a = Rgba(1), "anchor"_a = Anchor::Center, "name"_a = "");
}

}  // namespace

void bindDrawables(py::module_& module) {
  classOf<Shape>()
      .def(namedInit(+[](std::shared_ptr<Mesh> mesh, std::shared_ptr<Material> material) {
             return make<Shape>(std::move(mesh), std::move(material));
           }),
           "mesh"_a, "material"_a = py::none(), py::kw_only(), "name"_a = "")
      .def_property(
          "morph_weights",
          [](const Shape& shape) { return frozen(py::cast(shape.morphWeights())); },
          &Shape::setMorphWeights);
  bindVertexSets();
  bindPointProperties(module);
  bindLabels();
}

}  // namespace coppice::python
