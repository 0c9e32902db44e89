#pragma once

#include <filesystem>
#include <memory>

#include "coppice/geometry/font.h"
#include "coppice/io/load.h"
#include "coppice/scene/content_cache.h"
#include "coppice/scene/texture.h"

/// @file
/// What a `ContentCache` can load from files.
namespace coppice {

/// Each `load<Model>` has nodes of its own, and shares meshes, materials and images with the rest.
template <>
struct ContentLoader<Model> {
  static Model read(const std::filesystem::path& file);
  static Model handOut(const Model& kept);
};

template <>
struct ContentLoader<Image> {
  static std::shared_ptr<Image> read(const std::filesystem::path& file);
};

template <>
struct ContentLoader<Font> {
  static Font read(const std::filesystem::path& file) { return Font(file); }
};

}  // namespace coppice
