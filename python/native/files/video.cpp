#include "render/picture_arrays.h"

namespace coppice::python {
namespace {

ImageData frameOf(const py::object& frame) {
  if (!py::isinstance<OnePicture>(frame)) return imageOf(frame);
  const py::object& color = frame.cast<const OnePicture&>().color;
  if (color.is_none()) throw UsageError("the picture has no color: render with color=True");
  return imageOf(color);
}

}  // namespace

void bindVideo(py::module_& module) {
  py::class_<Video>(module, "Video", "A video file, which the ffmpeg program encodes.")
      .def(py::init([](const FilePath& file, double fps) { return Video(file, {fps}); }), "file"_a,
           "fps"_a = VideoOptions().fps, "The extension is .mp4, .mov, .webm, .mkv or .gif.")
      .def(
          "add",
          [](Video& video, const py::object& frame) {
            const ImageData image = frameOf(frame);
            const WorkWithoutGil released;
            video.add(image);
          },
          "frame"_a, "Adds a picture or an image array, of the same size as the first.")
      .def("close", &Video::close, py::call_guard<WorkWithoutGil>(),
           "Waits for the encoder, and writes the file.")
      .def("discard", &Video::discard, "Ends the video, and writes nothing.")
      .def_property_readonly("frame_count", &Video::frameCount)
      .def("__enter__", [](const py::object& self) { return self; })
      .def("__exit__", [](Video& video, const py::object& type, const py::args& /*details*/) {
        if (!type.is_none()) video.discard();
        const WorkWithoutGil released;
        video.close();
      });
}

}  // namespace coppice::python
