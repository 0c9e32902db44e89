#pragma once

#include <map>

#include "coppice/render/stereo.h"

#include "bindings.h"

namespace coppice::python {

using PathsById = std::map<std::uint32_t, Path>;

/// What one picture and a stack of them share. An output that was left out is None.
struct PictureArrays {
  Size size{};
  py::object color = py::none();
  py::object depth = py::none();
  py::object normals = py::none();
  py::object ids = py::none();
  PathsById paths{};
  float exposure = 1;
  std::vector<Warning> warnings{};
};

/// Python's `Picture`. Its arrays may be those of a stack.
struct OnePicture : PictureArrays {
  View view{};
  std::shared_ptr<const Labels> labels{};
  std::shared_ptr<const detail::render::Motion> motion{};
  py::object boundLabels{};  ///< Made when first asked for, as are `points`.
  py::object points{};
};

/// Python's `Pictures`.
struct PictureStack : PictureArrays {
  std::vector<View> views{};
  std::vector<std::shared_ptr<const Labels>> labels{};  ///< One for each view, or none.
  std::vector<std::shared_ptr<const detail::render::Motion>> motion{};
  py::object boundLabels{};
};

/// Python's `StereoPair`.
struct StereoPictures {
  py::object left;
  py::object right;
  py::object disparity;
  py::object occluded;
};

template <class Sample>
ArrayMemory writableMemory(Array<Sample> samples) {
  return {samples.data(), samples.size() * sizeof(Sample), std::move(samples), true};
}

OnePicture pictureOf(Picture picture);
StereoPictures stereoPicturesOf(StereoPair pair);
py::object labelsOf(const std::shared_ptr<const Labels>& labels, Size size);

/// Adds the renderer's arrays to `stack`, which has the caller's own.
void addOutputs(PictureStack& stack, Pictures pictures, const Outputs& outputs);

/// Checks the arrays of `out`, gives them to `stack`, and switches their outputs on.
PixelBuffers takeOutArrays(const py::dict& out, PictureStack& stack, Outputs& outputs);

py::bytes pngOf(const ImageData& image);

/// The ids of a picture, or of a stack.
std::span<const std::uint32_t> idsIn(const NumpyArray& ids);

/// True where the subject, or something below it, is seen, at any level that follows it. Throws if
/// fixed ids leave that open.
NumpyArray maskOf(const NumpyArray& ids, const PathsById& paths, const Placement& subject);

}  // namespace coppice::python
