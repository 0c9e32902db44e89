// What is made from pictures: flow, a stereo pair's disparity, and noisy depth.

#include "coppice/render/depth_noise.h"
#include "coppice/render/flow.h"

#include "render/picture_arrays.h"

namespace coppice::python {
namespace {

NumpyArray flagsOf(const Array<std::uint8_t>& flags, Size size) {
  return {
      dtypeOf<bool>(), {size.height, size.width}, ArrayMemory{flags.data(), flags.size(), flags}};
}

Flow flowBetween(const OnePicture& first, const OnePicture& second) {
  const Picture from{.motion = first.motion};
  const Picture to{.motion = second.motion};
  const WorkWithoutGil released;
  return opticalFlow(from, to);
}

OnePicture withDepthNoise(const OnePicture& picture, std::uint64_t seed, double sigma,
                          double sigmaGrowth, double lateralSigma, double dropout,
                          double maxIncidence, double minDepth, double maxDepth, double step) {
  const Picture exact{.depth = picture.depth.is_none() ? ImageData() : imageOf(picture.depth),
                      .view = picture.view};
  ImageData depth;
  {
    const WorkWithoutGil released;
    depth = noisyDepth(exact, {seed, sigma, sigmaGrowth, lateralSigma, dropout, maxIncidence,
                               minDepth, maxDepth, step});
  }
  OnePicture noisy = picture;
  noisy.depth = pixelsOf(depth);
  noisy.points = {};
  return noisy;
}

}  // namespace

StereoPictures stereoPicturesOf(StereoPair pair) {
  const Size size = pair.left.size;
  return {py::cast(pictureOf(std::move(pair.left))), py::cast(pictureOf(std::move(pair.right))),
          pixelsOf(pair.disparity), flagsOf(pair.occluded, size)};
}

void bindDerivedPictures(py::module_& module) {
  py::class_<Flow>(module, "Flow", "Where each pixel of one picture has gone in another.")
      .def_property_readonly(
          "vectors",
          [](const Flow& flow) {
            return asDataImage(viewOf(flow.vectors, {flow.size.height, flow.size.width, 2}));
          },
          "float32 (height, width, 2): what to add to a pixel's x and y.")
      .def_property_readonly(
          "occluded", [](const Flow& flow) { return flagsOf(flow.occluded, flow.size); },
          "True where the second picture does not show the point.");
  module.def("optical_flow", flowBetween, "first"_a, "second"_a,
             "The flow between two pictures of one scene, rendered with motion=True.");

  py::class_<StereoPictures>(module, "StereoPair", "The pictures of a rectified pair of cameras.")
      .def_readonly("left", &StereoPictures::left)
      .def_readonly("right", &StereoPictures::right)
      .def_readonly("disparity", &StereoPictures::disparity,
                    "float32 (height, width), for the left picture: fx * baseline / depth, or 0.")
      .def_readonly("occluded", &StereoPictures::occluded,
                    "True where the right picture does not show the left one's point.");

  const DepthNoise usual;
  py::reinterpret_borrow<py::class_<OnePicture>>(py::type::of<OnePicture>())
      .def("with_depth_noise", withDepthNoise, "seed"_a, py::kw_only(), "sigma"_a = usual.sigma,
           "sigma_growth"_a = usual.sigmaGrowth, "lateral_sigma"_a = usual.lateralSigma,
           "dropout"_a = usual.dropout, "max_incidence"_a = usual.maxIncidence,
           "min_depth"_a = usual.minDepth, "max_depth"_a = usual.maxDepth, "step"_a = usual.step,
           "The same picture, with its depth as a depth camera would measure it.");
}

}  // namespace coppice::python
