#include "sensors/trees/embree_builder.h"

#include <algorithm>
#include <memory>
#include <new>

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>

#include "coppice/core/error.h"
#include "coppice/core/parallel.h"

#include "core/system/fork_hook.h"
#include "core/system/process.h"

#if COPPICE_EMBREE_VERSION >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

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

RTCDevice embreeDevice() {
  // A count of threads here would limit the whole process.
  static auto* const device = [] {
    RTCDevice made = rtcNewDevice(nullptr);
    if (made == nullptr) throwIfEmbreeFailed(nullptr);
    return made;
  }();
  return device;
}

/// What Embree's callbacks make, in its own memory.
struct BuiltNode {
  static BuiltNode* in(RTCThreadLocalAllocator allocator) {
    return new (rtcThreadLocalAlloc(allocator, sizeof(BuiltNode), alignof(BuiltNode))) BuiltNode();
  }

  std::span<const BuiltNode* const> children;  // Empty in a leaf.
  std::array<std::uint32_t, Hierarchy::leafWidth> items{};
};

void setBuildCallbacks(RTCBuildArguments& arguments) {
  arguments.createNode = [](RTCThreadLocalAllocator allocator, unsigned count, void*) -> void* {
    BuiltNode* node = BuiltNode::in(allocator);
    void* room = rtcThreadLocalAlloc(allocator, count * sizeof(void*), alignof(void*));
    node->children = {static_cast<const BuiltNode**>(room), count};
    return node;
  };
  arguments.setNodeChildren = [](void* node, void** children, unsigned count, void*) {
    auto* room = const_cast<const BuiltNode**>(static_cast<BuiltNode*>(node)->children.data());
    for (unsigned at = 0; at < count; ++at) room[at] = static_cast<BuiltNode*>(children[at]);
  };
  arguments.setNodeBounds = [](void*, const RTCBounds**, unsigned, void*) {};
  arguments.createLeaf = [](RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* items,
                            std::size_t count, void*) -> void* {
    BuiltNode* leaf = BuiltNode::in(allocator);
    for (std::size_t at = 0; at < Hierarchy::leafWidth; ++at) {
      leaf->items[at] = items[std::min(at, count - 1)].primID;
    }
    return leaf;
  };
}

/// Returns the new node's number.
std::uint32_t appendBuiltNode(std::span<const BuiltNode* const> children, Hierarchy& hierarchy) {
  const auto number = static_cast<std::uint32_t>(hierarchy.nodes.size());
  hierarchy.nodes.emplace_back();
  for (std::size_t at = 0; at < children.size(); ++at) {
    std::uint32_t child = Hierarchy::leafFlag | hierarchy.leaves.size();
    if (children[at]->children.empty()) {
      hierarchy.leaves.push_back(children[at]->items);
    } else {
      child = appendBuiltNode(children[at]->children, hierarchy);
    }
    hierarchy.nodes[number][at] = child;
  }
  return number;
}

}  // namespace

Hierarchy buildHierarchy(std::size_t count, const std::function<FloatBox(std::size_t)>& boxOf,
                         BuildEffort effort) {
  const FloatBox allowed{Vec3f(-1e18F), Vec3f(1e18F)};
  std::vector<RTCBuildPrimitive> items;
  items.reserve(count);
  for (std::uint32_t item = 0; item < count; ++item) {
    const FloatBox box = boxOf(item);
    if (!(box.min.x <= box.max.x) || !allowed.contains(box)) continue;
    items.push_back({box.min.x, box.min.y, box.min.z, 0, box.max.x, box.max.y, box.max.z, item});
  }
  Hierarchy hierarchy;
  if (items.empty()) {
    appendBuiltNode({}, hierarchy);
    return hierarchy;
  }

  const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> memory(rtcNewBVH(embreeDevice()),
                                                           rtcReleaseBVH);
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.buildQuality =
      effort == BuildEffort::Quick ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_MEDIUM;
  arguments.maxBranchingFactor = Hierarchy::nodeWidth;
  arguments.maxDepth = Hierarchy::maxDepth;
  arguments.sahBlockSize = arguments.minLeafSize = arguments.maxLeafSize = Hierarchy::leafWidth;
  arguments.bvh = memory.get();
  arguments.primitives = items.data();
  arguments.primitiveCount = arguments.primitiveArrayCapacity = items.size();
  setBuildCallbacks(arguments);
  const auto* root = static_cast<const BuiltNode*>(rtcBuildBVH(&arguments));
  throwIfEmbreeFailed(embreeDevice());
  appendBuiltNode(root->children.empty() ? std::span(&root, 1) : root->children, hierarchy);
  return hierarchy;
}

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

}  // namespace coppice::detail
