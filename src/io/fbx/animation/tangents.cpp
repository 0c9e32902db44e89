#include "io/fbx/animation/tangents.h"

#include <algorithm>
#include <bit>
#include <cmath>

// Only a key with stated slopes stores them. The others' follow from their neighbours: by Kochanek
// and Bartels, "Interpolating Splines with Local Tension, Continuity, and Bias Control", 1984, or
// by Autodesk's rules for automatic tangents.

namespace coppice::detail::fbx {
namespace {

/// One side of a key.
struct KeySide {
  double span = 0;          ///< The time to the neighbour, or 0 if there is none.
  double chord = 0;         ///< The slope of the straight line to it.
  double weight = 1.0 / 3;  ///< The handle's share of the span.
  double slope = 0;

  bool exists() const { return span > 0; }
  Vec2 handle() const { return span * weight * Vec2(1, slope); }
};

/// A bias of ±100 turns the slope to one chord. Beyond ±500, it steepens by the square.
double biasedSlope(double slope, double chord, double bias) {
  const double strength = std::abs(bias) / 100;
  const double excess = std::max(strength - 5, 0.0);
  const double direction = std::abs(chord - slope) > 1e-5 ? chord - slope : bias;
  return std::lerp(slope, chord, strength) + std::copysign(40 * excess * excess, direction);
}

double automaticSlope(const KeySide& in, const KeySide& out, std::uint32_t flags, double bias) {
  if (flags & IgnoresSpacing) bias = 0;
  if (!in.exists() || !out.exists()) {
    const double chord = in.chord + out.chord;
    const bool flat = (flags & NeverOvershoots) || ((flags & FlatBesideEqualKey) && chord == 0);
    return flat ? 0 : biasedSlope(chord, chord, bias);
  }
  if ((flags & FlatBesideEqualKey) && (in.chord == 0 || out.chord == 0)) return 0;
  // The line between the neighbours weighs each chord by its span.
  const double share = flags & IgnoresSpacing ? out.span / (in.span + out.span) : 0.5;
  const double slope =
      biasedSlope(std::lerp(in.chord, out.chord, share), bias > 0 ? out.chord : in.chord, bias);
  if (!(flags & NeverOvershoots)) return slope;
  // No handle may pass the value of the neighbour that it points to.
  const double sign = slope < 0 ? -1 : 1;
  const auto steepest = [&](const KeySide& side) {
    return side.weight > 0 ? std::max(sign * side.chord / side.weight, 0.0) : 0;
  };
  return sign * std::min({std::abs(slope), steepest(in), steepest(out)});
}

void solveTcb(const KeyShape& shape, KeySide& in, KeySide& out) {
  const auto [tension, continuity, bias] = shape.data;
  const double scale = (1.0 - tension) * (in.exists() && out.exists() ? 0.5 : 1);
  const double before = scale * (1.0 + bias) * in.chord;
  const double after = scale * (1.0 - bias) * out.chord;
  in.slope = before + after - continuity * (before - after);
  out.slope = before + after + continuity * (before - after);
}

/// The sides come with the stored numbers as their slopes.
void solveSlopes(const KeyShape& shape, KeySide& in, KeySide& out) {
  if (shape.flags & TcbSlopes) {
    solveTcb(shape, in, out);
  } else if (!(shape.flags & StatedSlopes)) {
    in.slope = automaticSlope(in, out, shape.flags, -in.slope);
    out.slope = automaticSlope(in, out, shape.flags, out.slope);
  }
}

}  // namespace

void applyKeyShapes(std::span<const KeyShape> shapes, imported::Curve& curve) {
  KeySide in;
  for (std::size_t index = 0; index < curve.size(); ++index) {
    imported::CurveKey& key = curve[index];
    const KeyShape& shape = shapes[index];
    KeySide out;
    if (index + 1 < curve.size() && curve[index + 1].time > key.time) {
      out.span = curve[index + 1].time - key.time;
      out.chord = (curve[index + 1].value - key.value) / out.span;
    }
    KeySide nextIn = out;
    if (shape.flags & ConstantKey) {
      key.interpolation = Interpolation::Step;
    } else if (shape.flags & CubicKey) {
      key.interpolation = Interpolation::Cubic;
      out.slope = shape.data[0];
      if (!(shape.flags & TcbSlopes)) {
        nextIn.slope = shape.data[1];
        const auto weights = std::bit_cast<std::uint32_t>(shape.data[2]);
        if (shape.flags & WeightedLeaving) out.weight = (weights & 0xFFFF) / 9999.0;
        if (shape.flags & WeightedArriving) nextIn.weight = (weights >> 16) / 9999.0;
      }
      solveSlopes(shape, in, out);
    } else {
      out.slope = nextIn.slope = out.chord;
    }
    key.inHandle = -in.handle();
    key.outHandle = out.handle();
    in = nextIn;
  }
}

}  // namespace coppice::detail::fbx
