#include "io/format_table.h"

#include <fmt/ranges.h>

#include "coppice/io/format.h"

#include "io/collada/collada.h"
#include "io/fbx/fbx.h"
#include "io/gltf/gltf.h"
#include "io/mjcf/mjcf.h"
#include "io/obj/obj.h"
#include "io/pcd/pcd.h"
#include "io/ply/ply.h"
#include "io/sdf/sdf.h"
#include "io/stl/stl.h"
#include "io/urdf/urdf.h"

namespace coppice {

const std::vector<detail::Format>& detail::builtInFormats() {
  // Never destroyed, so that a program may save while it exits.
  static const auto* const formats = new std::vector<Format>{
      {.name = "glTF",
       .extensions = {".gltf", ".glb"},
       .recognizes = gltf::recognizes,
       .read = gltf::read,
       .writers = {{".glb", gltf::writeBinary, "", PageSaving::Referenced},
                   {".gltf", gltf::writeText, ".bin", PageSaving::Referenced}}},
      {.name = "OBJ",
       .extensions = {".obj"},
       .recognizes = obj::recognizes,
       .read = obj::read,
       .writers = {{".obj", obj::write, ".mtl"}}},
      {.name = "STL",
       .extensions = {".stl"},
       .recognizes = stl::recognizes,
       .read = stl::read,
       .hasUpAxis = false,
       .writers = {{".stl", stl::write}}},
      {.name = "PLY",
       .extensions = {".ply"},
       .recognizes = ply::recognizes,
       .read = ply::read,
       .streams = true,
       .hasUpAxis = false,
       .writers = {{".ply", ply::write}}},
      {.name = "PCD",
       .extensions = {".pcd"},
       .recognizes = pcd::recognizes,
       .read = pcd::read,
       .streams = true,
       .hasUpAxis = false,
       .writers = {{".pcd", pcd::write}}},
      {"COLLADA", {".dae"}, collada::recognizes, collada::read},
      {.name = "FBX",
       .extensions = {".fbx"},
       .recognizes = fbx::recognizes,
       .read = fbx::read,
       .streams = true},
      {"URDF", {".urdf", ".xacro"}, urdf::recognizes, urdf::read},
      {"MJCF", {".mjcf"}, mjcf::recognizes, mjcf::read},
      {"SDF", {".sdf", ".world"}, sdf::recognizes, sdf::read},
  };
  return *formats;
}

std::string listFormats(FormatList list, const std::string& quotes) {
  std::vector<std::string> words;
  const auto add = [&](FormatList among, bool belongs, const std::string& word) {
    if (among == list && belongs) words.push_back(quotes + word + quotes);
  };
  for (const detail::Format& format : detail::builtInFormats()) {
    add(FormatList::ReadNames, true, format.name);
    add(FormatList::SavedNames, !format.writers.empty(), format.name);
    for (const detail::Writer& writer : format.writers) {
      add(FormatList::SavedExtensions, true, writer.extension);
      add(FormatList::InMemoryExtensions, writer.sidecarExtension.empty(), writer.extension);
    }
  }
  return fmt::format("{} or {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back());
}

}  // namespace coppice
