// KTX 2.0, "ETC1S Slice Decoding". A block's endpoint is a neighbor's, or a step from the last one.
// Its selector is named outright, or by its place among those that were used lately.

#include "codecs/ktx/etc1s_slice.h"

#include <utility>

#include "coppice/core/progress.h"

#include "codecs/ktx/blocks.h"

namespace coppice::detail::ktx {
namespace {

constexpr std::uint64_t shortestRun = 3;

/// A number in chunks, the lowest first. A bit after each says whether another follows.
std::uint64_t readChunked(BitReader& bits, unsigned chunkBits) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 32; shift += chunkBits) {
    value |= std::uint64_t{bits.read(chunkBits)} << shift;
    if (bits.read(1) == 0) return value;
  }
  throwBroken("an ETC1S slice has a run of more than 32 bits");
}

enum class Prediction { Left, Above, AboveLeft, Delta };

/// Says where each block's endpoint comes from. One symbol serves a group of 2 × 2 blocks.
class PredictionDecoder {
 public:
  explicit PredictionDecoder(const SliceModel& model) : code_(model.predictions) {}

  Prediction next(BitReader& bits, std::size_t x, std::size_t y) {
    if (x % 2 == 0 && y % 2 == 0) {
      if (x == 0) groups_.clear();
      groups_.push_back(nextGroup(bits));
    }
    return static_cast<Prediction>((groups_[x / 2] >> (2 * (x % 2) + 4 * (y % 2))) & 3);
  }

 private:
  std::uint8_t nextGroup(BitReader& bits) {
    constexpr std::uint32_t runSymbol = 256;
    if (repeats_ > 0) {
      --repeats_;
    } else if (const std::uint32_t symbol = code_.decode(bits); symbol == runSymbol) {
      repeats_ = readChunked(bits, 4) + shortestRun - 1;
    } else {
      last_ = static_cast<std::uint8_t>(symbol);
    }
    return last_;
  }

  const HuffmanCode& code_;
  std::vector<std::uint8_t> groups_;  ///< Of these two rows.
  std::uint8_t last_ = 0;
  std::uint64_t repeats_ = 0;
};

/// Its symbols are the codebook's entries, then the places in the history, then one for a run.
class SelectorDecoder {
 public:
  explicit SelectorDecoder(const SliceModel& model)
      : model_(model), history_(model.historySize), nextPlace_(history_.size() / 2) {}

  std::uint16_t next(BitReader& bits) {
    if (repeats_ > 0) {
      --repeats_;
      return recall(0);
    }
    const std::uint32_t symbol = model_.selectors.decode(bits);
    if (symbol < model_.selectorCount) return remember(static_cast<std::uint16_t>(symbol));
    if (symbol - model_.selectorCount != history_.size()) {
      return recall(symbol - model_.selectorCount);
    }
    constexpr std::uint32_t longRun = 63;
    const std::uint32_t run = model_.selectorRuns.decode(bits);
    repeats_ = (run == longRun ? readChunked(bits, 7) : run) + shortestRun - 1;
    return recall(0);
  }

 private:
  /// New entries take turns in the back half.
  std::uint16_t remember(std::uint16_t selector) {
    if (history_.empty()) return selector;
    history_[nextPlace_++] = selector;
    if (nextPlace_ == history_.size()) nextPlace_ = history_.size() / 2;
    return selector;
  }

  /// An entry that is used moves halfway to the front.
  std::uint16_t recall(std::size_t place) {
    if (place >= history_.size()) throwBroken("an ETC1S block has a selector that does not exist");
    std::swap(history_[place], history_[place / 2]);
    return history_[place / 2];
  }

  const SliceModel& model_;
  std::vector<std::uint16_t> history_;
  std::size_t nextPlace_;
  std::uint64_t repeats_ = 0;
};

std::uint16_t steppedEndpoint(BitReader& bits, const SliceModel& model, std::uint32_t last) {
  std::uint32_t endpoint = last + model.endpointDeltas.decode(bits);
  if (endpoint >= model.endpointCount) endpoint -= model.endpointCount;
  if (endpoint >= model.endpointCount) {
    throwBroken("an ETC1S block has an endpoint that does not exist");
  }
  return static_cast<std::uint16_t>(endpoint);
}

/// How many blocks before the one at (x, y) is the neighbor that a prediction names.
std::size_t distanceTo(Prediction neighbor, std::size_t x, std::size_t y, std::size_t columns) {
  const std::size_t left = neighbor == Prediction::Above ? 0 : 1;
  const std::size_t up = neighbor == Prediction::Left ? 0 : 1;
  if (left > x || up > y) throwBroken("an ETC1S block refers to one outside the image");
  return up * columns + left;
}

}  // namespace

SliceModel readSliceModel(ByteSpan tables, std::uint32_t endpointCount,
                          std::uint32_t selectorCount) {
  if (endpointCount == 0 || selectorCount == 0) throwBroken("an ETC1S codebook is empty");
  BitReader bits(tables);
  return {.endpointCount = endpointCount,
          .selectorCount = selectorCount,
          .predictions = HuffmanCode::read(bits),
          .endpointDeltas = HuffmanCode::read(bits),
          .selectors = HuffmanCode::read(bits),
          .selectorRuns = HuffmanCode::read(bits),
          .historySize = bits.read(13)};
}

std::vector<BlockIndices> decodeSlice(ByteSpan slice, const SliceModel& model, Size size) {
  const std::size_t columns = blocksAlong(size.width);
  BitReader bits(slice);
  PredictionDecoder predictions(model);
  SelectorDecoder selectors(model);
  std::vector<BlockIndices> blocks;  // Not reserved, as the size is only what the header claims.
  std::uint16_t endpoint = 0;
  for (std::size_t y = 0; y < blocksAlong(size.height); ++y) {
    checkCancelled();
    for (std::size_t x = 0; x < columns; ++x) {
      const Prediction prediction = predictions.next(bits, x, y);
      endpoint = prediction == Prediction::Delta
                     ? steppedEndpoint(bits, model, endpoint)
                     : blocks[blocks.size() - distanceTo(prediction, x, y, columns)].endpoint;
      blocks.push_back({endpoint, selectors.next(bits)});
    }
  }
  return blocks;
}

}  // namespace coppice::detail::ktx
