// Prefilters an environment map by the GGX lobe, for the split-sum approximation (Karis, "Real
// Shading in Unreal Engine 4", 2013). Each sample reads the mipmap level that matches its solid
// angle, so a few hundred give no noise (Krivanek and Colbert, "Real-time Shading with Filtered
// Importance Sampling", 2008).
//
// The roughest lobe is the cosine lobe, so the last level serves as the irradiance too. Mipmaps
// would smear a sun past its terminator there. That level sums the light vectors of patches of the
// panorama instead, which is exact for each patch that the horizon does not cut.

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "coppice/core/parallel.h"

#include "core/math/reproducible_targets.h"
#include "render/light/panorama.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/light/reflections_simd.cpp"
#include <hwy/foreach_target.h>
#include "render/shading/sampling_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coppice::detail::render::HWY_NAMESPACE {
namespace {

struct PanoramaReader {
  const MipChain& panorama;
  float cpPanoramaHeight;

#include "render/shading/panorama.glsl"

  Real3 read(const Real3& direction, Real angle) {
    return samplePanorama(panorama, cpPanoramaUv(direction), cpPanoramaLevel(angle));
  }
};

HWY_INLINE Real3 faceDirection(int face, Real across, Real down) {
  const float side = (face & 1) == 0 ? 1 : -1;
  if (face < 2) return {side, -down, -side * across};
  return face < 4 ? Real3(across, side, side * down) : Real3(side * across, -down, side);
}

/// Each of the lobe's samples is a direction about +Z, and its solid angle.
HWY_INLINE Real3 blurred(PanoramaReader& reader, const Real3& normal, std::span<const Vec4f> lobe,
                         float texelAngle) {
  const Real3 pole = select(abs(normal.y) < 0.9999F, vec3(0, 1, 0), vec3(1, 0, 0));
  const Real3 tangent = normalize(cross(pole, normal));
  const Real3 bitangent = cross(normal, tangent);
  Real3 sum(0.0F);
  float weights = 0;
  for (const Vec4f& tap : lobe) {
    const Real3 direction = tangent * tap.x + bitangent * tap.y + normal * tap.z;
    // Footprints overlap, or a sun would leave a pattern. Texels narrow towards the poles.
    const Real level = sqrt(direction.x * direction.x + direction.z * direction.z);
    const Real footprint = 1.6F * sqrt(tap.w / max(level, 0.25F));
    sum = sum + reader.read(direction, max(footprint, texelAngle)) * tap.z;
    weights += tap.z;
  }
  return sum * (1 / weights);
}

/// Rows are counted through all six faces, borders included.
template <class ColorOfNormal>
HWY_INLINE void fillRow(int side, int row, Texel* texels, const ColorOfNormal& colorOf) {
  const int stride = side + 2;
  const float step = 2.0F / static_cast<float>(side);
  const float down = (static_cast<float>(row % stride) - 0.5F) * step - 1;
  for (int x = 0; x < stride; x += lanes) {
    const Real across = (Real(laneNumbers() + x) - 0.5F) * step - 1.0F;
    Vec4f colors[lanes];
    storeQuads({colorOf(normalize(faceDirection(row / stride, across, down))), 1.0F}, &colors[0].x);
    for (int lane = 0; lane < lanes && x + lane < stride; ++lane) {
      texels[x + lane] = Texel::of(colors[lane]);
    }
  }
}

}  // namespace

void prefilterRow(const MipChain& panorama, std::span<const Vec4f> lobe, int side, int row,
                  Texel* texels) {
  PanoramaReader reader{panorama, static_cast<float>(panorama.levels()[0].height)};
  const float texelAngle = static_cast<float>(pi / 2) / static_cast<float>(side);
  fillRow(side, row, texels, [&](const Real3& normal) HWY_ATTR {
    return blurred(reader, normal, lobe, texelAngle) / panorama.scale();
  });
}

