#include "casters.h"

#include <algorithm>

namespace coppice::python {

py::array frozenArray(const std::vector<py::ssize_t>& shape, const double* numbers) {
  py::array array(py::dtype::of<double>(), shape, numbers);
  array.attr("setflags")(py::arg("write") = false);
  return array;
}

bool readNumbers(py::handle source, const std::vector<py::ssize_t>& shape, double* numbers) {
  const auto array = py::array_t < double,
             py::array::c_style | py::array::forcecast > ::ensure(source);
  if (!array || !std::ranges::equal(shape, std::span(array.shape(), array.ndim()))) return false;
  std::copy_n(array.data(), array.size(), numbers);
  return true;
}

Rgba linearFromBytes(const Rgba& bytes) {
  const Rgba shares = bytes / 255.F;
  return {linearFromSrgb(shares.r), linearFromSrgb(shares.g), linearFromSrgb(shares.b), shares.a};
}

std::size_t indexOfName(std::span<const std::string_view> choices, const std::string& name) {
  std::string listed;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    if (choices[index] == name) return index;
    listed += (index > 0 ? ", '" : "'") + std::string(choices[index]) + "'";
  }
  throw UsageError("'" + name + "' is not one of " + listed);
}

py::object toPython(const Value& value) {
  if (value.is<bool>()) return py::bool_(value.as<bool>());
  if (value.is<std::int64_t>()) return py::int_(value.as<std::int64_t>());
  if (value.is<double>()) return py::float_(value.as<double>());
  if (value.is<std::string>()) return py::str(value.as<std::string>());
  if (value.is<Value::List>()) {
    py::list list;
    for (const Value& item : value.as<Value::List>()) list.append(toPython(item));
    return list;
  }
  if (value.isNull()) return py::none();
  py::dict map;
  for (const auto& [key, member] : value.as<Value::Map>()) map[py::str(key)] = toPython(member);
  return map;
}

namespace {

Value toValueAtDepth(py::handle source, int depth) {
  if (depth > 100) throw UsageError("user data is nested over 100 deep, or holds itself");
  if (source.is_none()) return {};
  if (py::isinstance<py::bool_>(source)) return source.cast<bool>();
  if (py::isinstance<py::str>(source)) return source.cast<std::string>();
  if (py::isinstance<py::float_>(source)) return source.cast<double>();
  if (py::isinstance<py::int_>(source)) {
    int overflow = 0;
    const std::int64_t number = PyLong_AsLongLongAndOverflow(source.ptr(), &overflow);
    return overflow == 0 ? Value(number) : Value(source.cast<double>());
  }
  if (py::isinstance<py::dict>(source)) {
    Value::Map map;
    for (const auto [key, member] : source.cast<py::dict>()) {
      if (!py::isinstance<py::str>(key)) throw py::type_error("user data's keys must be strings");
      map[key.cast<std::string>()] = toValueAtDepth(member, depth + 1);
    }
    return map;
  }
  if (py::isinstance<py::list>(source) || py::isinstance<py::tuple>(source)) {
    Value::List list;
    for (const py::handle item : source) list.push_back(toValueAtDepth(item, depth + 1));
    return list;
  }
  if (py::hasattr(source, "tolist")) return toValueAtDepth(source.attr("tolist")(), depth + 1);
  throw py::type_error("user data is what JSON can hold, and not " + std::string(py::repr(source)));
}

}  // namespace

Value toValue(py::handle source) { return toValueAtDepth(source, 0); }

}  // namespace coppice::python
