// usage: make_manual_files FOLDER

#include "coppice/core/file.h"
#include "coppice/io/save.h"
#include "coppice/scene/animator.h"
#include "coppice/scene/vertex_sets.h"

#include "ship.h"

int main(int /*argc*/, char** argv) {
  using namespace coppice;
  const std::filesystem::path folder = argv[1];
  std::filesystem::create_directories(folder / "assets");

  // In a second, it walks 1 m along x or runs 4 m.
  const auto fox = make<Group>();
  const auto body = fox->add<Transform>();
  body->setName("body");
  body->add<Shape>(capsuleMesh({.segments = 8, .rings = 2}));
  fox->attach<Animator>(
      std::vector<Clip>{{"Walk", {translationTrack(body, {0, 1}, {{0, 0, 0}, {1, 0, 0}})}},
                        {"Run", {translationTrack(body, {0, 1}, {{0, 0, 0}, {4, 0, 0}})}}});
  save(fox, folder / "fox.glb");

  for (const char* name : {"chair.glb", "hangar.glb", "harbour.glb"}) {
    save(make<Shape>(boxMesh()), folder / name);
  }
  const auto scan = make<PointSet>(Array<Vec3f>{{0, 0, 0}, {1, 0, 0}, {0, 1, 1}});
  scan->setProperty({"intensity", Array<float>{10, 90, 40}});
  writeFile(folder / "post.urdf.xacro", R"xml(<robot name="post"><link name="post"><visual>
    <geometry><cylinder radius="0.1" length="$(arg height)"/></geometry></visual></link></robot>)xml");
  save(scan, folder / "scan.pcd");
  save(make<Shape>(sphereMesh()), folder / "statue.glb");
  save(ship::build(), folder / "assets/ship.glb");
  save(ship::build(), folder / "ship.glb");
}
