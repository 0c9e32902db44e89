#pragma once

#include <functional>

#include "coppice/geometry/material_data.h"

/// glTF's material and its extensions in doubles, written as their specifications give them.
namespace coppice::test::oracle {

/// A point of a surface. The factors have been multiplied by their maps.
struct Surface {
  PbrFactors factors;
  Vec3 normal{0, 0, 1};
  Vec3 coatNormal{0, 0, 1};
  Vec3 tangent{1, 0, 0};
};

/// The colour under a white light of intensity 1, from either side, without emission.
Vec3 underLight(const Surface& surface, const Vec3& toCamera, const Vec3& toLight);

/// The colour of a surface of roughness 0, without sheen, amid a radiance of 1.
Vec3 smoothInEvenLight(const Surface& surface, const Vec3& toCamera);

/// The shares of F0 and F90 in what the GGX lobe reflects of even light, by integration.
Vec2 specularAlbedo(double roughness, double nv);

/// What a white sheen reflects of even light, by integration, and no more than 1.
double sheenAlbedo(double roughness, double nv);

/// An equirectangular image of this radiance in each direction.
ImageData panoramaOf(Size size, const std::function<Vec3(const Vec3&)>& radiance);

}  // namespace coppice::test::oracle
