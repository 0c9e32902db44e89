#include "scene/lenses.h"

namespace coppice::python {
namespace {

using OptionalNumber = std::optional<double>;

Lens lensOf(OptionalNumber fieldOfView, const std::optional<Intrinsics>& intrinsics,
            OptionalNumber height, const Lens& defaults = {}) {
  const std::array given{fieldOfView.has_value(), intrinsics.has_value(), height.has_value()};
  if (std::ranges::count(given, true) > 1) {
    throw UsageError("give only one of field_of_view, intrinsics and height");
  }
  Lens lens = defaults;
  lens.fieldOfView = fieldOfView.value_or(lens.fieldOfView);
  lens.intrinsics = intrinsics;
  lens.height = height.value_or(lens.height);
  if (height) lens.projection = Projection::Orthographic;
  validate(lens);
  return lens;
}

View makeView(const Mat4& pose, OptionalNumber fieldOfView,
              const std::optional<Intrinsics>& intrinsics, OptionalNumber height,
              const std::optional<Vec2>& clipRange, Layers layers) {
  View view{pose, lensOf(fieldOfView, intrinsics, height), layers, !clipRange};
  if (clipRange) {
    view.lens.nearClip = clipRange->x;
    view.lens.farClip = clipRange->y;
  }
  validate(view);
  return view;
}

py::tuple stateOf(const View& view) {
  const Lens& lens = view.lens;
  return py::make_tuple(py::cast(view.worldFromCamera).attr("tolist")(), view.layers,
                        view.fitClipRange, lens.projection == Projection::Orthographic,
                        lens.fieldOfView, lens.fovSide == FovSide::Vertical, lens.height,
                        lens.nearClip, lens.farClip, lens.intrinsics);
}

View viewOfState(const py::tuple& state) {
  const Lens lens{state[3].cast<bool>() ? Projection::Orthographic : Projection::Perspective,
                  state[4].cast<double>(),
                  state[5].cast<bool>() ? FovSide::Vertical : FovSide::Shorter,
                  state[6].cast<double>(),
                  state[7].cast<double>(),
                  state[8].cast<double>(),
                  state[9].cast<std::optional<Intrinsics>>()};
  return {state[0].cast<Mat4>(), lens, state[1].cast<Layers>(), state[2].cast<bool>()};
}

void addViewProperties(py::class_<View>& type) {
  using V = const View&;
  const auto orthographic = [](V view) { return view.lens.projection == Projection::Orthographic; };
  type.def_readonly("pose", &View::worldFromCamera, "From the camera's space to the world.")
      .def_property_readonly(
          "opencv_pose",
          [](V view) { return view.worldFromCamera * toMatrix({.scale = {1, -1, -1}}); },
          "The same for a camera that looks down +Z, with +Y down.")
      .def_property_readonly(
          "field_of_view",
          [=](V view) {
            return orthographic(view) || view.lens.intrinsics ? OptionalNumber()
                                                              : view.lens.fieldOfView;
          },
          "Of this, `intrinsics` and `height`, two are None.")
      .def_property_readonly("intrinsics", [](V view) { return view.lens.intrinsics; })
      .def_property_readonly(
          "height",
          [=](V view) { return orthographic(view) ? view.lens.height : OptionalNumber(); })
      .def_property_readonly("clip_range",
                             [](V view) -> py::object {
                               if (view.fitClipRange) return py::none();
                               return py::make_tuple(view.lens.nearClip, view.lens.farClip);
                             })
      .def_readonly("layers", &View::layers)
      .def("__repr__", [](V view) {
        return py::str("<View at {} along {}>")
            .format(Vec3(view.worldFromCamera[3]), -Vec3(view.worldFromCamera[2]));
      });
}

void addOpenCvMethods(py::class_<View>& type) {
  const py::none none;
  type.def_static(
          "from_opencv",
          [](const py::object& pose, const py::object& tvec, const py::object& rvec,
             OptionalNumber fieldOfView, const std::optional<Intrinsics>& intrinsics,
             const std::optional<Vec2>& clipRange, Layers layers) {
            return makeView(poseOfOpenCv(pose, rvec, tvec), fieldOfView, intrinsics, {}, clipRange,
                            layers);
          },
          "pose"_a = none, "tvec"_a = none, py::kw_only(), "rvec"_a = none,
          "field_of_view"_a = none, "intrinsics"_a = none, "clip_range"_a = none,
          "layers"_a = allLayers,
          "From a 4x4 matrix as in `opencv_pose`; or from OpenCV's world-to-camera rvec or R, and "
          "tvec.")
      .def("rays", &raysOfView, "size"_a,
           "Each pixel's origin and unit direction. Outside the image circle, directions are NaN.")
      .def("pixels_of", &pixelsOfPoints, "points"_a, "size"_a,
           "From the shape (..., 3) to (..., 2), with NaN for a point that the lens cannot see.");
}

void bindView(py::module_& module) {
  const py::none none;
  py::class_<View> type(module, "View",
                        "A camera's pose and lens. It looks down its -Z, with +Y up.");
  addViewProperties(type);
  addOpenCvMethods(type);
  type.def(py::init(&makeView), "pose"_a = Mat4(1), py::kw_only(), "field_of_view"_a = none,
           "intrinsics"_a = none, "height"_a = none, "clip_range"_a = none, "layers"_a = allLayers,
           "A height makes it orthographic. Without a clip range, it takes in the whole scene.")
      .def_static(
          "framing",
          [](const std::variant<Path, Subtree>& subject, Size size,
             const std::optional<Vec3>& direction, const std::optional<Vec3>& up,
             OptionalNumber fieldOfView, const std::optional<Intrinsics>& intrinsics,
             double margin) {
            const Path path =
                subject.index() == 0 ? std::get<0>(subject) : rootOf(std::get<1>(subject));
            const Lens lens = lensOf(fieldOfView, intrinsics, {}, FramingOptions().lens);
            const WorkWithoutGil released;
            finishBackgroundWork(path.node());
            return viewFraming(path, size, {lens, direction, up, margin});
          },
          "subject"_a, "size"_a, py::kw_only(), "direction"_a = none, "up"_a = none,
          "field_of_view"_a = none, "intrinsics"_a = none, "margin"_a = FramingOptions().margin,
          "A view in which the subject fills a picture of this size.")
      .def_static(
          "from_camera", [](const Placement& camera) { return viewFrom(pathOf(camera)); },
          "camera"_a)
      .def(
          "intrinsics_at", [](const View& view, Size size) { return view.lens.intrinsicsAt(size); },
          "size"_a)
      .def(
          "ray_through",
          [](const View& view, const Vec2& pixel, Size size) {
            const Ray ray = view.rayThrough(pixel, size);
            return std::pair(ray.origin, ray.direction);
          },
          "pixel"_a, "size"_a, "Its origin and unit direction.")
      .def("pixel_of", &View::pixelOf, "point"_a, "size"_a,
           "None for a point that the lens cannot see.")
      .def(
          "__eq__", [](const View& view, const View& other) { return view == other; },
          py::is_operator())
      .def(py::pickle(&stateOf, &viewOfState))
      .def("__reduce__", [](const View& view) {
        return py::make_tuple(py::module_::import("copyreg").attr("__newobj__"),
                              py::make_tuple(py::type::of<View>()), stateOf(view));
      });
}

void bindCameras() {
  classOf<Camera>().def("set_clip_range", &Camera::setClipRange, "near"_a, "far"_a);
  classOf<PerspectiveCamera>().def(
      namedInit(+[](OptionalNumber fieldOfView, const std::optional<Intrinsics>& intrinsics) {
        auto camera = make<PerspectiveCamera>();
        camera->setLens(lensOf(fieldOfView, intrinsics, {}));
        return camera;
      }),
      py::kw_only(), "field_of_view"_a = py::none(), "intrinsics"_a = py::none(), "name"_a = "");
  classOf<OrthographicCamera>().def(namedInit(+[](double height) {
                                      auto camera = make<OrthographicCamera>();
                                      camera->setHeight(height);
                                      return camera;
                                    }),
                                    py::kw_only(), "height"_a = 2.0, "name"_a = "");
}

}  // namespace

void bindViews(py::module_& module) {
  bindIntrinsics(module);
  bindView(module);
  bindCameras();
  module.def("look_at", lookAt, "eye"_a, "target"_a, "up"_a = Vec3(0, 1, 0),
             "The pose at `eye` whose -Z points at `target`.");
}

}  // namespace coppice::python
