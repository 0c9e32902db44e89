#include "turns.h"

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <utility>
#include <vector>

#include "unlocked.h"

namespace coppice::python {
namespace {

namespace py = pybind11;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds longestLease{250};
constexpr std::chrono::milliseconds longestPause{1};  // Between two calls of one lease.
constexpr std::chrono::milliseconds signalInterval{50};

/// First come, first served would give an editor one call for each frame of a renderer. So a thread
/// that has waited for long work goes first for as long again, while it keeps calling.
struct Lease {
  std::thread::id thread{};
  Clock::time_point end{};
  Clock::time_point lastCall{};
};

/// A node of a union-find forest, whose root stands for the cluster.
struct Cluster {
  std::shared_ptr<Cluster> parent{};
  int rank = 0;
  Lease lease{};
};
using ClusterRef = std::shared_ptr<Cluster>;

/// Moves `cluster` up to its root.
Cluster& resolve(ClusterRef& cluster) {
  while (cluster->parent) cluster = ClusterRef(cluster->parent);
  return *cluster;
}

/// Returns whether they were apart.
bool merge(ClusterRef& first, ClusterRef& second) {
  if (&resolve(first) == &resolve(second)) return false;
  const auto [lower, higher] =
      first->rank < second->rank ? std::pair(first, second) : std::pair(second, first);
  if (lower->rank == higher->rank) ++higher->rank;
  if (lower->lease.end > higher->lease.end) higher->lease = lower->lease;
  lower->parent = higher;
  return true;
}

/// A thread's hold on a turn, or its wait for one.
struct Claim {
  std::thread::id thread{};
  ClusterRef cluster{};
  bool granted = false;
  Clock::duration credit{};             ///< The longest work that it has waited for.
  std::vector<py::object> postponed{};  ///< Objects that died during the turn.
};

/// Wakes the threads that wait, to look at the claims again.
class WakeSignal {
 public:
  void fire() {
    const std::scoped_lock lock(mutex_);
    ++count_;
    fired_.notify_all();
  }

