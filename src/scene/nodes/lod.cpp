#include "coppice/scene/lod.h"

#include <fmt/core.h>

#include "scene/checks.h"
#include "scene/nodes/level_follower.h"
#include "scene/table/placement_table.h"

namespace coppice {
namespace {

void checkMinSizes(const std::vector<double>& sizes) {
  for (std::size_t level = 0; level < sizes.size(); ++level) {
    detail::requireNotNegative(sizes[level], "a level's least size");
    if (level > 0 && sizes[level] > sizes[level - 1]) {
      throw UsageError(
          fmt::format("levels go from fine to coarse, but level {} has a least size of {} and the "
                      "one before it {}",
                      level, sizes[level], sizes[level - 1]));
    }
  }
}

}  // namespace

Lod::Lod(std::vector<double> minSizes) : Group(detail::Kind::Lod) {
  setMinSizes(std::move(minSizes));
}

void Lod::addLevel(std::shared_ptr<Node> level, double minSize) {
  std::vector<double> sizes = minSizes_;
  sizes.resize(childCount());
  sizes.push_back(minSize);
  checkMinSizes(sizes);
  minSizes_.swap(sizes);  // First, so that no listener sees the level without its size.
  try {
    addChild(std::move(level));
  } catch (...) {
    if (childCount() < minSizes_.size()) minSizes_.swap(sizes);
    throw;
  }
}

void Lod::setMinSizes(std::vector<double> minSizes) {
  checkMinSizes(minSizes);
  if (minSizes == minSizes_) return;
  minSizes_ = std::move(minSizes);
  notify(Actions::AppearanceModified);
}

std::optional<std::size_t> Lod::levelAt(double size) const {
  const std::size_t level = detail::levelOfSize(*this, size);
  return level < childCount() ? std::optional(level) : std::nullopt;
}

void Lod::setHysteresis(double hysteresis) {
  assign(hysteresis_, detail::requireNotNegative(hysteresis, "a hysteresis"));
}

void Lod::setReferenceBox(const Box& box) {
  const Box wanted = box.empty() ? Box() : box;
  if (!wanted.empty()) detail::requireFinite(wanted.size(), "a reference box");
  if (wanted == referenceBox_) return;
  referenceBox_ = wanted;
  detail::placeAnew(*this, Actions::AppearanceModified);
}

std::size_t Lod::followers() const {
  std::size_t count = 0;
  while (count < followers_.size() && count + 1 < childCount() && followers_[count] &&
         followers_[count]->joins(child(0), child(count + 1))) {
    ++count;
  }
  return count;
}

void Lod::setFollowers(std::size_t count) {
  if (count > 0 && count >= childCount()) {
    throw UsageError(fmt::format("{} levels cannot follow the finest: {} has {} in all", count,
                                 detail::describe(*this), childCount()));
  }
  followers_.clear();
  for (std::size_t level = 1; level <= count; ++level) {
    followers_.push_back(std::make_shared<detail::LevelFollower>(child(0), child(level)));
  }
}

void Lod::relink(const CloneMap& /*map*/) { setFollowers(followers_.size()); }

std::shared_ptr<Object> Lod::duplicate(CloneMap& /*map*/) const {
  auto copy = make<Lod>(minSizes_);
  copy->hysteresis_ = hysteresis_;
  copy->referenceBox_ = referenceBox_;
  copy->followers_.resize(followers());
  return copy;
}

Path pathInModel(const Path& path) {
  Path led = path;
  // Outermost first, since only the model's own levels within levels have followers.
  for (std::size_t depth = 1; depth < led.size(); ++depth) {
    if (detail::Access::kind(*led[depth - 1]) != detail::Kind::Lod) continue;
    const auto& lod = static_cast<const Lod&>(*led[depth - 1]);
    for (std::size_t level = lod.followers(); level > 0; --level) {
      if (lod.child(level) == led[depth]) lod.followers_[level - 1]->turnToLeaders(led, depth);
    }
  }
  return led;
}

}  // namespace coppice
