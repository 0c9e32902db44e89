#pragma once

#include <functional>

#include <pybind11/pybind11.h>

#include "coppice/core/progress.h"

namespace coppice::python {

/// While one lives, other Python threads run. Unlike pybind11's own, it is safe on a daemon thread
/// that the interpreter's exit overtakes.
class Unlocked {
 public:
  Unlocked();
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked();

 private:
  PyThreadState* thread_;
};

/// Does `work` without the interpreter's lock. Ctrl-C cancels it.
void interruptibly(const std::function<void(Progress&)>& work);

/// Has the interpreter's exit cancel the work of daemon threads, and wait for it to stop, before
/// the libraries' statics are destroyed.
void stopWorkAtExit();

}  // namespace coppice::python
