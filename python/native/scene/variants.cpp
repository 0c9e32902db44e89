#include "bindings.h"

namespace coppice::python {
namespace {

py::object variantsAsDict(const Node& node) {
  py::dict variants;
  for (const auto& [name, material] : variantsOf(node)) variants[textOf(name)] = material;
  return frozen(variants);
}

void setVariantsFromDict(Node& node, const py::object& mapping) {
  using Pair = std::pair<std::string, std::shared_ptr<Material>>;
  std::vector<MaterialVariant> variants;
  for (const auto& [name, material] : py::dict(mapping)) {
    py::detail::make_caster<Pair> entry;
    if (!entry.load(py::make_tuple(name, material), true)) {
      throw py::type_error("variants must map names to materials, or to None");
    }
    auto [text, held] = py::detail::cast_op<Pair>(std::move(entry));
    variants.push_back({std::move(text), std::move(held)});
  }
  setVariants(node, variants);
}

py::list namesOfVariants(const Node& node) {
  py::list names;
  for (const std::string& name : variantNames(node)) names.append(textOf(name));
  return names;
}

}  // namespace

void bindVariants(py::module_& /*module*/) {
  classOf<Node>()
      .def_property("variants", variantsAsDict, setVariantsFromDict,
                    "The material that this node wears in each variant. None is its default one.")
      .def("variant_names", namesOfVariants, "The material variants at and below this node.")
      .def(
          "select_variant",
          [](const Node& node, const std::optional<std::string>& name) {
            selectVariant(node, name.value_or(""));
          },
          "name"_a, "Shows a material variant at and below this node. None shows the default.")
      .def(
          "selected_variant",
          [](const Node& node) -> py::object {
            const std::string name = selectedVariant(node);
            return name.empty() ? py::object(py::none()) : textOf(name);
          },
          "The material variant that is shown at or below this node, or None.");
}

}  // namespace coppice::python
