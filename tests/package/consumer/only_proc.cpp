// usage: only_proc hypotenuse.xml

#include <iostream>

#include <coppice/proc/engine.h>

int main(int /*argc*/, char** argv) {
  const auto procedure = coppice::proc::Engine().load(argv[1]);
  std::cout << procedure.run({{"a", 5}, {"b", 12}}).get<float>("c") << '\n';
}
