#include "coppice/core/parallel.h"
#include "coppice/io/load.h"
#include "coppice/scene/shape.h"

#include "files/loading.h"

namespace {

double trianglesBelow(const coppice::Node& node) {
  if (const auto* shape = dynamic_cast<const coppice::Shape*>(&node)) {
    return static_cast<double>(shape->mesh()->data().triangles.size());
  }
  double triangles = 0;
  if (const auto* group = dynamic_cast<const coppice::Group*>(&node)) {
    for (const auto& child : *group) triangles += trianglesBelow(*child);
  }
  return triangles;
}

std::function<double()> loadWithCoppice(const std::filesystem::path& file) {
  return [root = coppice::load(file).root] { return trianglesBelow(*root); };
}

}  // namespace

int main(int argc, char** argv) {
  coppice::setThreadCount(2);
  return bench::runProgram(argc, argv, bench::loadingWorkloads(loadWithCoppice));
}
