#include "render/cpu/layers.h"

#include <algorithm>
#include <numeric>

namespace coppice::detail::render::cpu {
namespace {

/// Cuts the longer side between blocks.
std::array<Rect, 2> halvesOf(const Rect& whole) {
  std::array halves{whole, whole};
  if (whole.width() > whole.height()) {
    halves[0].right = halves[1].left = whole.left + (whole.width() + 7) / 8 * 4;
  } else {
    halves[0].bottom = halves[1].top = whole.top + (whole.height() + 7) / 8 * 4;
  }
  return halves;
}

/// Most lists are short, and nearly in order already.
template <class Entry>
void sortByDepth(std::span<Entry> entries) {
  if (entries.size() > 48) {
    std::ranges::sort(entries, {}, &Entry::depth);
    return;
  }
  for (std::size_t next = 1; next < entries.size(); ++next) {
    const Entry entry = entries[next];
    std::size_t place = next;
    for (; place > 0 && entries[place - 1].depth > entry.depth; --place)
      entries[place] = entries[place - 1];
    entries[place] = entry;
  }
}

}  // namespace

void LayerBlender::blend(Tile& tile, const ShadeContext& context, RasterPass pass,
                         std::span<const std::uint32_t> instances, Order order,
                         TileColors& colors) {
  // Where surfaces lie very deep, the tile is done in parts, which bounds the memory.
  constexpr std::size_t mostLayers = 64 * tilePixels;
  const bool divisible = pass.scissor.width() > 4 || pass.scissor.height() > 4;
  const std::size_t visits = tile.visits.size();
  layers_.clear();
  pass.output = RasterPass::Output::Fragments;
  pass.consume = [&](Fragments& fragments) {
    shadeLayers(context, fragments, colors.samples, layers_);
    return !divisible || layers_.size() < mostLayers - Fragments::capacity;
  };
  const bool whole = rasterize(tile, pass, instances);
  if (whole && !layers_.empty()) composite(tile, order, colors);
  tile.visits.resize(visits);
  if (whole) return;
  for (const Rect& half : halvesOf(pass.scissor)) {
    pass.scissor = half;
    blend(tile, context, pass, instances, order, colors);
  }
}

void LayerBlender::composite(const Tile& tile, Order order, TileColors& colors) {
  ends_.fill(0);
  for (const Layer& layer : layers_) ++ends_[layer.pixel + 1];
  std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
  entries_.resize(layers_.size());
  for (std::uint32_t index = 0; index < layers_.size(); ++index) {
    entries_[ends_[layers_[index].pixel]++] = {layers_[index].depth, index};
  }
  std::uint32_t first = 0;
  for (int pixel = 0; pixel < tilePixels; ++pixel) {
    const std::span entries(entries_.data() + first, ends_[pixel] - first);
    first = ends_[pixel];
    if (entries.empty()) continue;
    if (entries.size() > 1) sort(tile, entries, order);
    TileColors::Pixel own(colors, pixel);
    for (const Entry& entry : entries) {
      own.addBehind(layers_[entry.layer].color, layers_[entry.layer].sampleBits);
    }
  }
}

// From front to back.
void LayerBlender::sort(const Tile& tile, std::span<Entry> entries, Order order) const {
  const auto sortAsDrawn = [&](std::span<Entry> some) {
    std::ranges::sort(some, std::greater(),
                      [&](const Entry& entry) { return tile.orderOf(layers_[entry.layer].id); });
  };
  if (order == Order::AsDrawn) {
    sortAsDrawn(entries);
    return;
  }
  sortByDepth(entries);
  for (std::size_t first = 0; first + 1 < entries.size();) {
    const Layer& nearest = layers_[entries[first].layer];
    const float plane = nearest.depth + nearest.tolerance;
    unsigned covered = nearest.sampleBits;
    unsigned overlaps = 0;  // Neighbours on one surface have none, and need no order.
    std::size_t end = first + 1;
    for (; end < entries.size() && entries[end].depth <= plane; ++end) {
      overlaps |= covered & layers_[entries[end].layer].sampleBits;
      covered |= layers_[entries[end].layer].sampleBits;
    }
    if (overlaps != 0) sortAsDrawn(entries.subspan(first, end - first));
    first = end;
  }
}

}  // namespace coppice::detail::render::cpu
