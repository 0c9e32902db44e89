#pragma once

namespace coppice {

/// What a renderer may add to a picture, beyond lights and materials. Each is off by default.
struct EffectsData {
  /// Darkens the light of the sky in creases, and under things.
  bool ambientOcclusion = false;
  /// How far an occluder reaches, in the world. 0 is a twelfth of the picture's height.
  float occlusionRadius = 0;
  /// An unseen floor under the scene, which shows only the scene's soft shadow.
  bool ground = false;
  /// Smooth surfaces mirror what is in the picture, and not only the sky.
  bool reflections = false;
  /// The glow around what is brighter than white. 1 is a usual strength.
  float bloom = 0;

  bool operator==(const EffectsData&) const = default;
};

}  // namespace coppice
