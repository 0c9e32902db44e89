#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "geometry/mesh/deformer.h"
#include "render/truth/surfaces.h"

namespace coppice::detail::render {

/// Where everything in a scene was, in view or not. Later edits do not reach it.
struct SceneSnapshot {
  /// What a row draws, named in ways that outlast the row.
  struct Identity {
    std::uint64_t path = 0;  ///< A hash of the whole path.
    /// The same from the last node that has only one placement. It survives a `reparent` of that.
    std::uint64_t tail = 0;
    std::uint32_t batch = none;
  };

  struct Structure {
    std::vector<Identity> identities;  ///< By row. Those of rows that draw nothing are zeros.
    /// The hashes are of addresses, so these keep new nodes from taking those of dead ones.
    std::vector<std::weak_ptr<const Object>> hashed;
  };

  static constexpr std::size_t chunkRows = 256;
  using Chunk = std::vector<PackedPlacement>;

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

  std::span<const Identity> identities() const { return structure->identities; }
  const Geometry& geometryOf(std::uint32_t row) const {
    return geometries[identities()[row].batch];
  }
  Mat4 worldFromLocal(std::uint32_t row) const {
    return (*chunks[row / chunkRows])[row % chunkRows].worldFromLocal();
  }

  std::uint64_t scene = 0;
  std::shared_ptr<const Structure> structure{};
  std::vector<std::shared_ptr<const Chunk>> chunks{};
  std::vector<Geometry> geometries{};  ///< By batch.
};

/// Takes snapshots, each of which shares with the one before it what has not changed.
class SnapshotTaker {
 public:
  std::shared_ptr<const SceneSnapshot> take(const PlacementTable& table);

 private:
  SceneSnapshot last_;  // Without its geometries, which would make each edit of a mesh copy it.
  std::uint64_t batchesRevision_ = 0;
  std::uint64_t logPosition_ = 0;
};

/// What `opticalFlow` needs of a picture.
struct Motion {
  Surfaces surfaces;
  std::shared_ptr<const SceneSnapshot> snapshot;
};

}  // namespace coppice::detail::render
