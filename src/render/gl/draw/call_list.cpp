#include "render/gl/draw/call_list.h"

#include <algorithm>

namespace coppice::detail::render::gl {
namespace {

bool canMerge(const Batch& batch) {
  return batch.draw->kind == Kind::Shape && !batch.draw->posed &&
         batch.material.custom == nullptr && batch.material.extended == nullptr;
}

bool areAlike(const Call& left, const Call& right) {
  const Batch& ours = *left.batch;
  const Batch& theirs = *right.batch;
  return left.buffers == right.buffers && left.culls == right.culls && left.sharesMapsWith(right) &&
         ours.draw->mirrored == theirs.draw->mirrored &&
         ours.draw->style.viewerOverlay == theirs.draw->style.viewerOverlay &&
         ours.material.maxAlpha == theirs.material.maxAlpha && canMerge(ours) && canMerge(theirs);
}

/// Whether the result is the same in any order of drawing.
bool isOrderless(const Pass& pass) {
  return !isColor(pass.output) && !pass.data.ids && !pass.data.normals;
}

}  // namespace

bool Call::sharesMapsWith(const Call& other) const {
  if (variant != other.variant || batch->material.maskLevel != other.batch->material.maskLevel) {
    return false;
  }
  bool same = true;
  forEachSlot(variant.maps & batch->material.maps, [&](std::size_t slot) {
    same = same && &batch->material.map(slot) == &other.batch->material.map(slot);
  });
  return same;
}

void CallList::build(std::span<const Batch> batches, std::span<const VertexBuffers* const> buffers,
                     std::span<const std::uint32_t> rows, const Pass& pass) {
  groups_.clear();
  groupOfBatch_.clear();
  const bool orderless = isOrderless(pass);
  for (std::size_t index = 0; index < batches.size(); ++index) {
    const Batch& batch = batches[index];
    const Call call{&batch, buffers[index], variantOf(batch, *buffers[index], pass),
                    batch.material.frontOnly && !pass.twoSided};
    const std::uint32_t number =
        groupOf(call, orderless || (!pass.inOrder && !call.variant.blended));
    groupOfBatch_.push_back(number);
    ++groups_[number].members;
    groups_[number].call.count += batch.draw->count;
  }

  calls_.clear();
  instances_.clear();
  factors_.clear();
  for (std::size_t index = 0; index < batches.size(); ++index) {
    const Batch& batch = batches[index];
    MergeGroup& group = groups_[groupOfBatch_[index]];
    // Factors for each instance take another program, which a few draws do not pay for.
    const bool free = orderless && !group.call.variant.readsFactors();
    if (group.members >= (free ? 2 : 16)) {
      addToMergedCall(batch, rows.subspan(batch.draw->first, batch.draw->count), group);
      continue;
    }
    Call& call = calls_.emplace_back(group.call);
    call.batch = &batch;
    call.firstWord = batch.draw->first;
    call.count = batch.draw->count;
  }
}

std::uint32_t CallList::groupOf(const Call& call, bool mayMove) {
  constexpr int maxTries = 8;  // One mesh may have thousands of textures.
  std::uint32_t& last = call.buffers->lastGroup;
  if (last >= groups_.size() || groups_[last].call.buffers != call.buffers) last = none;
  std::uint32_t number = last;
  for (int tries = 0; number != none && tries < maxTries; ++tries) {
    const MergeGroup& group = groups_[number];
    if ((mayMove || number == groupOfBatch_.back()) && areAlike(group.call, call)) return number;
    number = group.previous;
  }
  groups_.push_back({call, last});
  return last = static_cast<std::uint32_t>(groups_.size() - 1);
}

void CallList::addToMergedCall(const Batch& batch, std::span<const std::uint32_t> rows,
                               MergeGroup& group) {
  Call& call = group.call;
  if (!std::exchange(call.merged, true)) {
    call.variant.instanceFactors = call.variant.readsFactors();
    call.firstWord = group.nextWord = static_cast<std::uint32_t>(instances_.size());
    instances_.resize(instances_.size() + std::size_t{call.count} * call.wordsEach());
    calls_.push_back(call);
  }
  std::uint32_t* word = instances_.data() + group.nextWord;
  group.nextWord += static_cast<std::uint32_t>(rows.size()) * call.wordsEach();
  if (!call.variant.instanceFactors) {
    std::ranges::copy(rows, word);
    return;
  }
  const ShadingMaterial::Packed packed = batch.material.packed();
  const auto number = static_cast<std::uint32_t>(factors_.size() / packed.size());
  factors_.insert(factors_.end(), packed.begin(), packed.end());
  for (const std::uint32_t row : rows) {
    *word++ = row;
    *word++ = number;
  }
}

}  // namespace coppice::detail::render::gl
