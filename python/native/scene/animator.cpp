#include "bindings.h"

namespace coppice::python {

void bindAnimator(py::module_& module) {
  SharedClass<Animator>(module, "Animator", "Poses a model by its clips, at once.")
      .def_property_readonly(
          "clips",
          [](const Animator& animator) {
            py::list clips;
            for (const Clip& clip : animator.clips())
              clips.append(py::make_tuple(textOf(clip.name), clip.duration()));
            return clips;
          },
          "The name and the duration of each.")
      .def(
          "play",
          [](Animator& animator, const std::variant<std::size_t, std::string>& clip, bool loop,
             double fade) {
            std::visit([&](const auto& given) { animator.play(given, {loop, fade}); }, clip);
          },
          "clip"_a, py::kw_only(), "loop"_a = true, "fade"_a = 0.0)
      .def("stop", &Animator::stop, "fade"_a = 0.0, "Returns to the rest pose.")
      .def("seek", &Animator::seek, "time"_a)
      .def("advance", &Animator::advance, "seconds"_a)
      .def_property_readonly("time", &Animator::time);
}

}  // namespace coppice::python
