#pragma once

#include "modeling/noise/noise.h"

/// The vector code behind noise.h. For two dimensions, the third array of coordinates is null.
namespace coppice::modeling {

void sampleOctaves(const FractalOptions& options, std::span<const NoiseLattice> octaves,
                   const NoisePoints& points, float* values);

/// Fills `edges` if it is not null, and otherwise `results`.
void sampleCells(const NoiseLattice& lattice, float jitter, const NoisePoints& points,
                 const CellResults& results, float* edges);

}  // namespace coppice::modeling
