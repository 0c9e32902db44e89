#pragma once

#include <any>
#include <cstddef>
#include <string>
#include <vector>

#include <pybind11/pybind11.h>

/// NumPy through its Python functions and the buffer protocol alone. pybind11's numpy.h reads
/// NumPy's structs, whose layout differs between versions, so it must not be used.
namespace coppice::python {

namespace py = pybind11;

using ArrayShape = std::vector<py::ssize_t>;

/// The module.
py::handle numpy();

template <class Number>
py::handle dtypeOf() {
  // The guard of a static that is made by a call could deadlock against the GIL.
  static PyObject* type = nullptr;
  if (!type) type = numpy().attr("dtype")(py::format_descriptor<Number>::format()).release().ptr();
  return type;
}

bool isNumpyArray(py::handle value);

/// Bytes that an array shows without a copy.
struct ArrayMemory {
  const void* data = nullptr;
  std::size_t bytes = 0;
  std::any owner{};  ///< Keeps them alive.
  bool writable = false;
};

/// A `numpy.ndarray`.
class NumpyArray : public py::object {
 public:
  /// As `numpy.asarray` does.
  explicit NumpyArray(py::handle source);
  /// C-contiguous.
  NumpyArray(py::handle type, const ArrayShape& shape, ArrayMemory memory);
  /// C-contiguous and read-only.
  NumpyArray(py::handle type, const ArrayShape& shape, const py::bytes& bytes);

  py::object dtype() const { return attr("dtype"); }
  /// NumPy's letter for the type: `b`, `i`, `u` or `f` for numbers.
  char kind() const;
  py::ssize_t itemsize() const { return attr("itemsize").cast<py::ssize_t>(); }
  py::ssize_t nbytes() const { return attr("nbytes").cast<py::ssize_t>(); }
  py::ssize_t ndim() const { return attr("ndim").cast<py::ssize_t>(); }
  py::ssize_t size() const { return attr("size").cast<py::ssize_t>(); }
  ArrayShape shape() const;
  py::ssize_t shape(std::size_t axis) const { return shape().at(axis); }
  std::string shapeText() const { return py::str(attr("shape")); }
  /// A flag such as `writeable`.
  bool flag(const char* name) const { return attr("flags").attr(name).cast<bool>(); }

  /// This array if it is aligned, C-contiguous and of that type, and otherwise a copy that is.
  NumpyArray contiguous(py::handle type) const;
  /// The first element of a C-contiguous array.
  const void* data() const;

  /// What owns the memory that the array shows some of, if that is an `Owner`.
  template <class Owner>
  const Owner* owner() const {
    py::object base = attr("base");
    while (isNumpyArray(base)) base = base.attr("base");
    if (!py::isinstance<ArrayMemory>(base)) return nullptr;
    return std::any_cast<Owner>(&base.cast<const ArrayMemory&>().owner);
  }
};

void bindArrayMemory(py::module_& module);

}  // namespace coppice::python

template <>
struct pybind11::detail::handle_type_name<coppice::python::NumpyArray> {
  static constexpr auto name = const_name("numpy.ndarray");
};
