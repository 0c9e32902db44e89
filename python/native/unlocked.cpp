#include "unlocked.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <memory>
#include <mutex>
#include <set>
#include <thread>

#include <pthread.h>

namespace coppice::python {
namespace {

/// What runs without the interpreter's lock. Null stands for work that cannot be cancelled.
class ActiveWork {
 public:
  void begin(Progress* work) {
    const std::scoped_lock lock(mutex_);
    work_.insert(work);
  }

  void end(Progress* work) {
    const std::scoped_lock lock(mutex_);
    work_.erase(work_.find(work));
    ended_.notify_all();
  }

  void stop() {
    std::unique_lock lock(mutex_);
    for (Progress* work : work_) {
      if (work) work->cancel();
    }
    ended_.wait(lock, [&] { return work_.empty(); });
  }

 private:
  std::mutex mutex_;
  std::condition_variable ended_;
  std::multiset<Progress*> work_;
};

ActiveWork activeWork;

// Raised only under the interpreter's lock.
std::atomic<int> activeRenders{0};

}  // namespace

Unlocked::Unlocked() {
  activeWork.begin(nullptr);
  thread_ = PyEval_SaveThread();
}

Unlocked::~Unlocked() {
  activeWork.end(nullptr);
  try {
    PyEval_RestoreThread(thread_);
  } catch (...) {
    // Python is exiting, and ends this thread by an unwinding that a destructor cannot pass on.
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

UnlockedRender::UnlockedRender() {
  ++activeRenders;
  unlocked_.emplace();
}

UnlockedRender::~UnlockedRender() { --activeRenders; }

void interruptibly(const std::function<void(Progress&)>& work) {
  Progress progress;
  std::packaged_task<void()> task([&] { work(progress); });
  std::future<void> done = task.get_future();
  // Python runs signal handlers only on a thread that asks it to, so the work goes to another.
  std::jthread worker;
  activeWork.begin(&progress);
  try {
    worker = std::jthread([&] {
      task();
      activeWork.end(&progress);
    });
  } catch (...) {
    activeWork.end(&progress);
    throw;
  }

  const auto isDone = [&] {
    const Unlocked unlocked;
    return done.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  while (!isDone()) {
    if (PyErr_CheckSignals() == 0) continue;
    progress.cancel();
    throw pybind11::error_already_set();
  }
  done.get();
}

void stopWorkAtExit() {
  Py_AtExit([] { activeWork.stop(); });
}

void finishRendersAtFork() {
  const auto prepare = [] {
    // Without the lock, it is not Python that forks: it may be a driver, within a render.
    if (PyGILState_Check() == 0) return;
    while (activeRenders > 0) std::this_thread::sleep_for(std::chrono::microseconds(200));
  };
  // The child has none of the threads whose work is listed, or that hold the list's mutex.
  pthread_atfork(prepare, nullptr, [] { std::construct_at(&activeWork); });
}

}  // namespace coppice::python
