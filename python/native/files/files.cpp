#include "coppice/io/format.h"

#include "bindings.h"

namespace coppice::python {
namespace {

Model loadWith(const std::function<Model(const LoadOptions&)>& read, std::optional<Axis> upAxis,
               std::optional<std::size_t> scene, const py::object& packages,
               const std::optional<std::string>& variant, const py::object& arguments) {
  LoadOptions options{.upAxis = upAxis, .scene = scene, .variant = variant.value_or("")};
  if (!packages.is_none()) options.packages = py::dict(packages).cast<decltype(options.packages)>();
  if (!arguments.is_none()) {
    for (const auto [name, value] : py::dict(arguments)) {
      // As on a command line, where xacro's files expect `true`.
      const py::object text = py::str(value);
      options.arguments[py::str(name)] =
          py::str(py::isinstance<py::bool_>(value) ? text.attr("lower")() : text);
    }
  }
  Model model;
  interruptibly([&](Progress& progress) {
    options.progress = &progress;
    model = read(options);
  });
  emitWarnings(model.warnings);
  return model;
}

void bindLoading(py::module_& module) {
  const py::none none;
  py::class_<Model>(module, "Model", "What a file holds.")
      .def_readonly("root", &Model::root)
      .def_readonly("warnings", &Model::warnings)
      .def_readonly("up_axis", &Model::upAxis, "The axis that is up in `root`.");
  module.def(
      "load",
      [](const FilePath& file, std::optional<Axis> upAxis, std::optional<std::size_t> scene,
         const py::object& packages, const std::optional<std::string>& variant,
         const py::object& arguments) {
        return loadWith([&](const LoadOptions& options) { return load(file, options); }, upAxis,
                        scene, packages, variant, arguments);
      },
      "file"_a, py::kw_only(), "up_axis"_a = none, "scene"_a = none, "packages"_a = none,
      "variant"_a = none, "arguments"_a = none,
      "Reads a model, a robot or a graph, and turns it so that `up_axis` is up.");
  module.def(
      "load_from_memory",
      [](const py::bytes& data, const FilePath& name, std::optional<Axis> upAxis,
         std::optional<std::size_t> scene, const py::object& packages,
         const std::optional<std::string>& variant, const py::object& arguments) {
        const std::string_view text = data;
        const std::span bytes(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
        return loadWith(
            [&](const LoadOptions& options) { return loadFromMemory(bytes, name, options); },
            upAxis, scene, packages, variant, arguments);
      },
      "data"_a, "name"_a, py::kw_only(), "up_axis"_a = none, "scene"_a = none, "packages"_a = none,
      "variant"_a = none, "arguments"_a = none, "Reads bytes as if they were the file `name`.");
}

py::bytes saveToBytes(const Node& root, const FilePath& name, SaveOptions options) {
  SavedFile saved;
  interruptibly([&](Progress& progress) {
    options.progress = &progress;
    saved = saveToMemory(root, name, options);
  });
  emitWarnings(saved.warnings);
  return bytesOf(saved.bytes);
}

void bindSaving(py::module_& module) {
  const auto define = [&](const char* name, auto write, const py::arg& target,
                          const std::string& help) {
    module.def(
        name,
        [write](const Subtree& root, const FilePath& file, std::optional<Axis> upAxis,
                bool keepAxes, bool plainInstances, bool gpuInstances, bool currentPose) {
          return write(rootOf(root), file,
                       {upAxis, keepAxes, plainInstances, nullptr, gpuInstances, currentPose});
        },
        "root"_a, target, py::kw_only(), "up_axis"_a = py::none(), "keep_axes"_a = false,
        "plain_instances"_a = false, "gpu_instances"_a = false, "current_pose"_a = false,
        help.c_str());
  };
  define("save", saveNodes, "file"_a,
         "Writes a " + listFormats(FormatList::SavedExtensions) +
             " file, and returns warnings of what was left out.");
  define("save_to_memory", saveToBytes, "name"_a,
         "What `save` would put in a " + listFormats(FormatList::InMemoryExtensions) + " file.");
  module.def("_save_extensions", [] {
    std::vector<std::string> extensions;
    for (const SaveFormat& format : saveFormats()) extensions.push_back(format.extension.substr(1));
    return extensions;
  });
}

void bindImages(py::module_& module) {
  module.def(
      "read_image",
      [](const FilePath& file, bool fullPrecision) {
        ImageData image;
        interruptibly([&](Progress&) { image = readImage(file, {fullPrecision}); });
        return pixelsOf(image);
      },
      "file"_a, py::kw_only(), "full_precision"_a = false,
      "Gives uint8, uint16 or floats, as the file has. `full_precision` makes floats of uint16.");
  module.def(
      "write_image",
      [](const FilePath& file, const py::object& pixels, ImageKind content,
         std::optional<int> bits) {
        ImageData image = imageOf(pixels);
        if (content != ImageKind::Unspecified) image = image.as(content);
        std::vector<Warning> warnings;
        {
          const WorkWithoutGil released;
          warnings = writeImage(file, image, {bits.value_or(0)});
        }
        emitWarnings(warnings);
        return warnings;
      },
      "file"_a, "pixels"_a, py::kw_only(), "content"_a = "auto", "bits"_a = py::none(),
      "Writes a .png, .jpg, .hdr or .exr file, and returns warnings of data that it clamped.");
}

}  // namespace

std::vector<Warning> saveNodes(const Node& root, const FilePath& file, SaveOptions options) {
  std::vector<Warning> warnings;
  interruptibly([&](Progress& progress) {
    options.progress = &progress;
    warnings = save(root, file, options);
  });
  emitWarnings(warnings);
  return warnings;
}

void bindFiles(py::module_& module) {
  bindLoading(module);
  bindSaving(module);
  bindImages(module);
}

}  // namespace coppice::python
