#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <span>

#include <pybind11/pybind11.h>

/// How Python threads take turns at the scene graph.
///
/// Each Python object that can reach a node or a part is in a *cluster*. A call merges the clusters
/// of all that it is given, and what it returns joins them, so objects that are linked in C++ are
/// always in one. Clusters never split. One thread at a time has a cluster's turn, for a call.
///
/// The GIL guards all of this, and a thread waits for a turn only without the GIL and without any
/// other turn. `entry_points.h` applies it to every binding.
namespace coppice::python {

/// Runs a call from Python, in turn at the clusters of `objects`. Like `body`, it returns null for
/// a Python error, which Ctrl-C raises while it waits.
PyObject* callInTurn(std::span<PyObject* const> objects, PyObject* (*body)(void*), void* context);

/// Within a call, extends its turn to an object that was not among its arguments, but inside one.
void takeTurnAt(pybind11::handle object);

/// Lets other threads have their turns during `action`, which must touch no node or part.
void outOfTurn(const std::function<void()>& action);

/// Puts a new object in the cluster of the call that makes it.
void noteBirth(PyObject* object);

/// Whether the object may be destroyed now. If not, this revives it until its turn comes.
bool noteDeath(PyObject* object);

/// Whether what the object reaches may be read now, for as long as the GIL is held.
bool isAtRest(PyObject* object);

/// For a forked child.
void forgetOtherThreadsTurns();

/// Marks work that takes a while. The threads that wait for it get as long in return.
class LongTurn {
 public:
  /// `done` is for work on another thread, which this thread's signal handlers must wait for.
  explicit LongTurn(const std::future<void>* done = nullptr);
  LongTurn(const LongTurn&) = delete;
  LongTurn& operator=(const LongTurn&) = delete;
  ~LongTurn();

 private:
  const std::future<void>* outerWork_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace coppice::python
