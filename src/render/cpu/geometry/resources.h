#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "coppice/scene/mesh.h"

#include "render/base/mask_cache.h"
#include "render/cpu/geometry/posing.h"
#include "render/cpu/geometry/raster_draw.h"

namespace coppice::detail::render::cpu {

/// The rasteriser's forms of a scene's geometry, images and glyphs, kept between frames.
class Resources {
 public:
  /// Frees what has lost its owner.
  void beginJob();

  /// What these point to may be missing or stale until `prepare` has been called. Images that only
  /// colour a surface are left out unless it is `shaded`.
  std::vector<RasterDraw> drawsOf(std::span<const Batch> batches, const DrawList& list,
                                  bool shaded);

  /// Makes what the draws need, in parallel, and returns its bytes.
  std::size_t prepare();

  std::size_t size() const;

 private:
  /// Something that is made by `prepare`. It stays stale if that throws.
  struct Prepared {
    bool stale = true;
    std::uint64_t queuedIn = 0;
  };

  struct CachedGeometry : Prepared {
    RasterGeometry geometry;
    MeshData mesh;  ///< A label's own. For a shape, only the triangles of the layout.
    std::uint64_t firstJob = 0;
    bool hasChanged = false;
    bool scattered = false;  ///< The given order has been too poor to draw from.
    /// If points have only been appended to a set, how many it had.
    std::optional<std::size_t> keptPoints;
    std::uint64_t uses = 0;  ///< Since it changed: a count of placements in views.
    std::vector<Influence> influences;
  };

  struct CachedPose : Prepared {
    RasterGeometry geometry;
    PosedVertices vertices;
    std::uint64_t version = 0;
  };

  struct CachedImage : Prepared {
    MipChain chain;
  };

  using Task = std::function<std::size_t()>;

  template <class Make>
  void queue(std::vector<Task>& tasks, Prepared& prepared, Make make);

  CachedGeometry& geometryOf(const Draw& draw);
  const RasterGeometry& geometryOf(const Pose& pose, const Mesh& mesh, const CachedGeometry& rest);
  const MipChain* chainOf(const Image& image, TextureEncoding encoding, int maskLevel = 0);
  void findMaps(RasterDraw& draw, bool shaded);

  void noteChange(CachedGeometry& cached, const Draw& draw, std::optional<std::uint32_t> since);
  static std::size_t makeVertexSet(CachedGeometry& cached, const Draw& draw, bool optimize);
  static std::size_t makeMesh(CachedGeometry& cached, const Draw& draw, bool optimize);

  std::uint64_t job_ = 1;
  ObjectCache<CachedGeometry> geometry_;
  ObjectCache<CachedPose> poses_;
  std::array<ObjectCache<CachedImage>, 2> images_;  // For each encoding.
  std::array<ObjectCache<Map>, 2> maps_;
  MaskCache<CachedImage> masks_;
  ObjectCache<Map> maskMaps_;  // By material, since others may use the same texture whole.
  ObjectCache<RareMaps> rareMaps_;
  AtlasCache<GlyphAtlas> atlases_{MipChain::maxSize};
  std::vector<Task> tasks_;
  std::vector<Task> poseTasks_;  // They need their meshes' layouts first.
};

}  // namespace coppice::detail::render::cpu
