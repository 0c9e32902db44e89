#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "coppice/core/math.h"

#include "codecs/ktx/huffman.h"

namespace coppice::detail::ktx {

/// How the slices of a file are coded.
struct SliceModel {
  std::uint32_t endpointCount;
  std::uint32_t selectorCount;
  HuffmanCode predictions;
  HuffmanCode endpointDeltas;
  HuffmanCode selectors;
  HuffmanCode selectorRuns;
  std::uint32_t historySize;
};

SliceModel readSliceModel(ByteSpan tables, std::uint32_t endpointCount,
                          std::uint32_t selectorCount);

/// An ETC1S block, as its entries in the two codebooks.
struct BlockIndices {
  std::uint16_t endpoint;
  std::uint16_t selector;
};

/// The blocks of an image, in rows. Their indices are below the model's counts.
std::vector<BlockIndices> decodeSlice(ByteSpan slice, const SliceModel& model, Size size);

}  // namespace coppice::detail::ktx
