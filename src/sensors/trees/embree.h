#pragma once

#include <cstddef>
#include <functional>

#if COPPICE_EMBREE_VERSION >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

/// Embree's device and threads, and what differs between its versions.
namespace coppice::detail {

/// The one device of the process, which the first call makes.
RTCDevice embreeDevice();

/// Throws if one of this thread's calls of Embree has failed.
void checkEmbree();

/// Calls `build(index)` for each index below `count`. That and Embree's own work within it keep to
/// `threadCount()`, and are safe in a forked child.
void runEmbreeBuilds(std::size_t count, const std::function<void(std::size_t)>& build);

#if COPPICE_EMBREE_VERSION >= 4
using EmbreeContext = RTCRayQueryContext;
#else
using EmbreeContext = RTCIntersectContext;
#endif

/// Rays that a filter may refuse hits for. The filter gets the address of `context`.
class EmbreeQuery {
 public:
  /// `filter` may be null.
  EmbreeQuery(EmbreeContext& context, RTCFilterFunctionN filter, bool coherent);

  /// A lane of `valid` is −1 or 0.
  void intersect(const int* valid, RTCScene scene, RTCRayHit8& rays);

  /// What a scene needs for the filter to be called.
  static RTCSceneFlags sceneFlag();

 private:
#if COPPICE_EMBREE_VERSION >= 4
  RTCIntersectArguments arguments_;
#else
  EmbreeContext* context_;
#endif
};

}  // namespace coppice::detail
