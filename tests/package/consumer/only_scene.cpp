// Prints how far a ray from 5 m up travels to a box of 1 m.

#include <iostream>

#include <coppice/geometry/primitives.h>
#include <coppice/scene/pick.h>
#include <coppice/scene/scene.h>
#include <coppice/scene/shape.h>

int main() {
  coppice::Scene scene;
  scene.root().add<coppice::Shape>(coppice::boxMesh());
  std::cout << coppice::pick(scene, {{0, 5, 0}, {0, -1, 0}}).value().distance << '\n';
}
