#pragma once

#include "coppice/core/math.h"
#include "coppice/scene/node.h"

namespace coppice {

enum class LightUnits {
  /// An intensity of 1 makes a white matt surface that faces the light white, and a point or spot
  /// light fades by its attenuation. An intensity of 1 equals π lux.
  Relative,
  /// As in glTF: lux for a directional light; for the others candela, with the inverse-square law
  /// in place of the attenuation, and glTF's curve between a spot's two angles.
  Photometric,
};

/// A light shines from each of its placements. A scene without lights gets default ones.
class Light : public Node {
 public:
  bool on() const { return on_; }
  void setOn(bool on) { assign(on_, on); }

  const Color& color() const { return color_; }
  void setColor(const Color& color);

  float intensity() const { return intensity_; }
  void setIntensity(float intensity);

  /// Light that reaches every surface, wherever it is and whichever way it faces.
  float ambientIntensity() const { return ambientIntensity_; }
  void setAmbientIntensity(float intensity);

  /// The way that a directional or spot light shines, in the node's own space. Of unit length.
  const Vec3& direction() const { return direction_; }
  void setDirection(const Vec3& direction);

  /// Off at first.
  bool castsShadows() const { return castsShadows_; }
  void setCastsShadows(bool casts) { assign(castsShadows_, casts); }

  LightUnits units() const { return units_; }
  void setUnits(LightUnits units) { assign(units_, units); }

 private:
  friend class DirectionalLight;
  friend class PositionalLight;

  Light() : Node(detail::Kind::Light) {}

  Vec3 direction_{0, 0, -1};
  Color color_{1};
  float intensity_ = 1;
  float ambientIntensity_ = 0;
  LightUnits units_ = LightUnits::Relative;
  bool on_ = true;
  bool castsShadows_ = false;
};

class DirectionalLight : public Light {
 public:
  DirectionalLight() = default;
};

/// At a distance r, light is divided by `max(constant + linear · r + quadratic · r², 1)`.
struct Attenuation {
  float constant = 1;
  float linear = 0;
  float quadratic = 0;

  bool operator==(const Attenuation&) const = default;
};

/// What point and spot lights have in common.
class PositionalLight : public Light {
 public:
  const Attenuation& attenuation() const { return attenuation_; }
  void setAttenuation(const Attenuation& attenuation);

  /// The distance at which the light has faded out, by glTF's curve. 0, the default, is no limit.
  float range() const { return range_; }
  void setRange(float range);

 private:
  friend class PointLight;
  friend class SpotLight;

  PositionalLight() = default;

  Attenuation attenuation_;
  float range_ = 0;
};

class PointLight : public PositionalLight {
 public:
  PointLight() = default;
};

/// Angles from a spot's axis. Between the two, the light is scaled by
/// `((cutOffAngle − θ) / (cutOffAngle − beamWidth))^cutOffExponent`.
struct SpotCone {
  float beamWidth = static_cast<float>(pi / 2);    ///< Full light inside it.
  float cutOffAngle = static_cast<float>(pi / 2);  ///< No light outside it.
  float cutOffExponent = 1;

  bool operator==(const SpotCone&) const = default;
};

class SpotLight : public PositionalLight {
 public:
  SpotLight() = default;

  const SpotCone& cone() const { return cone_; }
  void setCone(const SpotCone& cone);

 private:
  SpotCone cone_;
};

}  // namespace coppice
