#include "sensors/trees/embree.h"

#include <new>

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>

#include "coppice/core/error.h"
#include "coppice/core/parallel.h"

#include "core/system/fork_hook.h"
#include "core/system/process.h"

namespace coppice::detail {
namespace {

void throwIfEmbreeFailed(RTCDevice device) {
  const RTCError error = rtcGetDeviceError(device);
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error == RTC_ERROR_NONE) return;
  throw Error(fmt::format("Embree has failed, with the error code {}", static_cast<int>(error)));
}

// Embree builds in its caller's arena. This one never asks oneTBB for a worker.
tbb::task_arena& serialArena() {
  thread_local tbb::task_arena arena(1);
  return arena;
}

// Making an arena takes a lock of oneTBB's, which in a child a lost worker may hold.
[[maybe_unused]] const bool arenaPrecedesForks = callBeforeForks([] {
  if (forkGeneration() == 0) serialArena().execute([] {});
});

// Whether `parallelFor` runs on oneTBB, whose limit on threads then holds for Embree too.
bool sharesThreadsWithEmbree() {
#ifdef COPPICE_WITH_TBB
  return forkGeneration() == 0;
#else
  return false;
#endif
}

}  // namespace

RTCDevice embreeDevice() {
  // A count of threads here would limit the whole process. It is never released, since a scene
  // that is a static may outlive this.
  static auto* const device = [] {
    RTCDevice made = rtcNewDevice(nullptr);
    if (made == nullptr) throwIfEmbreeFailed(nullptr);
    if (rtcGetDeviceProperty(made, RTC_DEVICE_PROPERTY_FILTER_FUNCTION_SUPPORTED) == 0 ||
        rtcGetDeviceProperty(made, RTC_DEVICE_PROPERTY_BACKFACE_CULLING_ENABLED) != 0) {
      rtcReleaseDevice(made);
      throw Error("rays need an Embree that has filter functions, and does not cull back faces");
    }
    return made;
  }();
  return device;
}

void checkEmbree() { throwIfEmbreeFailed(embreeDevice()); }

void runEmbreeBuilds(std::size_t count, const std::function<void(std::size_t)>& build) {
  if (sharesThreadsWithEmbree()) {
    embreeDevice();
    parallelFor(count, 1, [&](std::size_t index, std::size_t /*end*/) {
      tbb::this_task_arena::isolate([&] { build(index); });
    });
    return;
  }
  serialArena().execute([&] {
    for (std::size_t index = 0; index < count; ++index) build(index);
  });
}

#if COPPICE_EMBREE_VERSION >= 4

EmbreeQuery::EmbreeQuery(EmbreeContext& context, RTCFilterFunctionN filter, bool coherent) {
  rtcInitRayQueryContext(&context);
  rtcInitIntersectArguments(&arguments_);
  arguments_.context = &context;
  arguments_.filter = filter;
  arguments_.flags = static_cast<RTCRayQueryFlags>(RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER |
                                                   (coherent ? RTC_RAY_QUERY_FLAG_COHERENT : 0));
}

void EmbreeQuery::intersect(const int* valid, RTCScene scene, RTCRayHit8& rays) {
  rtcIntersect8(valid, scene, &rays, &arguments_);
}

RTCSceneFlags EmbreeQuery::sceneFlag() { return RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS; }

#else

EmbreeQuery::EmbreeQuery(EmbreeContext& context, RTCFilterFunctionN filter, bool coherent)
    : context_(&context) {
  rtcInitIntersectContext(&context);
  context.filter = filter;
  if (coherent) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
}

void EmbreeQuery::intersect(const int* valid, RTCScene scene, RTCRayHit8& rays) {
  rtcIntersect8(valid, scene, context_, &rays);
}

RTCSceneFlags EmbreeQuery::sceneFlag() { return RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION; }

#endif

}  // namespace coppice::detail
