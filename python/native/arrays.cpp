#include "arrays.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace coppice::python {
namespace {

py::array anyArray(py::handle source) {
  return py::module_::import("numpy").attr("asarray")(source);
}

py::array contiguous(const py::array& array, const py::dtype& type) {
  return py::module_::import("numpy").attr("ascontiguousarray")(array, type);
}

[[noreturn]] void throwWrongShape(const std::string& name, const std::string& wanted,
                                  const py::array& given) {
  throw UsageError(name + " must have the shape " + wanted + ", and not " +
                   std::string(py::str(given.attr("shape"))));
}

bool holdsBytes(const py::array& array) {
  return array.dtype().kind() == 'u' && array.itemsize() == 1;
}

bool hasKind(const py::array& array, std::string_view kinds) {
  return kinds.find(array.dtype().kind()) != std::string_view::npos;
}

template <class Sample>
Array<Sample> samplesOf(const py::array& array, std::span<const ImageData> known,
                        const Array<Sample>& (ImageData::*samplesIn)() const) {
  const py::array samples = contiguous(array, py::dtype::of<Sample>());
  const auto* first = static_cast<const Sample*>(samples.data());
  const auto holds = [&](const Array<Sample>& other) {
    return !other.empty() && std::ssize(other) == samples.size() &&
           (other.data() == first || std::memcmp(other.data(), first, samples.nbytes()) == 0);
  };
  py::object base = samples.base();
  while (base && py::isinstance<py::array>(base)) base = base.cast<py::array>().base();
  if (PyObject* owner = base.ptr(); PyCapsule_IsValid(owner, capsuleName<Sample>())) {
    const auto* own =
        static_cast<Array<Sample>*>(PyCapsule_GetPointer(owner, capsuleName<Sample>()));
    if (holds(*own)) return *own;
  }
  for (const ImageData& image : known) {
    if (holds((image.*samplesIn)())) return (image.*samplesIn)();
  }
  return std::vector<Sample>(first, first + samples.size());
}

py::object dataImageType() { return py::module_::import("coppice._images").attr("DataImage"); }

ImageData imageOfSamples(const py::array& array, Size size, int channels,
                         std::span<const ImageData> known) {
  if (hasKind(array, "f")) return {size, channels, samplesOf(array, known, &ImageData::floats)};
  if (holdsBytes(array)) return {size, channels, samplesOf(array, known, &ImageData::bytes)};
  if (hasKind(array, "b")) {
    return {size, channels, samplesOf(array * py::int_(255), known, &ImageData::bytes)};
  }
  if (!hasKind(array, "u") || array.itemsize() != 2) {
    throw UsageError("an image must hold uint8, uint16, floats or Booleans, and not " +
                     std::string(py::str(array.dtype())));
  }
  const Array<std::uint16_t> words = samplesOf(array, known, &ImageData::words);
  // A known image also has the rounded bytes, by whose address a renderer knows it.
  const auto same = std::ranges::find_if(known, [&](const ImageData& image) {
    return image.words().data() == words.data() && image.size() == size;
  });
  return same != known.end() ? *same : ImageData(size, channels, words);
}

}  // namespace

py::array checkedRows(py::handle source, const py::dtype& type, py::ssize_t width,
                      const char* name) {
  py::array array = anyArray(source);
  if (array.size() == 0 && array.ndim() == 1) return contiguous(array, type);
  if (array.ndim() != 2 || array.shape(1) != width) {
    throwWrongShape(name, "(n, " + std::to_string(width) + ")", array);
  }
  const bool indices = type.kind() == 'u';
  if (array.size() > 0 && !hasKind(array, indices ? "iu" : "iuf")) {
    throw UsageError(std::string(name) + " must hold " + (indices ? "integers" : "numbers") +
                     ", and not " + std::string(py::str(array.dtype())));
  }
  // A cast would wrap these round, perhaps to an index that exists.
  if (indices && array.size() > 0 &&
      (array.attr("min")().cast<double>() < 0 ||
       array.attr("max")().cast<double>() > std::numeric_limits<std::uint32_t>::max())) {
    throw UsageError(std::string(name) + " holds an index that is negative or above 2^32 - 1");
  }
  return contiguous(array, type);
}

Array<Rgba> colorsOf(py::handle source) {
  if (source.is_none()) return {};
  const py::array array = anyArray(source);
  std::vector<Rgba> colors;
  const bool bytes = holdsBytes(array);
  if (array.ndim() == 2 && array.shape(1) == 3) {
    for (const Color& color : rowsOf<Color>(array, "colors"))
      colors.emplace_back(color, bytes ? 255 : 1);
  } else {
    colors = std::move(rowsOf<Rgba>(array, "colors").edit());
  }
  const bool integers = hasKind(array, "iu");
  for (Rgba& color : colors) {
    if (bytes) {
      color = linearFromBytes(color);
    } else if (integers && std::max({color.r, color.g, color.b}) > 1) {
      throw UsageError("colors from 0 to 255 must be of the type uint8");
    }
  }
  return colors;
}

py::array sharedArray(const py::dtype& type, std::vector<py::ssize_t> shape, const void* data,
                      const py::capsule& owner) {
  py::array array(type, std::move(shape), data, owner);
  array.attr("setflags")(py::arg("write") = false);
  return array;
}

py::array matricesOf(const Array<InstanceTransform>& transforms) {
  std::vector<Mat4> rows;
  rows.reserve(transforms.size());
  for (const InstanceTransform& each : transforms) rows.push_back(glm::transpose(each.matrix()));
  return frozenArray({std::ssize(rows), 4, 4}, reinterpret_cast<const double*>(rows.data()));
}

ImageData imageOf(py::handle source, std::span<const ImageData> known) {
  const py::array array = anyArray(source);
  const py::ssize_t channels = array.ndim() == 3 ? array.shape(2) : 1;
  if (array.ndim() < 2 || array.ndim() > 3 || channels < 1 || channels > 4) {
    throwWrongShape("an image", "(height, width) or (height, width, 1 to 4)", array);
  }
  const Size size{static_cast<int>(array.shape(1)), static_cast<int>(array.shape(0))};
  const ImageData image = imageOfSamples(array, size, static_cast<int>(channels), known);
  return py::isinstance(source, dataImageType()) ? image.as(ImageKind::Data) : image;
}

py::object asDataImage(const py::object& array) { return array.attr("view")(dataImageType()); }

py::object pixelsOf(const ImageData& image) {
  if (image.empty()) return py::none();
  std::vector<py::ssize_t> shape{image.size().height, image.size().width};
  if (image.channels() > 1) shape.push_back(image.channels());
  const py::object array = image.isFloat()      ? viewOf(image.floats(), shape)
                           : image.bits() == 16 ? viewOf(image.words(), shape)
                                                : viewOf(image.bytes(), shape);
  return image.kind() == ImageKind::Data ? asDataImage(array) : array;
}

py::bytes bytesOf(const std::vector<std::uint8_t>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace coppice::python
