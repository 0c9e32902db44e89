#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "io/fbx/objects/document.h"
#include "io/fbx/objects/model_pose.h"
#include "io/imported/baking.h"

namespace coppice::detail::fbx {

/// How a layer's value is put on top of those below it.
enum class LayerMode : std::uint8_t { Additive, Override, Passthrough };

/// A property of up to three numbers over time, with the layers of a stack blended.
class AnimatedValue {
 public:
  Vec3 at(double time) const;

  /// Whether it ever differs from its value at rest by more than rounding.
  bool leavesRest() const;
  void addCurvesTo(imported::CurveRange& range) const;

 private:
  friend class Stack;

  /// What the numbers are blended as.
  enum class Algebra : std::uint8_t { Channels, Rotation, Scale };

  struct Layer {
    LayerMode mode = LayerMode::Override;
    Algebra algebra = Algebra::Channels;
    /// x, y and z, and then the layer's weight in percent. Each is from its curve, if it has one.
    Vec4 values{0};
    std::array<const imported::Curve*, 4> curves{};
  };

  Vec3 blend(const Layer& layer, const Vec3& below, const Vec3& value, double weight) const;

  Vec3 rest_{0};
  RotationOrder order_{0, 1, 2};
  std::vector<Layer> layers_;
};

/// An `AnimationStack`. It reads each curve when that is first asked for.
class Stack {
 public:
  Stack(const Document& document, const Element& stack);

  const Element& element() const { return *element_; }
  /// The times that it plays, with no curves.
  const imported::CurveRange& window() const { return window_; }

  /// The result refers to this stack's curves. A number is the first of three.
  AnimatedValue valueOf(const Element& target, std::string_view property, const Vec3& rest,
                        const RotationOrder& order = {0, 1, 2});

  using Target = std::pair<const Element*, std::string_view>;
  /// The properties that change in it, but were never asked for.
  std::vector<Target> unusedTargets();

 private:
  struct Input {
    const Element* layer = nullptr;
    const Element* curveNode = nullptr;
  };
  struct Inputs {
    std::vector<Input> byLayer{};
    bool isUsed = false;
  };

  void addLayer(const Element& layer);
  AnimatedValue::Layer readLayer(const Input& input, std::string_view property, const Vec3& rest);
  const imported::Curve* curveOf(const Element& curve);

  const Document* document_;
  const Element* element_;
  const Element* baseLayer_ = nullptr;
  imported::CurveRange window_;
  std::map<Target, Inputs> inputs_;
  std::vector<Target> targets_;  // In the file's order.
  std::map<const Element*, imported::Curve> curves_;
};

}  // namespace coppice::detail::fbx
