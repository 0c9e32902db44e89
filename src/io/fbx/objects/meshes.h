#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "coppice/scene/transform.h"

#include "io/fbx/objects/geometry.h"
#include "io/fbx/objects/materials.h"

namespace coppice::detail::fbx {

/// For each model, the node that has its whole transform.
using NodesByModel = std::map<const Element*, std::shared_ptr<Transform>>;

/// The shapes of one model's geometry, and the channels that weigh their targets.
struct MorphedShapes {
  std::vector<std::shared_ptr<Shape>> shapes{};
  const GeometryData* geometry = nullptr;
};

/// What the models draw.
class Meshes {
 public:
  /// Reads the geometry of all these models.
  Meshes(const Document& document, const std::vector<const Element*>& models, Materials& materials);

  /// `nodes` must have every model's node, for the joints of skins.
  std::vector<std::shared_ptr<Drawable>> drawablesOf(const Element& model,
                                                     const NodesByModel& nodes);

  const std::vector<MorphedShapes>& morphed() const { return morphed_; }

 private:
  using Drawables = std::vector<std::shared_ptr<Drawable>>;
  using MaterialList = std::vector<const Element*>;

  /// A geometry, as it is split among some number of materials.
  struct Entry {
    const Element* geometry = nullptr;
    std::size_t materialCount = 0;
    GeometryData data{};
    std::vector<imported::Submesh> submeshes{};
    std::map<MaterialList, Drawables> shared{};
  };

  void finish(Entry& entry) const;
  Drawables draw(const Entry& entry, const MaterialList& materials,
                 const std::shared_ptr<Skin>& skin);
  std::shared_ptr<Skin> skinOf(const Entry& entry, const Element& model,
                               const NodesByModel& nodes) const;

  const Document* document_;
  Materials* materials_;
  std::vector<Entry> entries_;
  std::map<const Element*, std::vector<std::size_t>> numbersByModel_;
  std::vector<MorphedShapes> morphed_;
};

}  // namespace coppice::detail::fbx
