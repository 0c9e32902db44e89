// A picture's labels. The objects share the renderer's own, and make masks only when asked.

#include "render/labels.h"

#include "render/picture_arrays.h"

namespace coppice::python {
namespace {

NumpyArray arrayOf(const Mask& mask) {
  return {
      dtypeOf<bool>(), {mask.size.height, mask.size.width}, writableMemory(mask.image(1).bytes())};
}

py::object tupleOf(const PixelBox& box) {
  if (box.empty()) return py::none();
  return py::make_tuple(box.x, box.y, box.width, box.height);
}

py::object cornersOf(const ObjectLabel& label) {
  if (label.bounds.empty()) return py::none();
  std::vector<Vec3> corners;
  corners.reserve(8);
  for (int corner = 0; corner < 8; ++corner) {
    corners.push_back(transformPoint(label.worldFromObject, label.bounds.corner(corner)));
  }
  return viewOf(Array(std::move(corners)));
}

void bindObjectLabel(py::module_& module) {
  py::class_<SharedObject> type(module, "ObjectLabel", "What one picture says of an object.");
  const auto add = [&](const char* name, auto get, const char* help = "") {
    type.def_property_readonly(
        name, [get](const SharedObject& self) { return std::invoke(get, *self.label); }, help);
  };
  using L = const ObjectLabel&;
  add("path", &ObjectLabel::path);
  add("node", [](L label) { return label.path.node(); });
  add("class_id", &ObjectLabel::classId);
  add("instance", &ObjectLabel::instance, "What it shows in `Labels.instances`.");
  add("visible_mask", [](L label) { return arrayOf(label.visible); }, "True where it is seen.");
  add(
      "amodal_mask", [](L label) { return arrayOf(label.amodal); },
      "True where it would be seen if it were alone.");
  add("visible_area", [](L label) { return label.visible.area(); }, "In pixels.");
  add("amodal_area", [](L label) { return label.amodal.area(); }, "In pixels.");
  add("visible_fraction", &ObjectLabel::visibleFraction, "The visible area over the amodal one.");
  add("truncation", &ObjectLabel::truncation, "The share of its silhouette outside the picture.");
  add(
      "visible_box", [](L label) { return tupleOf(label.visible.box()); },
      "(x, y, width, height) in whole pixels, or None if it is wholly hidden.");
  add(
      "amodal_box", [](L label) { return tupleOf(label.amodal.box()); },
      "(x, y, width, height) in whole pixels.");
  add("pose", &ObjectLabel::cameraFromObject, "From the object's space to OpenCV's camera space.");
  add("world_pose", &ObjectLabel::worldFromObject, "From the object's space to the world.");
  add("bounds", &ObjectLabel::bounds, "Its 3D box, in the object's space.");
  add("corners", cornersOf, "(8, 3): the corners of that box, in the world.");
  type.def("__repr__", [](const SharedObject& self) {
    L label = *self.label;
    return py::str("<ObjectLabel {} of class {}, {:.0%} visible>")
        .format(label.instance, label.classId, label.visibleFraction());
  });
}

py::object objectsOf(SharedLabels& self) {
  if (!self.objects) {
    const py::tuple objects(self.labels->objects.size());
    for (std::size_t index = 0; index < objects.size(); ++index) {
      objects[index] = SharedObject{self.labels, &self.labels->objects[index]};
    }
    self.objects = objects;
  }
  return self.objects;
}

}  // namespace

py::object labelsOf(const std::shared_ptr<const Labels>& labels, Size size) {
  return py::cast(SharedLabels{labels, size});
}

void bindLabels(py::module_& module) {
  bindObjectLabel(module);
  py::class_<SharedLabels> type(module, "Labels", "A picture's ground truth.");
  const auto add = [&](const char* name, Array<std::uint32_t> Labels::* member, const char* help) {
    type.def_property_readonly(
        name,
        [member](const SharedLabels& self) {
          return viewOf(*self.labels.*member, {self.size.height, self.size.width});
        },
        help);
  };
  add("classes", &Labels::classes, "uint32 (height, width): a class id, or 0.");
  add("instances", &Labels::instances, "uint32 (height, width): n for `objects[n - 1]`, or 0.");
  add("links", &Labels::links, "uint32 (height, width): n for `link_paths[n - 1]`, or 0.");
  type.def_property_readonly("objects", objectsOf,
                             "Those in view, even if hidden, in the graph's order.")
      .def_property_readonly(
          "link_paths", [](const SharedLabels& self) { return self.labels->linkPaths; },
          "The robot links that show, in the graph's order.");
}

}  // namespace coppice::python
