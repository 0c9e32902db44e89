#include "io/fbx/animation/stack.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "io/fbx/animation/curves.h"

namespace coppice::detail::fbx {
namespace {

constexpr double roundingOfKeys = 1e-5;

bool isFlat(const imported::Curve* curve) {
  if (curve == nullptr) return true;
  const double first = curve->front().value;
  const double slack = roundingOfKeys * std::abs(first) + 1e-12;
  return std::ranges::all_of(*curve, [&](const imported::CurveKey& key) {
    return std::max({std::abs(key.value - first), std::abs(key.inHandle.y),
                     std::abs(key.outHandle.y)}) <= slack;
  });
}

/// A share of a scale, which keeps its signs.
Vec3 partOfScale(const Vec3& scale, double share) {
  return share <= 0 ? Vec3(1) : glm::sign(scale) * glm::pow(glm::abs(scale), Vec3(share));
}

/// Which of a curve node's numbers a property of it is, or nothing.
std::optional<int> componentOf(std::string_view channel, std::string_view property) {
  if (channel.starts_with("d|")) channel.remove_prefix(2);
  if (channel == "X" || channel == property) return 0;
  if (channel == "Y") return 1;
  return channel == "Z" ? std::optional(2) : std::nullopt;
}

/// Its start and its end.
Vec2 ticksOf(const Document& document, const Element& stack) {
  for (const std::string span : {"Local", "Reference"}) {
    if (stack.ownProperty(span + "Start") || stack.ownProperty(span + "Stop")) {
      return {stack.number(span + "Start", 0), stack.number(span + "Stop", 0)};
    }
  }
  const std::vector<Record>& takes = document.root().record->child("Takes").children;
  document.reserve(*stack.record, takes.size(), 8);
  for (const Record& take : takes) {
    if (take.name != "Take" || take.field(0).text != stack.name) continue;
    return {take.child("LocalTime").field(0).number, take.child("LocalTime").field(1).number};
  }
  return Vec2(0);
}

}  // namespace

Vec3 AnimatedValue::blend(const Layer& layer, const Vec3& below, const Vec3& value,
                          double weight) const {
  if (layer.mode == LayerMode::Override) return value;
  const bool adds = layer.mode == LayerMode::Additive;
  if (layer.algebra == Algebra::Scale) {
    return (adds ? below : partOfScale(below, 1 - weight)) * partOfScale(value, weight);
  }
  if (layer.algebra == Algebra::Channels)
    return (adds ? below : below * (1 - weight)) + value * weight;
  const Quat from = fromEulerDegrees(below, order_);
  const Quat own = fromEulerDegrees(value, order_);
  return toEulerDegrees(glm::slerp(from, adds ? from * own : own, weight), order_);
}

Vec3 AnimatedValue::at(double time) const {
  Vec3 result = rest_;
  for (const Layer& layer : layers_) {
    Vec4 values = layer.values;
    for (int index = 0; index < 4; ++index) {
      const imported::Curve* curve = layer.curves[static_cast<std::size_t>(index)];
      if (curve) values[index] = valueAt(*curve, time);
    }
    result = blend(layer, result, Vec3(values), std::clamp(values.w / 100, 0.0, 1.0));
  }
  return result;
}

bool AnimatedValue::leavesRest() const {
  const auto isStill = [](const Layer& layer) { return std::ranges::all_of(layer.curves, isFlat); };
  return !std::ranges::all_of(layers_, isStill) ||
         glm::distance(at(0), rest_) > roundingOfKeys * glm::length(rest_) + 1e-12;
}

void AnimatedValue::addCurvesTo(imported::CurveRange& range) const {
  for (const Layer& layer : layers_) {
    for (const imported::Curve* curve : layer.curves) {
      if (curve) range.curves.push_back(curve);
    }
  }
}

Stack::Stack(const Document& document, const Element& stack)
    : document_(&document), element_(&stack) {
  const Vec2 seconds = ticksOf(document, stack) / document.ticksPerSecond();
  window_ = {.start = seconds.x, .end = seconds.y};
  if (!std::isfinite(window_.end - window_.start)) {
    document.fail(*stack.record, "the start and the end of the stack must be finite");
  }
  const std::vector<const Element*> layers = stack.sourcesOf("AnimationLayer");
  if (layers.empty()) return;
  baseLayer_ = layers.front();
  const auto isSolo = [](const Element* layer) { return layer->number("Solo", 0) != 0; };
  const bool anySolo = std::ranges::any_of(layers, isSolo);
  for (const Element* layer : layers) {
    const bool plays = !anySolo || isSolo(layer) || layer == baseLayer_;
    if (plays && layer->number("Mute", 0) == 0) addLayer(*layer);
  }
}

void Stack::addLayer(const Element& layer) {
  for (const Element* curveNode : layer.sourcesOf("AnimationCurveNode")) {
    document_->reserve(*curveNode->record, curveNode->destinations.size(), sizeof(Track));
    for (const auto& [target, property] : curveNode->destinations) {
      if (property.empty()) continue;
      std::vector<Input>& inputs = inputs_[{target, property}].byLayer;
      if (inputs.empty()) targets_.emplace_back(target, property);
      if (inputs.empty() || inputs.back().layer != &layer) inputs.push_back({&layer, curveNode});
    }
  }
}

const imported::Curve* Stack::curveOf(const Element& curve) {
  if (curve.kind() != "AnimationCurve") return nullptr;
  const auto [entry, isNew] = curves_.try_emplace(&curve);
  if (isNew) entry->second = readCurve(*document_, *curve.record, window_.start, window_.end);
  return entry->second.empty() ? nullptr : &entry->second;
}

AnimatedValue::Layer Stack::readLayer(const Input& input, std::string_view property,
                                      const Vec3& rest) {
  using Algebra = AnimatedValue::Algebra;
  AnimatedValue::Layer layer{.values = Vec4(rest, input.layer->number("Weight", 100))};
  if (input.layer != baseLayer_) {
    const double mode = input.layer->number("BlendMode", 0);
    if (mode == 0 || mode == 2)
      layer.mode = mode == 0 ? LayerMode::Additive : LayerMode::Passthrough;
    if (property == "Lcl Rotation" && input.layer->number("RotationAccumulationMode", 0) == 0) {
      layer.algebra = Algebra::Rotation;
    }
    if (property == "Lcl Scaling" && input.layer->number("ScaleAccumulationMode", 0) == 0) {
      layer.algebra = Algebra::Scale;
    }
    if (mode == 0)
      layer.values = Vec4(Vec3(layer.algebra == Algebra::Scale ? 1 : 0), layer.values.w);
  }
  const Element& curveNode = *input.curveNode;
  const std::vector<Record>& defaults = curveNode.record->child("Properties70").children;
  document_->reserve(*curveNode.record, curveNode.sources.size() + defaults.size() + 4, 32);
  for (const Record& each : defaults) {
    const std::optional<int> component = componentOf(each.field(0).text, property);
    if (component && each.fields.size() > 4) layer.values[*component] = each.field(4).number;
  }
  for (const auto& [curve, channel] : curveNode.sources) {
    // A single number's channel does not always have its property's name.
    const auto index = static_cast<std::size_t>(componentOf(channel, property).value_or(0));
    if (layer.curves[index] == nullptr) layer.curves[index] = curveOf(*curve);
  }
  return layer;
}

AnimatedValue Stack::valueOf(const Element& target, std::string_view property, const Vec3& rest,
                             const RotationOrder& order) {
  AnimatedValue value;
  value.rest_ = rest;
  value.order_ = order;
  const auto found = inputs_.find({&target, property});
  if (found == inputs_.end()) return value;
  found->second.isUsed = true;
  for (const Input& input : found->second.byLayer) {
    AnimatedValue::Layer layer = readLayer(input, property, rest);
    const auto weight = inputs_.find({input.layer, "Weight"});
    if (weight != inputs_.end() && layer.mode != LayerMode::Override) {
      layer.curves[3] = readLayer(weight->second.byLayer.back(), "Weight", Vec3(0)).curves[0];
    }
    value.layers_.push_back(layer);
  }
  return value;
}

std::vector<Stack::Target> Stack::unusedTargets() {
  std::vector<Target> unused;
  for (const Target& target : targets_) {
    const Inputs& inputs = inputs_.at(target);
    if (inputs.isUsed || target.first->kind() == "AnimationLayer") continue;
    const auto changes = [&](const Input& input) {
      return !std::ranges::all_of(readLayer(input, target.second, Vec3(0)).curves, isFlat);
    };
    if (std::ranges::any_of(inputs.byLayer, changes)) unused.push_back(target);
  }
  return unused;
}

}  // namespace coppice::detail::fbx
