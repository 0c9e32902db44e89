#include "coppice/scene/sky.h"

#include "render/picture_arrays.h"

namespace coppice::python {
namespace {

using DeviceName = std::optional<std::string>;
using Exposure = std::variant<float, std::string>;

void setExposure(RenderOptions& options, const Exposure& exposure) {
  if (const auto* factor = std::get_if<float>(&exposure)) {
    options.exposure = *factor;
    return;
  }
  const auto& word = std::get<std::string>(exposure);
  if (word != "auto")
    throw UsageError("the exposure is a number or 'auto', and not '" + word + "'");
  options.autoExposure = true;
}

/// Python's `Renderer`, which works without the GIL.
class SharedRenderer {
 public:
  SharedRenderer(Context context, const DeviceName& device) {
    const WorkWithoutGil released;
    renderer_.emplace(context, device.value_or(""));
  }

  template <class Action>
  auto use(const Action& action) {
    const WorkWithoutGil released;
    return action(*renderer_);
  }

  /// Pixels that the renderer has already are not copied, and it then knows them by their address.
  ImageData panoramaOf(const py::object& source) {
    std::erase_if(panoramas_, [](const ImageData& image) {
      return image.bytes().unique() || image.floats().unique();  // The renderer has dropped it.
    });
    // NumPy may let other threads in meanwhile, so it gets a copy of the list.
    ImageData image = imageOf(source, std::vector(panoramas_));
    const auto isShared = [&](const ImageData& known) {
      return known.bytes().data() == image.bytes().data() &&
             known.floats().data() == image.floats().data();
    };
    if (std::ranges::none_of(panoramas_, isShared)) panoramas_.push_back(image);
    return image;
  }

 private:
  std::optional<Renderer> renderer_;
  std::vector<ImageData> panoramas_;
};

/// The keywords that all ways to render share.
struct RenderRequest {
  RenderOptions options;
  std::optional<Size> size;
  py::object environment;

