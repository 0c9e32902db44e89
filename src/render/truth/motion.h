#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/mesh/deformer.h"
#include "render/truth/surfaces.h"

namespace coppice::detail::render {

/// Where everything in a scene was, in view or not. Later edits do not reach it.
struct SceneSnapshot {
  explicit SceneSnapshot(const PlacementTable& table);

  /// What a row draws, named in ways that outlast the row.
  struct Identity {
    std::uint64_t path = 0;  ///< A hash of the whole path.
    /// The same from the last node that has only one placement. It survives a `reparent` of that.
    std::uint64_t tail = 0;
    std::uint32_t geometry = none;  ///< An index into `geometries`, if it draws.
  };

  /// It shares the arrays of a mesh, a line set or a point set.
  struct Geometry {
    Kind kind = Kind::Shape;
    bool facesScreen = false;
    Array<Vec3f> positions{};
    Array<Triangle> triangles{};
    Array<Segment> segments{};
    std::shared_ptr<const Deformer> deformer{};  ///< Null unless it is posed.
    Deformation deformation{};
  };

  std::uint64_t scene;
  std::vector<PackedPlacement> placements;  ///< By row, as is `identities`.
  std::vector<Identity> identities;
  std::vector<Geometry> geometries;
  /// The hashes are of addresses, so these keep new nodes from taking those of dead ones.
  std::vector<std::weak_ptr<const Object>> hashed;
};

/// What `opticalFlow` needs of a picture.
struct Motion {
  Surfaces surfaces;
  std::shared_ptr<const SceneSnapshot> snapshot;
};

}  // namespace coppice::detail::render
