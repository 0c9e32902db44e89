#include <span>
#include <stdexcept>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include "files/loading.h"

namespace {

double facesBelow(const aiScene& scene, const aiNode& node) {
  double faces = 0;
  for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
    faces += scene.mMeshes[mesh]->mNumFaces;
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
    faces += facesBelow(scene, *child);
  }
  return faces;
}

/// With no steps after reading, not even joining equal vertices: assimp at its fastest.
std::function<double()> loadWithAssimp(const std::filesystem::path& file) {
  auto& importer = bench::makeLasting<Assimp::Importer>();
  const aiScene* scene = importer.ReadFile(file.string(), 0);
  if (scene == nullptr) throw std::runtime_error(importer.GetErrorString());
  return [scene] { return facesBelow(*scene, *scene->mRootNode); };
}

}  // namespace

int main(int argc, char** argv) {
  return bench::runProgram(argc, argv, bench::loadingWorkloads(loadWithAssimp));
}