  /// Without a `size`, the views' intrinsics give it.
  RenderOptions optionsFor(std::span<const View> views, SharedRenderer* renderer) const {
    std::optional<Size> chosen = size;
    for (std::size_t index = 0; !size && index < views.size(); ++index) {
      const auto& intrinsics = views[index].lens.intrinsics;
      if (!intrinsics) continue;
      if (chosen && *chosen != intrinsics->size) {
        throw UsageError({.place = "view " + std::to_string(index)},
                         "its intrinsics are of another size than those before it: give `size`");
      }
      chosen = intrinsics->size;
    }
    RenderOptions result = options;
    result.size = chosen.value_or(result.size);
    if (!environment.is_none()) {
      result.environment.image =
          renderer ? renderer->panoramaOf(environment) : imageOf(environment);
    }
    return result;
  }
};

OnePicture renderOne(SharedRenderer& shared, Scene& scene, const std::optional<View>& view,
                     const RenderRequest& request) {
  RenderOptions options =
      request.optionsFor(view ? std::span(&*view, 1) : std::span<const View>(), &shared);
  options.view = view;
  Picture picture = shared.use([&](Renderer& renderer) { return renderer.render(scene, options); });
  emitWarnings(scene.warnings());
  emitWarnings(picture.warnings);
  return pictureOf(std::move(picture));
}

StereoPictures renderPair(SharedRenderer& shared, Scene& scene, const View& view,
                          const RenderRequest& request, double baseline) {
  RenderOptions options = request.optionsFor({&view, 1}, &shared);
  options.view = view;
  StereoPair pair = shared.use(
      [&](Renderer& renderer) { return renderStereo(renderer, scene, baseline, options); });
  emitWarnings(scene.warnings());
  emitWarnings(pair.left.warnings);
  return stereoPicturesOf(std::move(pair));
}

PictureStack renderMany(SharedRenderer& shared, Scene& scene, const std::vector<View>& views,
                        const RenderRequest& request, const std::optional<py::dict>& out) {
  RenderOptions options = request.optionsFor(views, &shared);
  PictureStack stack{{options.size}, views};
  const PixelBuffers into = out ? takeOutArrays(*out, stack, options.outputs) : PixelBuffers();
  Pictures pictures = shared.use(
      [&](Renderer& renderer) { return renderer.renderMany(scene, views, options, into); });
  emitWarnings(scene.warnings());
  emitWarnings(pictures.warnings);
  addOutputs(stack, std::move(pictures), options.outputs);
  return stack;
}

/// Defines a function of the parameters `First`, a picture's options as keywords, and `Last`.
template <class... First>
struct RenderFunction {
  template <class... Last, class Scope, class Body, class... LastArguments>
  static void define(Scope& scope, const char* name, const char* summary, Body body,
                     const auto& viewArgument, const LastArguments&... lastArguments) {
    const auto function =
        [body](First... first, std::optional<Size> size, bool color, bool depth, bool normals,
               bool ids, bool labels, bool motion, int samples,
               const std::optional<Rgba>& background, Shading shading, bool shadows,
               bool forceShadows, const py::object& environment,
               std::optional<float> environmentIntensity, double environmentRotation,
               bool showEnvironment, ToneMapping toneMapping, const Exposure& exposure,
               std::optional<bool> ambientOcclusion, std::optional<float> occlusionRadius,
               std::optional<bool> ground, std::optional<bool> reflections,
               std::optional<float> bloom, const std::shared_ptr<Sky>& sky, Last... last) {
          RenderOptions options{
              .samples = samples,
              .background = background,
              .shading = shading,
              .environment = {.intensity = environmentIntensity,
                              .rotation = environmentRotation,
                              .visible = showEnvironment,
                              .sky = sky ? std::optional(sky->data()) : std::nullopt},
              .toneMapping = toneMapping,
              .shadows = shadows,
              .outputs = {color, depth, normals, ids, labels, motion},
              .effects = {ambientOcclusion, occlusionRadius, ground, reflections, bloom},
              .forceShadows = forceShadows};
          setExposure(options, exposure);
          return body(first..., RenderRequest{options, size, environment}, last...);
        };
    const RenderOptions usual;
    const py::none none;
    scope.def(name, function, "scene"_a, viewArgument, py::kw_only(), "size"_a = none,
              "color"_a = true, "depth"_a = false, "normals"_a = false, "ids"_a = false,
              "labels"_a = false, "motion"_a = false, "samples"_a = usual.samples,
              "background"_a = none, "shading"_a = usual.shading, "shadows"_a = true,
              "force_shadows"_a = false, "environment"_a = none, "environment_intensity"_a = none,
              "environment_rotation"_a = 0.0, "show_environment"_a = false,
              "tone_mapping"_a = usual.toneMapping, "exposure"_a = usual.exposure,
              "ambient_occlusion"_a = none, "occlusion_radius"_a = none, "ground"_a = none,
              "reflections"_a = none, "bloom"_a = none, "sky"_a = none, lastArguments..., summary);
  }
};

void bindRenderFunctions(py::module_& module) {
  using Function = RenderFunction<Scene&, const std::optional<View>&>;
  const py::none none;
  Function::define<const DeviceName&>(
      module, "render", "One picture, with no display. For several, keep a `Renderer`.",
      [](Scene& scene, const std::optional<View>& view, const RenderRequest& request,
         const DeviceName& device) {
        SharedRenderer renderer(Context::Headless, device);
        return renderOne(renderer, scene, view, request);
      },
      "view"_a = none, "device"_a = none);
  Function::define<const DeviceName&>(
      module, "_check_render_options", "Only converts its arguments.",
      [](Scene& /*scene*/, const std::optional<View>& /*view*/, const RenderRequest& request,
         const DeviceName& device) {
        request.optionsFor({}, nullptr);
        validateDevice(device.value_or(""));
      },
      "view"_a = none, "device"_a = none);
  module.def("gpu_count", gpuCount, py::call_guard<WorkWithoutGil>(),
             "How many GPUs the device 'gpu:N' chooses from.");
}

}  // namespace

py::bytes thumbnailOf(Scene& scene) {
  const Picture picture = SharedRenderer(Context::Headless, {}).use([&](Renderer& renderer) {
    return renderer.render(scene, {.size = {640, 400}});
  });
  return pngOf(picture.color);
}

void bindRenderer(py::module_& module) {
  const py::none none;
  py::class_<SharedRenderer> type(module, "Renderer",
                                  "Draws with no display, and keeps meshes between pictures.");
  type.def(py::init([](const DeviceName& device, bool software) {
             return std::make_unique<SharedRenderer>(
                 software ? Context::HeadlessSoftware : Context::Headless, device);
           }),
           "device"_a = none, py::kw_only(), "software"_a = false,
           "`device` is 'cpu', 'gpu', 'gpu:N' or 'opengl'. Without it, COPPICE_DEVICE chooses, or "
           "else a GPU is used if there is one. `software` means 'cpu'.")
      .def_property_readonly(
          "device",
          [](SharedRenderer& shared) {
            return shared.use([](const Renderer& renderer) { return renderer.device().name; });
          },
          "The name of what drew the last picture.");
  RenderFunction<SharedRenderer&, Scene&, const std::optional<View>&>::define(
      type, "render", "Without a view, it frames the whole scene.", renderOne, "view"_a = none);
  RenderFunction<SharedRenderer&, Scene&, const std::vector<View>&>::define<
      const std::optional<py::dict>&>(
      type, "render_many",
      "All views with one update. `out` gives arrays to write into, as in {'depth': array}.",
      renderMany, "views"_a, "out"_a = none);
  RenderFunction<SharedRenderer&, Scene&, const View&>::define<double>(
      type, "render_stereo",
      "The view is the left camera's. The right one is `baseline` metres along its x axis.",
      renderPair, "view"_a, "baseline"_a);
  bindRenderFunctions(module);
}

}  // namespace coppice::python