void convolveRow(std::span<const glm::mat3> patches, int side, int row, Texel* texels) {
  fillRow(side, row, texels, [&](const Real3& normal) HWY_ATTR {
    Real3 sum(0.0F);
    for (const glm::mat3& patch : patches) {
      sum = sum + max(normal.x * patch[0] + normal.y * patch[1] + normal.z * patch[2], 0.0F);
    }
    return sum;
  });
}

}  // namespace coppice::detail::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coppice::detail::render {
namespace {

HWY_EXPORT(prefilterRow);
HWY_EXPORT(convolveRow);

constexpr float roughnessOfLevel(int level) {
  const float fraction = static_cast<float>(level) / (Reflections::levelCount - 1);
  return fraction * (0.4F + 0.6F * fraction);
}

/// A golden-angle spiral of half vectors, over the part of the lobe that is above the horizon.
std::vector<Vec4f> lobeOf(double roughness, int count) {
  const double alpha2 = std::max(std::pow(roughness, 4), 1e-12);
  const double covered = 1 / (1 + alpha2);
  std::vector<Vec4f> lobe;
  for (int index = 0; index < count; ++index) {
    const double fraction = covered * (index + 0.5) / count;
    const double cosine2 = (1 - fraction) / (1 - fraction + alpha2 * fraction);
    const double turn = index * 2.39996323;
    const Vec3 halfway(std::sqrt(1 - cosine2) * Vec2(std::cos(turn), std::sin(turn)),
                       std::sqrt(cosine2));
    const double spread = alpha2 / (1 - fraction + alpha2 * fraction);
    lobe.emplace_back(2 * halfway.z * halfway - Vec3(0, 0, 1),
                      covered * 4 * pi * spread * spread / (alpha2 * count));
  }
  return lobe;
}

/// Cuts a panorama into `rows` by twice as many patches. Each matrix takes a normal to the colour
/// that its patch gives a white matt surface, in the units of the panorama's texels.
std::vector<glm::mat3> lightVectorsOf(const MipChain& panorama, int rows) {
  const MipChain::Level& image = panorama.levels()[0];
  // The texels of a tiny panorama are split, so that each patch has several directions.
  const int columns = 2 * rows;
  const int width = image.width * ((2 * columns - 1) / image.width + 1);
  const int height = image.height * ((2 * rows - 1) / image.height + 1);
  struct Meridian {
    int texel;
    float x, z;
  };
  std::vector<Meridian> meridians(width);
  for (int x = 0; x < width; ++x) {
    const double azimuth = 2 * pi * ((x + 0.5) / width - 0.5);
    meridians[x] = {x / (width / image.width), static_cast<float>(std::sin(azimuth)),
                    static_cast<float>(-std::cos(azimuth))};
  }

  std::vector<glm::mat3> patches(static_cast<std::size_t>(rows) * columns, glm::mat3(0));
  const auto addLine = [&](int y, glm::mat3* row) {
    const Texel* texels = &panorama.texels()[y / (height / image.height) * image.stride];
    const double polar = pi * (y + 0.5) / height;
    const double weight = std::sin(polar) * 2 * pi / (static_cast<double>(width) * height);
    const auto level = static_cast<float>(weight * std::sin(polar));
    const auto up = static_cast<float>(weight * std::cos(polar));
    for (int column = 0, x = 0; column < columns; ++column) {
      glm::mat3 sums(0);
      for (const int end = (column + 1) * width / columns; x < end; ++x) {
        const Color color(texels[meridians[x].texel].color());
        sums += glm::mat3(color * meridians[x].x, color, color * meridians[x].z);
      }
      row[column] += glm::mat3(sums[0] * level, sums[1] * up, sums[2] * level);
    }
  };
  parallelFor(rows, 1, [&](std::size_t begin, std::size_t end) {
    for (auto row = static_cast<int>(begin); row < static_cast<int>(end); ++row) {
      for (int y = row * height / rows; y < (row + 1) * height / rows; ++y) {
        addLine(y, &patches[static_cast<std::size_t>(row) * columns]);
      }
    }
  });
  return patches;
}

/// Calls `fill(row, texels)` for each row of a level, in parallel.
template <class Fill>
void fillLevel(Reflections& cube, const MipChain::Level& level, const Fill& fill) {
  parallelFor(6 * level.stride, 1, [&](std::size_t row, std::size_t /*end*/) {
    fill(static_cast<int>(row), &cube.texels[level.first + row * level.stride]);
  });
}

}  // namespace

Reflections prefilter(const MipChain& panorama, int side, int samples) {
  Reflections cube{.scale = panorama.scale()};
  std::int32_t count = 0;
  for (MipChain::Level& level : cube.levels) {
    level = {count, side, side, side + 2};
    count += 6 * level.stride * level.stride;
    side /= 2;
  }
  cube.texels.resize(count);
  for (int index = 0; index < Reflections::levelCount - 1; ++index) {
    const MipChain::Level& level = cube.levels[index];
    const std::vector<Vec4f> lobe =
        lobeOf(roughnessOfLevel(index), index == 0 ? 1 : samples << index);
    fillLevel(cube, level, [&](int row, Texel* texels) {
      HWY_DYNAMIC_DISPATCH(prefilterRow)(panorama, lobe, level.width, row, texels);
    });
  }
  const MipChain::Level& last = cube.levels.back();
  const std::vector<glm::mat3> patches = lightVectorsOf(panorama, std::max(2 * last.width, 16));
  fillLevel(cube, last, [&](int row, Texel* texels) {
    HWY_DYNAMIC_DISPATCH(convolveRow)(patches, last.width, row, texels);
  });
  return cube;
}

}  // namespace coppice::detail::render
#endif
