#include "render/picture_arrays.h"

#include "coppice/render/points.h"

namespace coppice::python {
namespace {

[[noreturn]] void throwMissing(const std::string& output) {
  throw UsageError("the picture has no " + output + ": render with " + output + "=True");
}

py::object required(const py::object& array, const std::string& output) {
  if (array.is_none()) throwMissing(output);
  return array;
}

py::object labelsOfPicture(OnePicture& picture) {
  if (!picture.labels) throwMissing("labels");
  if (!picture.boundLabels) picture.boundLabels = labelsOf(picture.labels, picture.size);
  return picture.boundLabels;
}

py::object pointsOfPicture(OnePicture& picture) {
  if (picture.points) return picture.points;
  const Picture depth{.depth = imageOf(required(picture.depth, "depth")), .view = picture.view};
  Array<Vec3> points;
  {
    const WorkWithoutGil released;
    points = worldPoints(depth);
  }
  return picture.points = viewOf(points, {picture.size.height, picture.size.width, 3});
}

py::object labelsOfStack(PictureStack& stack) {
  if (stack.labels.size() != stack.views.size()) throwMissing("labels");
  if (!stack.boundLabels) {
    py::list all;
    for (const auto& labels : stack.labels) all.append(labelsOf(labels, stack.size));
    stack.boundLabels = py::tuple(all);
  }
  return stack.boundLabels;
}

/// Writable, since DLPack cannot hand over anything else. The renderer keeps its own hold on the
/// samples only to use them again once this one has gone.
template <class Sample>
NumpyArray stackedArray(Array<Sample> samples, const ArrayShape& shape) {
  return {dtypeOf<Sample>(), shape, writableMemory(std::move(samples))};
}

OnePicture pictureAt(const PictureStack& stack, py::ssize_t index) {
  const py::ssize_t count = std::ssize(stack.views);
  if (index < -count || index >= count) {
    throw py::index_error("there is no picture " + std::to_string(index) + " among " +
                          std::to_string(count));
  }
  if (index < 0) index += count;
  const auto slice = [&](const py::object& array) -> py::object {
    if (array.is_none()) return array;
    py::object one = array[py::int_(index)];
    one.attr("setflags")("write"_a = false);
    return one;
  };
  OnePicture picture{
      {stack.size, slice(stack.color), slice(stack.depth), slice(stack.normals), slice(stack.ids)},
      stack.views[index]};
  picture.exposure = stack.exposure;
  picture.warnings = stack.warnings;
  if (!stack.labels.empty()) picture.labels = stack.labels[index];
  if (!stack.motion.empty()) picture.motion = stack.motion[index];
  if (picture.ids.is_none()) return picture;
  std::uint32_t previous = 0;
  for (const std::uint32_t id : idsIn(NumpyArray(picture.ids))) {
    if (id == std::exchange(previous, id)) continue;
    if (const auto found = stack.paths.find(id); found != stack.paths.end()) {
      picture.paths.insert(*found);
    }
  }
  return picture;
}

/// `leading` is how the help begins each shape.
template <class Class>
void addArrays(py::class_<Class>& type, const std::string& leading) {
  const auto add = [&](const char* name, py::object PictureArrays::* member, const char* number,
                       const char* rest) {
    type.def_property_readonly(
        name, [name, member](const Class& self) { return required(self.*member, name); },
        (number + (" (" + leading) + "height, width" + rest).c_str());
  };
  add("color", &Class::color, "uint8", ", 4): sRGB and alpha.");
  add("depth", &Class::depth, "float32",
      "): along the view axis, or the distance from a fisheye or a panorama; or 0.");
  add("normals", &Class::normals, "float32", ", 3): the unit normal in the world, or 0.");
  add("ids", &Class::ids, "uint32", "): a key of `paths`, or 0.");
  type.def_readonly("size", &Class::size)
      .def_readonly("paths", &Class::paths, "For each id: its placement, or the node that has it.")
      .def_readonly("exposure", &Class::exposure,
                    "As used, so that a fitted one can be used again.")
      .def_readonly("warnings", &Class::warnings)
      .def(
          "mask",
          [](const Class& self, const Placement& subject) {
            return maskOf(NumpyArray(required(self.ids, "ids")), self.paths, subject);
          },
          "subject"_a, "True where the subject, or something below it, is seen.");
}

}  // namespace

OnePicture pictureOf(Picture picture) {
  const Size size = picture.size;
  return {{size, pixelsOf(picture.color), pixelsOf(picture.depth), pixelsOf(picture.normals),
           picture.ids.empty() ? py::object(py::none())
                               : viewOf(picture.ids, {size.height, size.width}),
           std::move(picture.paths), picture.exposure, std::move(picture.warnings)},
          picture.view,
          picture.labels ? std::make_shared<Labels>(std::move(*picture.labels)) : nullptr,
          std::move(picture.motion)};
}

void addOutputs(PictureStack& stack, Pictures pictures, const Outputs& outputs) {
  const auto add = [&](bool wanted, py::object& array, auto& samples, auto... channels) {
    if (!wanted || !array.is_none()) return;
    array = stackedArray(std::move(samples), {std::ssize(pictures.views), pictures.size.height,
                                              pictures.size.width, channels...});
    if (&array == &stack.depth || &array == &stack.normals) array = asDataImage(array);
  };
  add(outputs.color, stack.color, pictures.color, 4);
  add(outputs.depth, stack.depth, pictures.depth);
  add(outputs.normals, stack.normals, pictures.normals, 3);
  add(outputs.ids, stack.ids, pictures.ids);
  stack.paths = std::move(pictures.paths);
  stack.exposure = pictures.exposure;
  stack.warnings = std::move(pictures.warnings);
  stack.views = std::move(pictures.views);
  for (Labels& labels : pictures.labels) {
    stack.labels.push_back(std::make_shared<Labels>(std::move(labels)));
  }
  stack.motion = std::move(pictures.motion);
}

py::bytes pngOf(const ImageData& image) {
  std::vector<std::uint8_t> bytes;
  {
    const WorkWithoutGil released;
    bytes = encodePng(image);
  }
  return bytesOf(bytes);
}

void bindPictures(py::module_& module) {
  py::class_<OnePicture> picture(module, "Picture",
                                 "One frame, as read-only arrays with rows from the top.");
  addArrays(picture, "");
  picture.def_readonly("view", &OnePicture::view)
      .def_property_readonly("labels", labelsOfPicture)
      .def_property_readonly("points", pointsOfPicture,
                             "float64 (height, width, 3): in the world, from `depth`; or NaN.")
      .def(
          "save",
          [](const OnePicture& self, const FilePath& file) {
            const Picture colors{.color = self.color.is_none() ? ImageData() : imageOf(self.color)};
            const WorkWithoutGil released;
            colors.save(file);
          },
          "file"_a, "Writes the colours as .png or .jpg.")
      .def("_repr_png_", [](const OnePicture& self) -> py::object {
        if (self.color.is_none()) return py::none();
        return pngOf(imageOf(self.color));
      });

  py::class_<PictureStack> stack(module, "Pictures",
                                 "The frames of several views, as stacked, writable arrays.");
  addArrays(stack, "views, ");
  stack.def_readonly("views", &PictureStack::views, py::return_value_policy::copy)
      .def_property_readonly("labels", labelsOfStack, "Those of each view.")
      .def("__len__", [](const PictureStack& self) { return self.views.size(); })
      .def("__getitem__", pictureAt, "index"_a, "One picture, which shares the stack's memory.");
}

}  // namespace coppice::python
