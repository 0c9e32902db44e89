#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "io/collada/controllers.h"
#include "io/collada/effects.h"
#include "io/collada/library.h"
#include "io/collada/primitives.h"
#include "io/imported/mesh_builder.h"

namespace coppice::detail::collada {

/// A shape whose skin waits for the nodes of its joints.
struct SkinnedShape {
  std::shared_ptr<Shape> shape{};
  pugi::xml_node instance{};
  pugi::xml_node skin{};
  std::vector<Bone> bones{};
};

/// The shapes that the weights in one `<source>` morph, by that element.
using MorphedShapes = std::map<pugi::xml_node, std::vector<std::shared_ptr<Shape>>>;

/// What `<instance_geometry>` and `<instance_controller>` elements draw.
class Meshes {
 public:
  Meshes(Library& library, ImageQueue& images);

  /// Each instance is added, then all are imported, and then each can be drawn.
  void addInstance(pugi::xml_node instance);
  void importAll();
  std::vector<std::shared_ptr<Drawable>> drawablesOf(pugi::xml_node instance);

  const std::vector<SkinnedShape>& skinned() const { return skinned_; }
  const MorphedShapes& morphed() const { return morphed_; }

 private:
  /// A geometry, with what deforms it.
  struct Entry {
    pugi::xml_node geometry{};
    pugi::xml_node skin{};
    pugi::xml_node morph{};
    std::vector<Primitive> primitives{};
    std::vector<Bone> bones{};
    std::vector<imported::Submesh> parts{};
    std::shared_ptr<Drawable> loosePoints{};  ///< Of a mesh that has no faces.
  };

  Entry resolve(pugi::xml_node element) const;
  void build(Entry& entry);
  void pose(const Entry& entry, const imported::Submesh& part, pugi::xml_node instance,
            const std::shared_ptr<Shape>& shape);

  Library* library_;
  Effects effects_;
  std::map<pugi::xml_node, pugi::xml_node> morphsByGeometry_;
  std::vector<Entry> entries_;
  std::map<pugi::xml_node, std::size_t> numbers_;  // Of geometries, controllers and instances.
  std::map<std::pair<const imported::Submesh*, const Material*>,
           std::vector<std::shared_ptr<Drawable>>>
      shared_;
  std::vector<SkinnedShape> skinned_;
  MorphedShapes morphed_;
};

}  // namespace coppice::detail::collada
