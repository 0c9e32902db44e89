#include "coppice/scene/behaviour.h"

#include <algorithm>
#include <atomic>

#include "coppice/scene/frame_loop.h"

#include "scene/loop/stage.h"

namespace coppice {

using detail::Access;
using detail::bitOf;
using detail::Flag;
using detail::Phase;

detail::Attachments::~Attachments() {
  for (const auto& behaviour : behaviours) Schedule::orphan(*behaviour);
}

void Node::attach(std::shared_ptr<Behaviour> behaviour) {
  if (!behaviour) throw UsageError("a behaviour cannot be null");
  if (behaviour->attached()) {
    throw UsageError("the behaviour is already attached to " + detail::describe(behaviour->node()));
  }
  if (!behaviour->suits(*this)) {
    throw UsageError("the behaviour is for another type of node than " + detail::describe(*this) +
                     ": one that moves things needs a Transform");
  }
  detail::Schedule* schedule = table_ != nullptr ? &detail::stageOf(*scene()).schedule : nullptr;
  if (schedule != nullptr) schedule->attaching(*this);

  static std::atomic<std::uint64_t> lastSerial{0};
  Behaviour& added =
      *Access::extras(*this).attachments.behaviours.emplace_back(std::move(behaviour));
  Access::set(*this, Flag::HasBehaviours);
  added.node_ = this;
  added.serial_ = ++lastSerial;
  if (schedule != nullptr) schedule->enqueue(added);
}

std::span<const std::shared_ptr<Behaviour>> Node::behaviours() const {
  if (!Access::has(*this, Flag::HasBehaviours)) return {};
  return Access::extrasIfAny(*this)->attachments.behaviours;
}

void FrameContext::quit() const { loop.requestQuit(); }

Behaviour::~Behaviour() = default;

void Behaviour::detach() {
  if (node_ == nullptr) return;
  detail::Schedule::withdraw(*this);
  Node& node = *std::exchange(node_, nullptr);
  auto& behaviours = Access::extras(node).attachments.behaviours;
  const auto found = std::ranges::find(behaviours, this, &std::shared_ptr<Behaviour>::get);
  const std::shared_ptr<Behaviour> keepAlive = std::move(*found);
  behaviours.erase(found);
  Access::set(node, Flag::HasBehaviours, !behaviours.empty());
  if (detail::PlacementTable* table = Access::table(node)) table->touch();  // What it drew goes.
}

bool Behaviour::idle() const {
  const bool hidden = node_ != nullptr && !Access::has(*node_, Flag::Showing);
  return (phases_ & bitOf(Phase::Update)) == 0 && (hidden || (phases_ & bitOf(Phase::Draw)) == 0);
}

void Behaviour::initialize(const FrameContext& /*frame*/) {}

void Behaviour::loadContent(const FrameContext& /*frame*/, ContentCache& /*content*/) {}

void Behaviour::readInput(const FrameContext& /*frame*/) { phases_ &= ~bitOf(Phase::ReadInput); }

void Behaviour::update(const FrameContext& /*frame*/) { phases_ &= ~bitOf(Phase::Update); }

void Behaviour::renderSetup(const FrameContext& /*frame*/) {
  phases_ &= ~bitOf(Phase::RenderSetup);
}

void Behaviour::draw(const FrameContext& /*frame*/, Canvas& /*canvas*/) {
  phases_ &= ~bitOf(Phase::Draw);
}

std::shared_ptr<Behaviour> Behaviour::duplicate(const CloneMap& /*map*/) const { return nullptr; }

bool Behaviour::suits(const Node& /*node*/) const { return true; }

Node& Behaviour::throwUnattached() { throw UsageError("the behaviour is not attached to a node"); }

}  // namespace coppice
