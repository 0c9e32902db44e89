#include <mutex>

#include "mask.h"

namespace coppice::python {
namespace {

/// Python threads take turns at it, since a render does not hold the interpreter's lock.
struct SharedRenderer {
  explicit SharedRenderer(bool software)
      : renderer(software ? Context::HeadlessSoftware : Context::Headless) {}
  Renderer renderer;
  std::mutex turn;
};

Picture renderWith(SharedRenderer* shared, Scene& scene, const RenderOptions& options) {
  const Unlocked unlocked;
  if (!shared) return renderImage(scene, options);
  const std::scoped_lock lock(shared->turn);
  return shared->renderer.render(scene, options);
}

/// Defines a function that takes a picture's options, and hands them to `finish`. With `Self`, it
/// is a method of the renderer.
template <class... Self, class Scope>
void addRender(Scope& scope, const char* name, const char* summary,
               Picture (*finish)(SharedRenderer*, Scene&, const RenderOptions&) = renderWith) {
  const RenderOptions usual;
  const py::none none;
  const auto render = [finish](Self&... self, Scene& scene, const std::optional<View>& view,
                               std::optional<Size> size, bool color, bool depth, bool normals,
                               bool ids, int samples, const std::optional<Rgba>& background,
                               Shading shading, bool shadows, const py::object& environment,
                               std::optional<float> environmentIntensity, bool showEnvironment,
                               ToneMapping toneMapping, float exposure) {
    RenderOptions options{
        .view = view,
        .samples = samples,
        .background = background,
        .shading = shading,
        .environment = {.intensity = environmentIntensity, .visible = showEnvironment},
        .toneMapping = toneMapping,
        .exposure = exposure,
        .shadows = shadows,
        .outputs = {color, depth, normals, ids}};
    if (view && view->lens.intrinsics) options.size = view->lens.intrinsics->size;
    options.size = size.value_or(options.size);
    if (!environment.is_none()) options.environment.image = imageOf(environment);
    SharedRenderer* renderer = nullptr;
    ((renderer = &self), ...);
    Picture picture = finish(renderer, scene, options);
    issue(scene.warnings());
    return picture;
  };
  scope.def(name, render, "scene"_a, "view"_a = none, py::kw_only(), "size"_a = none,
            "color"_a = true, "depth"_a = false, "normals"_a = false, "ids"_a = false,
            "samples"_a = usual.samples, "background"_a = none, "shading"_a = usual.shading,
            "shadows"_a = true, "environment"_a = none, "environment_intensity"_a = none,
            "show_environment"_a = false, "tone_mapping"_a = usual.toneMapping,
            "exposure"_a = usual.exposure, summary);
}

void require(bool isThere, const std::string& output) {
  if (!isThere)
    throw UsageError("the picture has no " + output + ": render with " + output + "=True");
}

py::object requiredPixels(const ImageData& image, const char* output) {
  require(!image.empty(), output);
  return pixelsOf(image);
}

py::bytes pngOf(const ImageData& image) {
  std::vector<std::uint8_t> bytes;
  {
    const Unlocked unlocked;
    bytes = encodePng(image);
  }
  return bytesOf(bytes);
}

void bindPicture(py::module_& module) {
  py::class_<Picture>(module, "Picture", "One frame, as read-only arrays with rows from the top.")
      .def_readonly("size", &Picture::size)
      .def_readonly("view", &Picture::view)
      .def_property_readonly(
          "color", [](const Picture& p) { return requiredPixels(p.color, "color"); },
          "uint8 (height, width, 4): sRGB and alpha.")
      .def_property_readonly(
          "depth", [](const Picture& p) { return requiredPixels(p.depth, "depth"); },
          "float32 (height, width): the distance along the view axis, or 0.")
      .def_property_readonly(
          "normals", [](const Picture& p) { return requiredPixels(p.normals, "normals"); },
          "float32 (height, width, 3): the unit normal in the world, or 0.")
      .def_property_readonly(
          "ids",
          [](const Picture& picture) {
            require(!picture.ids.empty(), "ids");
            return viewOf(picture.ids, {picture.size.height, picture.size.width});
          },
          "uint32 (height, width): a key of `paths`, or 0.")
      .def_readonly("paths", &Picture::paths,
                    "For each id: its placement, or the node that has it.")
      .def(
          "mask",
          [](const Picture& picture, const Placement& subject) {
            require(!picture.ids.empty(), "ids");
            return maskOf(picture, subject);
          },
          "subject"_a, "True where the subject, or something below it, is seen.")
      .def("save", &Picture::save, "file"_a, py::call_guard<Unlocked>(),
           "Writes the colours as .png or .jpg.")
      .def("_repr_png_", [](const Picture& picture) -> py::object {
        if (picture.color.empty()) return py::none();
        return pngOf(picture.color);
      });
}

}  // namespace

py::bytes thumbnailOf(Scene& scene) {
  return pngOf(renderWith(nullptr, scene, {.size = {640, 400}}).color);
}

void bindPictures(py::module_& module) {
  bindPicture(module);
  py::class_<SharedRenderer> renderer(
      module, "Renderer",
      "Draws with no display, and keeps meshes on the device between pictures.");
  renderer
      .def(py::init([](bool software) {
             const Unlocked unlocked;
             return std::make_unique<SharedRenderer>(software);
           }),
           py::kw_only(), "software"_a = false, "Uses a GPU if there is one, unless `software`.")
      .def_property_readonly(
          "device", [](const SharedRenderer& shared) { return shared.renderer.device().name; });
  addRender<SharedRenderer>(renderer, "render", "Without a view, it frames the whole scene.");
  addRender(module, "render", "One picture, with no display. For several, keep a `Renderer`.");
  addRender(module, "_check_render_options", "Only converts its arguments.",
            [](SharedRenderer*, Scene&, const RenderOptions&) { return Picture(); });
}

}  // namespace coppice::python
