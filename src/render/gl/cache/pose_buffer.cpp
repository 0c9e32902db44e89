#include "render/gl/cache/pose_buffer.h"

#include <algorithm>

#include "render/view/skin_scale.h"
#include "scene/nodes/pose.h"

namespace coppice::detail::render::gl {
namespace {

// With room for every target to have a weight.
std::size_t slotSizeOf(const Pose& pose) {
  return 1 + 3 * pose.state().deformation.joints.size() + pose.morphWeights.size();
}

void appendPose(const Deformation& deformation, std::vector<Vec4f>& texels) {
  texels.emplace_back(deformation.joints.size(), deformation.targets.size(),
                      skinScaleOf(deformation), 0);
  for (const Mat4& joint : deformation.joints) {
    const Mat4 rows = glm::transpose(joint);
    for (int row = 0; row < 3; ++row) texels.emplace_back(rows[row]);
  }
  for (const auto [target, weight] : deformation.targets) texels.emplace_back(target, weight, 0, 0);
}

// The placements of one pose lie side by side.
std::vector<const Pose*> posesIn(const DrawList& list) {
  std::vector<const Pose*> poses;
  for (const Pose* pose : list.poses) {
    if (pose != nullptr && (poses.empty() || poses.back() != pose)) poses.push_back(pose);
  }
  return poses;
}

}  // namespace

void PoseBuffer::upload(const DrawList& list) {
  if (list.poses.empty()) return;
  makeRoomFor(posesIn(list));
  std::vector<std::uint32_t> starts(list.poses.size());
  for (std::size_t index = 0; index < starts.size(); ++index) {
    if (list.poses[index] != nullptr) starts[index] = place(*list.poses[index]);
  }
  writePending();
  starts_.allocate(starts.size(), GL_STREAM_DRAW);
  stats_->bytesUploaded += starts_.write(0, starts);
  starts_.bind(unit::poseStarts);
  texels_.bind(unit::poses);
}

void PoseBuffer::makeRoomFor(std::span<const Pose* const> poses) {
  std::size_t needed = 0;
  std::size_t lacking = 0;
  for (const Pose* pose : poses) {
    const std::size_t size = slotSizeOf(*pose);
    const auto slot = slots_.find(pose);
    needed += size;
    if (slot == slots_.end() || slot->second.size < size) lacking += size;
  }
  if (used_ + lacking <= capacity_) return;
  requireRoom("the poses in view", needed, maxTexels_);
  std::size_t living = 0;
  for (const auto& [pose, slot] : slots_) living += slot.shape.expired() ? 0 : slot.size;
  const std::size_t capacity = std::min(2 * (living + needed), maxTexels_);
  slots_.clear();
  used_ = 0;
  capacity_ = 0;
  texels_.allocate(capacity, GL_DYNAMIC_DRAW);
  throwIfFailed();
  capacity_ = capacity;
}

// A new pose at a dead one's address may take over its slot: their versions differ.
std::uint32_t PoseBuffer::place(const Pose& pose) {
  Slot& slot = slots_[&pose];
  if (slot.version != pose.state().version) {
    if (const std::size_t size = slotSizeOf(pose); slot.size < size) {
      slot.first = std::exchange(used_, used_ + size);
      slot.size = size;
    }
    slot.shape = pose.shape().weak_from_this();
    slot.version = pose.state().version;
    if (slot.first != nextPending_) {
      writePending();
      firstPending_ = slot.first;
    }
    pending_.resize(slot.first - firstPending_, Vec4f(0));
    appendPose(pose.state().deformation, pending_);
    nextPending_ = slot.first + slot.size;
  }
  return static_cast<std::uint32_t>(slot.first);
}

void PoseBuffer::writePending() {
  if (!pending_.empty()) stats_->bytesUploaded += texels_.write(firstPending_, pending_);
  pending_.clear();
  firstPending_ = nextPending_ = 0;
}

}  // namespace coppice::detail::render::gl
