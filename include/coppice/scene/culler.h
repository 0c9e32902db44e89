#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "coppice/scene/scene.h"
#include "coppice/scene/view.h"

namespace coppice {

namespace detail {
class FrameBuilder;
}

/// What one frame did.
struct FrameStats {
  std::uint64_t drawn = 0;   ///< Placements of drawables and items.
  std::uint64_t culled = 0;  ///< Those shown, but out of the view, its layers or its levels.
  std::uint64_t drawCalls = 0;
  std::uint64_t triangles = 0;
  std::uint64_t bytesUploaded = 0;
};

/// The half of a frame that needs no graphics API, exactly as a renderer runs it: it applies the
/// edits, culls, and groups what is left into draws. Use it to ask what a camera sees.
class Culler {
 public:
  Culler();
  Culler(Culler&& other) noexcept;
  Culler& operator=(Culler&& other) noexcept;
  ~Culler();

  /// The statistics are those of a single pass. Their bytes are the row numbers of what is drawn
  /// and the placements that changed since the last call.
  FrameStats cull(Scene& scene, const View& view, Size size);

  /// The placements whose boxes met the last view. Throws if the scene has changed since.
  std::vector<Path> visiblePaths(const Scene& scene) const;

 private:
  std::unique_ptr<detail::FrameBuilder> builder_;
};

}  // namespace coppice
