#include "common/measure.h"

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include <unistd.h>

namespace bench {
namespace {

constexpr int defaultRepeats = 40;

void print(const Figures& figures) {
  std::cout.precision(10);
  const char* separator = "{";
  for (const auto& [name, figure] : figures) {
    std::cout << separator << '"' << name << "\": " << figure;
    separator = ", ";
  }
  std::cout << "}\n";
}

}  // namespace

int runProgram(int argc, char** argv, const Workloads& workloads) {
  const int repeats = argc == 3 ? std::atoi(argv[2]) : defaultRepeats;
  if (argc < 2 || argc > 3 || !workloads.contains(argv[1]) || repeats < 5) {
    std::cerr << "usage: " << argv[0] << " WORKLOAD [REPEATS, at least 5]\nThe workloads:";
    for (const auto& [name, workload] : workloads) std::cerr << ' ' << name;
    std::cerr << '\n';
    return 2;
  }
  try {
    print(workloads.at(argv[1])(repeats));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << argv[1] << ": " << error.what() << '\n';
    return 1;
  }
}

double residentBytes() {
  double mappedPages = 0;
  double residentPages = 0;
  if (!(std::ifstream("/proc/self/statm") >> mappedPages >> residentPages)) {
    throw std::runtime_error("cannot read /proc/self/statm");
  }
  return residentPages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace bench