  void wait(Clock::duration longest) {
    const std::uint64_t seen = count_;  // It changes only under the GIL.
    const WithoutGil released;
    std::unique_lock lock(mutex_);
    fired_.wait_for(lock, longest, [&] { return count_ != seen; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable fired_;
  std::uint64_t count_ = 0;
};

struct Turns {
  std::unordered_map<PyObject*, ClusterRef> clusters;
  std::vector<Claim> claims;  ///< In order of arrival, and one for a thread at most.
  WakeSignal changed;
};

Turns& turns = *new Turns;  // Daemon threads outlive statics.

struct ThreadState {
  bool inCall = false;
  /// The claim is an outer call's, which has called back into Python. This one may not give it up.
  bool borrowed = false;
  const std::future<void>* work = nullptr;
};
thread_local ThreadState threadState;

/// Valid until the GIL is released.
Claim* ownClaim() {
  const auto found = std::ranges::find(turns.claims, std::this_thread::get_id(), &Claim::thread);
  return found == turns.claims.end() ? nullptr : &*found;
}

/// The claim under which the cluster may be changing while this thread runs, if any.
Claim* busyClaimOn(ClusterRef& cluster) {
  for (Claim& claim : turns.claims) {
    if (!claim.granted || &resolve(claim.cluster) != &resolve(cluster)) continue;
    if (claim.thread != std::this_thread::get_id() || threadState.work) return &claim;
  }
  return nullptr;
}

/// Zero if the turn is this claim's, and otherwise how long to wait before asking again.
Clock::duration delayOf(Claim& own) {
  Cluster& cluster = resolve(own.cluster);
  Lease& lease = cluster.lease;
  if (lease.thread != std::thread::id() && Clock::now() > lease.end) lease = {};
  const bool leased = lease.thread != std::thread::id();
  bool queued = false;
  for (Claim& other : turns.claims) {
    if (&other == &own || &resolve(other.cluster) != &cluster) continue;
    if (other.granted) return leased ? longestPause : signalInterval;
    queued |= &other < &own;
  }
  if (lease.thread == own.thread) return {};
  if (leased && Clock::now() < lease.lastCall + longestPause) return longestPause;
  if (queued) return leased ? longestPause : signalInterval;
  if (leased) lease = {};
  return {};
}

void grant(Claim& own) {
  own.granted = true;
  if (own.credit == Clock::duration()) return;
  const Clock::duration length = std::min<Clock::duration>(own.credit, longestLease);
  own.credit = {};
  resolve(own.cluster).lease = {own.thread, Clock::now() + length};
  turns.changed.fire();
}

/// Returns false if a signal handler has raised an error.
bool waitForTurn(bool interruptible) {
  while (true) {
    Claim& own = *ownClaim();
    const Clock::duration delay = own.granted ? Clock::duration() : delayOf(own);
    if (delay == Clock::duration()) {
      grant(own);
      return true;
    }
    if (Py_IsInitialized() == 0) {
      // Python is exiting, and the other threads will never run again.
      stopAllWork();
      forgetOtherThreadsTurns();
      continue;
    }
    turns.changed.wait(delay);
    if (interruptible && PyErr_CheckSignals() != 0) return false;
  }
}

/// Adds a cluster to the thread's claim, which may then have to wait again. If `cluster` is null,
/// it becomes the claim's.
void extendClaim(ClusterRef& cluster) {
  Claim* own = ownClaim();
  if (!own) {
    if (!cluster) cluster = std::make_shared<Cluster>();
    turns.claims.push_back({std::this_thread::get_id(), cluster});
  } else if (!cluster) {
    cluster = own->cluster;
  } else if (merge(own->cluster, cluster) && own->granted && busyClaimOn(cluster)) {
    own->granted = false;
  }
}

/// Returns the cluster that the thread had claimed, if any.
ClusterRef dropClaim() {
  Claim* own = ownClaim();
  if (!own) return nullptr;
  Claim dropped = std::move(*own);
  turns.claims.erase(turns.claims.begin() + (own - turns.claims.data()));
  Lease& lease = resolve(dropped.cluster).lease;
  if (lease.thread == dropped.thread) {
    lease.lastCall = Clock::now();  // Those that wait are looking often.
  } else if (!turns.claims.empty()) {
    turns.changed.fire();
  }
  return std::move(dropped.cluster);
}

}  // namespace

PyObject* callInTurn(std::span<PyObject* const> objects, PyObject* (*body)(void*), void* context) {
  ThreadState& state = threadState;
  const ThreadState outer = state;
  const bool borrowed = ownClaim() != nullptr;
  if (borrowed && outer.work) {
    const WithoutGil released;
    outer.work->wait();
  }
  // Nothing here is undone by a destructor, which a daemon thread's end would run without the GIL.
  state = {.inCall = true, .borrowed = borrowed};
  for (PyObject* object : objects) extendClaim(turns.clusters[object]);
  PyObject* result = objects.empty() || waitForTurn(!borrowed) ? body(context) : nullptr;
  state = outer;
  if (!borrowed) dropClaim();
  return result;
}

void takeTurnAt(py::handle object) {
  if (!threadState.inCall) return;
  extendClaim(turns.clusters[object.ptr()]);
  if (!waitForTurn(!threadState.borrowed)) throw py::error_already_set();
}

void outOfTurn(const std::function<void()>& action) {
  const ThreadState outer = std::exchange(threadState, {});
  ClusterRef cluster = dropClaim();
  std::exception_ptr failure;
  try {
    action();
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  threadState = outer;
  if (cluster) {
    extendClaim(cluster);
    waitForTurn(false);  // Even to unwind, the call needs its turn.
  }
  if (failure) std::rethrow_exception(failure);
}

void noteBirth(PyObject* object) {
  if (!threadState.inCall) return;  // It is empty until `__init__`, whose argument it is.
  const bool first = ownClaim() == nullptr;
  extendClaim(turns.clusters[object] = nullptr);
  if (first) ownClaim()->granted = true;
}

bool noteDeath(PyObject* object) {
  const auto found = turns.clusters.find(object);
  if (found == turns.clusters.end()) return true;
  if (Claim* busy = busyClaimOn(found->second)) {
    // Waiting here could deadlock: the collector runs wherever Python allocates, under any lock.
    busy->postponed.push_back(py::reinterpret_borrow<py::object>(object));
    return false;
  }
  turns.clusters.erase(found);
  return true;
}

bool isAtRest(PyObject* object) {
  const auto found = turns.clusters.find(object);
  return found == turns.clusters.end() || busyClaimOn(found->second) == nullptr;
}

void forgetOtherThreadsTurns() {
  if (Py_IsInitialized() != 0) std::construct_at(&turns.changed);  // Its waiters are gone.
  std::vector<Claim> forgotten;  // What they have postponed dies once the list is in order.
  for (Claim& claim : std::exchange(turns.claims, {})) {
    resolve(claim.cluster).lease = {};
    (claim.thread == std::this_thread::get_id() ? turns.claims : forgotten)
        .push_back(std::move(claim));
  }
}

LongTurn::LongTurn(const std::future<void>* done) : outerWork_(threadState.work) {
  if (done) threadState.work = done;
}

LongTurn::~LongTurn() {
  threadState.work = outerWork_;
  Claim* own = ownClaim();
  if (!own) return;
  for (Claim& other : turns.claims) {
    if (&other == own || &resolve(other.cluster) != &resolve(own->cluster)) continue;
    other.credit = std::max(other.credit, Clock::now() - start_);
  }
}

}  // namespace coppice::python
