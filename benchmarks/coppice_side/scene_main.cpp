#include "coppice_side/engine.h"
#include "scene/workloads.h"

int main(int argc, char** argv) {
  return bench::runProgram(argc, argv, bench::SceneWorkloads<bench::CoppiceEngine>::all());
}
