#pragma once

#include <atomic>

#include "coppice/core/error.h"

namespace coppice {

/// Lets any thread watch, and stop, a load or a run that another thread is doing.
class Progress {
 public:
  /// From 0 to 1.
  double fraction() const { return fraction_.load(std::memory_order_relaxed); }
  void setFraction(double fraction) { fraction_.store(fraction, std::memory_order_relaxed); }

  /// The work soon throws `Cancelled`. This cannot be taken back.
  void cancel() { cancelled_.store(true, std::memory_order_relaxed); }
  bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }

 private:
  std::atomic<double> fraction_{0};
  std::atomic<bool> cancelled_{false};
};

class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

/// Throws `Cancelled` if the load or run that this thread works for has been cancelled. A node or a
/// reader calls it in its long loops. `parallelFor` calls it before each run of indices.
void checkCancelled();

}  // namespace coppice
