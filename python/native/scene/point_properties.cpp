#include <array>

#include "coppice/scene/point_colors.h"

#include "bindings.h"

namespace coppice::python {
namespace {

/// The first type from `Index` on that is the array's. Floats of other sizes become the nearest.
template <std::size_t Index = 0>
NumberArray numbersOfArray(const NumpyArray& array) {
  using Number = typename std::variant_alternative_t<Index, NumberArray>::value_type;
  if constexpr (Index + 1 < std::variant_size_v<NumberArray>) {
    const char kind = std::is_floating_point_v<Number> ? 'f' : std::is_signed_v<Number> ? 'i' : 'u';
    const char given = array.kind() == 'b' ? 'u' : array.kind();
    if (given != kind || static_cast<std::size_t>(array.itemsize()) > sizeof(Number)) {
      return numbersOfArray<Index + 1>(array);
    }
  }
  const NumpyArray numbers = array.contiguous(dtypeOf<Number>());
  const auto* first = static_cast<const Number*>(numbers.data());
  return Array<Number>(std::vector<Number>(first, first + numbers.size()));
}

PointProperty pointPropertyOf(const std::string& name, py::handle values) {
  const NumpyArray array(values);
  if (std::string_view("biuf").find(array.kind()) == std::string_view::npos) {
    throw UsageError("a property must hold numbers, and not " +
                     std::string(py::str(array.dtype())));
  }
  if (array.ndim() != 1 && array.ndim() != 2) {
    throw UsageError("a property must have the shape (n,) or (n, components), and not " +
                     array.shapeText());
  }
  return {name, numbersOfArray(array),
          static_cast<std::size_t>(array.ndim() == 1 ? 1 : array.shape(1))};
}

py::object propertiesAsDict(const PointSet& points) {
  py::dict properties;
  for (const PointProperty& property : points.properties()) {
    ArrayShape shape{std::ssize(points.positions())};
    if (property.components > 1) shape.push_back(static_cast<py::ssize_t>(property.components));
    properties[textOf(property.name)] =
        std::visit([&](const auto& values) { return viewOf(values, shape); }, property.values);
  }
  return frozen(properties);
}

void setPropertiesFromDict(PointSet& points, const py::object& mapping) {
  std::vector<PointProperty> properties;
  for (const auto& [name, values] : py::dict(mapping)) {
    if (!py::isinstance<py::str>(name)) throw py::type_error("properties must map names to arrays");
    properties.push_back(pointPropertyOf(name.cast<std::string>(), values));
  }
  points.setProperties(std::move(properties));
}

std::pair<double, double> colorByName(const Node& node, const std::string& name,
                                      const std::optional<std::array<double, 2>>& ends) {
  std::optional<ValueRange> range;
  if (ends) range = ValueRange{(*ends)[0], (*ends)[1]};
  const ValueRange used = colorPointsBy(node, name, range);
  return {used.min, used.max};
}

}  // namespace

void bindPointProperties(py::module_& /*module*/) {
  classOf<PointSet>()
      .def_property("properties", propertiesAsDict, setPropertiesFromDict,
                    "What each point has besides its position and colour, as arrays by name.")
      .def(
          "set_property",
          [](PointSet& points, const std::string& name, const py::object& values) {
            points.setProperty(pointPropertyOf(name, values));
          },
          "name"_a, "values"_a, "Adds or replaces a property, which keeps the array's type.")
      .def(
          "remove_property",
          [](PointSet& points, const std::string& name) { points.removeProperty(name); }, "name"_a);
  classOf<Node>().def("color_by", colorByName, "name"_a, "range"_a = py::none(),
                      "Colours the points at and below this node by a property, or by x, y or z. "
                      "Gives the values at the colour map's ends.");
}

}  // namespace coppice::python
