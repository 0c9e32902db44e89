#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>

namespace bench {

/// What one side found in one round. `value` is what the ratio is made of. `count`, and any figure
/// whose name ends in `_check`, must come out the same on the other side.
using Figures = std::map<std::string, double>;

/// The workloads that a program knows. Each is told how many frames, or passes, to time.
using Workloads = std::map<std::string, std::function<Figures(int repeats)>>;

/// The `main` of `PROGRAM WORKLOAD [REPEATS]`, which prints the figures as a JSON object.
int runProgram(int argc, char** argv, const Workloads& workloads);

/// Makes an object that is never destroyed: OpenSceneGraph needs minutes to take a city apart.
template <class T, class... Args>
T& makeLasting(Args&&... args) {
  return *new T(std::forward<Args>(args)...);
}

template <class Work>
double millisecondsOf(const Work& work) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  work();
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

double residentBytes();

}  // namespace bench
