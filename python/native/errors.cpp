#include <chrono>
#include <future>

#include "bindings.h"

namespace coppice::python {
namespace {

py::object errorClass(const char* name) {
  return py::module_::import("coppice._errors").attr(name);
}

void raise(const char* className, const Error& error, const std::string* node = nullptr) {
  const py::object type = errorClass(className);
  const py::object raised = type(textOf(error.what()));
  raised.attr("file") = textOf(error.location().file);
  raised.attr("place") = textOf(error.location().place);
  raised.attr("cause") = textOf(error.cause());
  if (node) raised.attr("node") = textOf(*node);
  PyErr_SetObject(type.ptr(), raised.ptr());
}

void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const proc::NodeError& error) {
    raise("NodeError", error, &error.node());
  } catch (const UsageError& error) {
    raise("UsageError", error);
  } catch (const Error& error) {
    raise("Error", error);
  }
}

}  // namespace

py::str textOf(const std::string& text) {
  return py::reinterpret_steal<py::str>(
      PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

void issue(const std::vector<Warning>& warnings) {
  for (const Warning& warning : warnings) {
    py::module_::import("warnings").attr("warn")(warning, errorClass("CoppiceWarning"));
  }
}

void interruptibly(const std::function<void(Progress&)>& work) {
  Progress progress;
  const py::gil_scoped_release released;
  // Python runs signal handlers only on a thread that asks it to, so the work goes to another.
  std::future<void> done = std::async(std::launch::async, [&] { work(progress); });
  while (done.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    const py::gil_scoped_acquire acquired;
    if (PyErr_CheckSignals() == 0) continue;
    progress.cancel();
    throw py::error_already_set();  // The future's destructor waits for the work to stop.
  }
  done.get();
}

void bindErrors(py::module_& /*module*/) { py::register_local_exception_translator(translate); }

}  // namespace coppice::python
