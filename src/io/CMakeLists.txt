find_package(draco REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)

coppice_add_library(io USES scene codecs FOLDERS
  common loading text json xml mesh imported paging saving
  gltf/schema gltf/data gltf/read gltf/write gltf/extension gltf
  points obj stl ply pcd collada fbx/syntax fbx/objects fbx/animation fbx
  ros xacro/expression xacro robot urdf mjcf sdf
  .)
target_link_libraries(coppice_io PRIVATE
  draco::draco FastFloat::fast_float fmt::fmt meshoptimizer::meshoptimizer
  nlohmann_json::nlohmann_json simdjson::simdjson)

find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
target_link_libraries(coppice_io PRIVATE pugixml::pugixml yaml-cpp ZLIB::ZLIB)
