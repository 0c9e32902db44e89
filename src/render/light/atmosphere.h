#pragma once

#include <vector>

#include "coppice/core/math.h"

namespace coppice::detail::render {

/// The Earth's air, under a white sun of unit irradiance. Lengths are in kilometres, and a `cosine`
/// is that of a direction's angle from the zenith.
class Atmosphere {
 public:
  Atmosphere(double turbidity, const Color& groundAlbedo);

  bool isMadeOf(double turbidity, const Color& groundAlbedo) const {
    return turbidity == turbidity_ && Vec3(groundAlbedo) == groundAlbedo_;
  }

  /// The share of the light from space that arrives at this height. 0 if the Earth is in the way.
  Vec3 transmittance(double height, double cosine) const;

  /// What is seen in a direction, but for the sun itself. Both are of unit length, with +Y up.
  Vec3 radiance(double height, const Vec3& direction, const Vec3& toSun) const;

 private:
  /// A function of a height and a cosine, which is finest near the ground and the horizon.
  class Table {
   public:
    Table() = default;
    template <class Function>
    Table(int heights, int cosines, const Function& function);

    Vec3 at(double height, double cosine) const;

   private:
    int heights_ = 0;
    int cosines_ = 0;
    std::vector<Vec3> values_;
  };

  /// Coefficients, for each kilometre.
  struct Medium {
    Vec3 rayleigh;
    Vec3 mie;
    Vec3 extinction;
  };

  struct Gathered {
    Vec3 light{0};
    Vec3 scatteredShare{0};  ///< What it would be if all the air were lit evenly, at 1.
  };

  Medium mediumAt(double height) const;
  template <class Source>
  Gathered gather(double height, const Vec3& direction, const Vec3& toSun, int steps,
                  const Source& source) const;
  Vec3 multipleScattering(double height, double sunCosine) const;

  double turbidity_;
  Vec3 groundAlbedo_;
  Table transmittance_;
  Table multipleScattering_;
};

}  // namespace coppice::detail::render
