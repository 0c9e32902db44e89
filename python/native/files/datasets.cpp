#include "coppice/datasets/dataset_writer.h"

#include "render/picture_arrays.h"

namespace coppice::python {
namespace {

using ClassNames = std::optional<std::map<std::uint32_t, std::string>>;
using ClassIds = std::optional<py::iterable>;

DatasetOptions datasetOptions(const ClassNames& names, const ClassIds& classes, bool jpeg,
                              std::optional<double> depthScale, const std::string& split,
                              bool append = false) {
  DatasetOptions options{.jpeg = jpeg, .depthScale = depthScale, .split = split, .append = append};
  if (names) options.classNames = *names;
  if (!classes) return options;
  options.classes.emplace();
  for (const py::handle id : *classes) {
    py::detail::make_caster<std::uint32_t> number;
    if (!number.load(id, true)) {
      throw UsageError("`classes` lists class ids, and not " + std::string(py::repr(id)));
    }
    options.classes->insert(static_cast<std::uint32_t>(number));
  }
  // A dict is read as it looks.
  if (py::isinstance<py::dict>(*classes)) {
    for (const auto [id, name] : py::dict(*classes)) {
      options.classNames.emplace(id.cast<std::uint32_t>(), py::str(name));
    }
  }
  return options;
}

Picture labelledPicture(const OnePicture& source) {
  Picture picture{.size = source.size, .view = source.view};
  if (!source.color.is_none()) picture.color = imageOf(source.color);
  if (!source.depth.is_none()) picture.depth = imageOf(source.depth);
  if (source.labels) picture.labels = *source.labels;
  return picture;
}

py::dict bytesByName(const std::vector<DatasetFile>& files) {
  py::dict found;
  for (const DatasetFile& file : files) found[py::str(file.name)] = bytesOf(file.bytes);
  return found;
}

using NamedBytes = std::pair<std::string, std::string>;

DatasetFile datasetFileOf(const NamedBytes& file) {
  return {file.first, {file.second.begin(), file.second.end()}};
}

void bindDatasetWriters(py::module_& module) {
  const py::none none;
  const auto close = [](DatasetWriter& writer) {
    const WorkWithoutGil released;
    writer.close();
  };
  SharedClass<DatasetWriter>(module, "DatasetWriter", "A `CocoWriter` or a `BopWriter`.")
      .def(
          "add",
          [](DatasetWriter& writer, const OnePicture& source) {
            const Picture picture = labelledPicture(source);
            const WorkWithoutGil released;
            return writer.add(picture);
          },
          "picture"_a, "Writes a picture that has labels, and returns its number.")
      .def("close", close, "Writes the files that list all the frames.")
      .def("__len__", &DatasetWriter::size)
      .def("__enter__", [](const py::object& self) { return self; })
      .def("__exit__", [=](DatasetWriter& writer, const py::args& /*error*/) { close(writer); });
  SharedClass<CocoWriter, DatasetWriter>(module, "CocoWriter", "Writes a COCO data set.")
      .def(py::init([](const FilePath& folder, const ClassNames& names, const ClassIds& classes,
                       bool jpeg, std::optional<double> depthScale, bool append) {
             return std::make_shared<CocoWriter>(
                 folder, datasetOptions(names, classes, jpeg, depthScale, "train", append));
           }),
           "folder"_a, "class_names"_a = none, py::kw_only(), "classes"_a = none, "jpeg"_a = false,
           "depth_scale"_a = none, "append"_a = false);
  SharedClass<BopWriter, DatasetWriter>(module, "BopWriter", "Writes a BOP data set.")
      .def(py::init([](const FilePath& folder, const ClassNames& names, const ClassIds& classes,
                       bool jpeg, std::optional<double> depthScale, const std::string& split,
                       bool append) {
             return std::make_shared<BopWriter>(
                 folder, datasetOptions(names, classes, jpeg, depthScale, split, append));
           }),
           "folder"_a, "class_names"_a = none, py::kw_only(), "classes"_a = none, "jpeg"_a = false,
           "depth_scale"_a = none, "split"_a = "train", "append"_a = false);
}

/// What batches need to encode on workers, and to store in the program.
void bindDatasetEncoder(py::module_& module) {
  const py::none none;
  py::class_<DatasetEncoder>(module, "_DatasetEncoder")
      .def(py::init([](const std::string& format, const ClassNames& names, const ClassIds& classes,
                       bool jpeg, std::optional<double> depthScale, const std::string& split) {
             return DatasetEncoder(format == "bop" ? DatasetFormat::Bop : DatasetFormat::Coco,
                                   datasetOptions(names, classes, jpeg, depthScale, split));
           }),
           "format"_a, py::kw_only(), "class_names"_a = none, "classes"_a = none, "jpeg"_a = false,
           "depth_scale"_a = none, "split"_a = "train")
      .def("encode",
           [](DatasetEncoder& encoder, const OnePicture& source, std::size_t number) {
             const Picture picture = labelledPicture(source);
             EncodedFrame frame;
             {
               const WorkWithoutGil released;
               frame = encoder.encode(picture, number);
             }
             return py::make_tuple(bytesByName(frame.shared), bytesByName(frame.files));
           })
      .def("finish", &DatasetEncoder::finish, py::call_guard<WorkWithoutGil>())
      .def_static("compare_models", [](const NamedBytes& one, const NamedBytes& other) {
        DatasetEncoder::compareModels(datasetFileOf(one), datasetFileOf(other));
      });
  const auto store = [](const FilePath& file, const py::bytes& data) {
    const std::string_view bytes = data;
    storeFile(file, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  };
  module.def("_write_file", store);
  module.def("_write_files", [=](const FilePath& folder, const py::dict& files) {
    for (const auto [name, data] : files) {
      store(folder / name.cast<std::string>(), data.cast<py::bytes>());
    }
  });
  module.def("_encode_png", [](const py::object& pixels) { return pngOf(imageOf(pixels)); });
}

}  // namespace

void bindDatasets(py::module_& module) {
  bindDatasetWriters(module);
  bindDatasetEncoder(module);
}

}  // namespace coppice::python
