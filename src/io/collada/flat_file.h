#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/collada/library.h"
#include "io/collada/primitives.h"

namespace coppice::detail::collada {

/// The COLLADA file that assimp is given. Each mesh is in a node of its own, with no materials
/// bound, and comes back as one mesh for each primitive.
class FlatFile {
 public:
  /// `skin` is a `<skin>`, or null. Its joints are named by their places in its list.
  void addMesh(Library& library, std::size_t number, const std::vector<Primitive>& primitives,
               pugi::xml_node skin);
  /// `shading` is a `<phong>` or the like, in which texture n is the image `in`.
  void addMaterial(std::size_t number, const std::string& shading);
  void addImage(std::size_t number);

  std::string text() const;

 private:
  /// Returns its id.
  std::string addSource(std::string& to, const Table& table, std::string_view components);
  void addSkin(Library& library, std::size_t number, pugi::xml_node skin, std::size_t vertices);

  std::string images_;
  std::string effects_;
  std::string materials_;
  std::string geometries_;
  std::string controllers_;
  std::string nodes_;
  std::size_t sources_ = 0;
};

}  // namespace coppice::detail::collada
