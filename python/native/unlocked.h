#pragma once

#include <functional>
#include <optional>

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

/// The same for a render, which a fork by another thread waits for.
class UnlockedRender {
 public:
  UnlockedRender();
  UnlockedRender(const UnlockedRender&) = delete;
  UnlockedRender& operator=(const UnlockedRender&) = delete;
  ~UnlockedRender();

 private:
  std::optional<Unlocked> unlocked_;
};

/// Does `work` without the interpreter's lock. Ctrl-C cancels it.
void interruptibly(const std::function<void(Progress&)>& work);

/// Has the interpreter's exit cancel the work of daemon threads, and wait for it to stop, before
/// the libraries' statics are destroyed.
void stopWorkAtExit();

/// Has `os.fork` wait for other threads' renders, so that the child inherits no renderer that is
/// halfway through a frame, and none of a render's locks.
void finishRendersAtFork();

}  // namespace coppice::python
