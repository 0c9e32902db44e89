#include "convert/arrays.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace coppice::python {
namespace {

[[noreturn]] void throwWrongShape(const std::string& name, const std::string& wanted,
                                  const NumpyArray& given) {
  throw UsageError(name + " must have the shape " + wanted + ", and not " + given.shapeText());
}

bool hasKind(const NumpyArray& array, std::string_view kinds) {
  return kinds.find(array.kind()) != std::string_view::npos;
}

template <class Sample>
Array<Sample> samplesOf(const NumpyArray& array, std::span<const ImageData> known,
                        const Array<Sample>& (ImageData::*samplesIn)() const) {
  const NumpyArray samples = array.contiguous(dtypeOf<Sample>());
  const auto* first = static_cast<const Sample*>(samples.data());
  const auto holds = [&](const Array<Sample>& other) {
    return !other.empty() && std::ssize(other) == samples.size() &&
           (other.data() == first || std::memcmp(other.data(), first, samples.nbytes()) == 0);
  };
  if (const auto* own = samples.owner<Array<Sample>>(); own && holds(*own)) return *own;
  if (const auto* own = samples.owner<ImageData>(); own && holds((own->*samplesIn)())) {
    return (own->*samplesIn)();
  }
  for (const ImageData& image : known) {
    if (holds((image.*samplesIn)())) return (image.*samplesIn)();
  }
  return std::vector<Sample>(first, first + samples.size());
}

py::object dataImageType() { return py::module_::import("coppice._images").attr("DataImage"); }

ImageData imageOfSamples(const NumpyArray& array, Size size, int channels,
                         std::span<const ImageData> known) {
  if (hasKind(array, "f")) return {size, channels, samplesOf(array, known, &ImageData::floats)};
  if (numberKindOf(array) == NumberKind::Bytes)
    return {size, channels, samplesOf(array, known, &ImageData::bytes)};
  if (hasKind(array, "b")) {
    return {size, channels, samplesOf(NumpyArray(array * py::int_(255)), known, &ImageData::bytes)};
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

NumpyArray checkedRows(py::handle source, py::handle type, py::ssize_t width, const char* name) {
  const NumpyArray array(source);
  if (array.size() == 0 && array.ndim() == 1) return array.contiguous(type);
  if (array.ndim() != 2 || array.shape(1) != width) {
    throwWrongShape(name, "(n, " + std::to_string(width) + ")", array);
  }
  const bool indices = type.attr("kind").cast<char>() == 'u';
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
  return array.contiguous(type);
}

Array<Rgba> colorsOf(py::handle source) {
  if (source.is_none()) return {};
  const NumpyArray array(source);
  std::vector<Rgba> colors;
  const bool hasAlpha = array.ndim() != 2 || array.shape(1) != 3;
  if (hasAlpha) {
    colors = std::move(rowsOf<Rgba>(array, "colors").edit());
  } else {
    for (const Color& color : rowsOf<Color>(array, "colors")) colors.emplace_back(color, 1);
  }
  makeLinear(colors, numberKindOf(array), hasAlpha, ColorUse::Surface);
  return colors;
}

NumpyArray matricesOf(const Array<InstanceTransform>& transforms) {
  std::vector<Mat4> rows;
  rows.reserve(transforms.size());
  for (const InstanceTransform& each : transforms) rows.push_back(glm::transpose(each.matrix()));
  return frozenArray({std::ssize(rows), 4, 4}, reinterpret_cast<const double*>(rows.data()));
}

ImageData imageOf(py::handle source, std::span<const ImageData> known) {
  const NumpyArray array(source);
  const py::ssize_t channels = array.ndim() == 3 ? array.shape(2) : 1;
  if (array.ndim() < 2 || array.ndim() > 3 || channels < 1 || channels > 4) {
    throwWrongShape("an image", "(height, width) or (height, width, 1 to 4)", array);
  }
  const Size size{static_cast<int>(array.shape(1)), static_cast<int>(array.shape(0))};
  const bool isData = py::isinstance(source, dataImageType());
  const auto* whole = array.owner<ImageData>();
  const ImageData image = imageOfSamples(array, size, static_cast<int>(channels), known);
  if (whole != nullptr && isData == (whole->kind() == ImageKind::Data) && image == *whole) {
    return *whole;
  }
  return isData ? image.as(ImageKind::Data) : image;
}

py::object asDataImage(const py::object& array) { return array.attr("view")(dataImageType()); }

py::object pixelsOf(const ImageData& image) {
  if (image.empty()) return py::none();
  std::vector<py::ssize_t> shape{image.size().height, image.size().width};
  if (image.channels() > 1) shape.push_back(image.channels());
  // The array holds the whole image, so that `imageOf` finds its kind and its alternative again.
  const auto view = [&]<class Sample>(const Array<Sample>& samples) {
    return NumpyArray(dtypeOf<Sample>(), shape,
                      ArrayMemory{samples.data(), samples.size() * sizeof(Sample), image});
  };
  const py::object array = image.isFloat()      ? view(image.floats())
                           : image.bits() == 16 ? view(image.words())
                                                : view(image.bytes());
  return image.kind() == ImageKind::Data ? asDataImage(array) : array;
}

py::bytes bytesOf(const std::vector<std::uint8_t>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace coppice::python
