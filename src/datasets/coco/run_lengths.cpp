#include "datasets/coco/run_lengths.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

namespace coppice::detail::datasets {
namespace {

/// The places, counted down the columns, whose pixels differ from those above. Beyond the top and
/// the bottom there is background.
std::vector<std::int64_t> columnEdges(const Mask& mask) {
  std::vector<std::int64_t> edges;
  std::vector<int> above;  // Where a row's runs start and end.
  std::vector<int> row;
  std::vector<int> changed;
  auto run = mask.runs.begin();
  for (int y = 0; run != mask.runs.end() || !above.empty(); ++y) {
    if (above.empty()) y = run->y;
    row.clear();
    for (; run != mask.runs.end() && run->y == y; ++run) {
      row.push_back(run->left);
      row.push_back(run->right);
    }
    changed.clear();
    std::ranges::set_symmetric_difference(above, row, std::back_inserter(changed));
    for (std::size_t index = 0; index < changed.size(); index += 2) {
      for (std::int64_t x = changed[index]; x < changed[index + 1]; ++x) {
        edges.push_back(x * mask.size.height + y);
      }
    }
    above.swap(row);
  }
  std::ranges::sort(edges);
  return edges;
}

/// Five bits a character, lowest first, in two's complement. A sixth says that more follow.
void appendCount(std::string& text, std::int64_t count) {
  for (; count < -16 || count >= 16; count >>= 5)
    text += static_cast<char>('0' + 32 + (count & 31));
  text += static_cast<char>('0' + (count & 31));
}

}  // namespace

std::string compressedRunLengths(const Mask& mask) {
  const std::int64_t pixels = std::int64_t{mask.size.width} * mask.size.height;
  std::vector<std::int64_t> ends;
  for (const std::int64_t edge : columnEdges(mask)) {
    // A run goes on from the foot of one column to the head of the next.
    if (!ends.empty() && ends.back() == edge) {
      ends.pop_back();
    } else {
      ends.push_back(edge);
    }
  }
  if (ends.empty() || ends.back() != pixels) ends.push_back(pixels);

  const auto length = [&](std::size_t run) { return ends[run] - (run > 0 ? ends[run - 1] : 0); };
  std::string text;
  for (std::size_t run = 0; run < ends.size(); ++run) {
    appendCount(text, length(run) - (run > 2 ? length(run - 2) : 0));
  }
  return text;
}

}  // namespace coppice::detail::datasets
