#pragma once

#include <cstdint>
#include <functional>

#include "modeling/terrain/height_map.h"

namespace coppice::modeling {

struct RiverOptions {
  float bankSlope = 1;      ///< The rise over run to which the sides of valleys fall in.
  float deposition = 0.5F;  ///< From 0, where rivers carry everything off, to 1.
  float seaLevel = -1e4F;
  int iterations = 5;  ///< At each level of detail.
  std::uint32_t seed = 0;
  std::function<void(double)> reportProgress = [](double) {};
};

/// `heights` are the old ones, less `wear` and plus `sediment`.
struct ErodedLand {
  Raster heights;
  Raster wear;
  Raster sediment;
  Raster area;            ///< That drains through each pixel.
  double carriedOff = 0;  ///< The cubic metres that left by the outlets.
};

/// `strengths` say how deeply rivers cut at each pixel: 0 for not at all, and 1 for mature valleys.
ErodedLand erodeWithRivers(const HeightMap& map, const Raster& strengths,
                           const RiverOptions& options);

}  // namespace coppice::modeling
