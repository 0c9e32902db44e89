#include "scene/table/world_update.h"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "coppice/core/parallel.h"

namespace coppice::detail {
namespace {

// Answers whether a row, or one above it, has moved.
class MovedAbove {
 public:
  explicit MovedAbove(const RowStore& store) : store_(store) {}

  bool operator()(std::uint32_t start) {
    std::uint32_t row = start;
    for (int step = 0; step < 64; ++step, row = store_.rows[row].parent) {
      if (row == none || row == knownStill_) {
        knownStill_ = start;
        return false;
      }
      if (store_.hasMoved(row)) return true;
    }
    return farAbove(row);
  }

 private:
  // Long climbs are remembered, or a deep chain with a moving leaf at each level would be
  // quadratic.
  bool farAbove(std::uint32_t start) {
    std::uint32_t end = start;
    while (end != none && !store_.hasMoved(end) && !answers_.contains(end))
      end = store_.rows[end].parent;
    const bool moved = end != none && (store_.hasMoved(end) || answers_[end]);
    for (std::uint32_t row = start; row != end; row = store_.rows[row].parent)
      answers_[row] = moved;
    return moved;
  }

  const RowStore& store_;
  std::uint32_t knownStill_ = none;
  std::unordered_map<std::uint32_t, bool> answers_;
};

// Finds the moved rows in some words of the bit set that have no moved row above them.
void findMovedTops(const RowStore& store, std::size_t word, std::size_t end,
                   std::vector<std::uint32_t>& tops) {
  for (; word < end; ++word) {
    forEachLane(store.movedBits[word], [&](std::uint32_t bit) {
      tops.push_back(static_cast<std::uint32_t>(word * 64) + bit);
      prefetch(&store.rows[tops.back()]);
    });
  }
  MovedAbove movedAbove(store);
  std::erase_if(tops, [&](std::uint32_t row) { return movedAbove(store.rows[row].parent); });
}

bool belongsInIndex(const Row& row) { return row.indexed() || row.slot == Row::arriving; }

// The middle of the scene, if that has moved so far from `origin` that rounding would loosen the
// boxes. It is the median of a sample, which a sun or a stray point does not drag away.
std::optional<Vec3> betterOrigin(const RowStore& store, const Vec3& origin) {
  constexpr std::size_t wanted = 31;
  std::array<Vec3, wanted> positions{};
  std::size_t count = 0;
  const std::size_t stride = store.rows.size() / wanted + 1;
  for (std::size_t first = 0; first < store.rows.size(); first += stride) {
    const auto nearby =
        std::span(store.rows)
            .subspan(first, std::min({stride, store.rows.size() - first, std::size_t{16}}));
    const auto found = std::ranges::find_if(nearby, belongsInIndex);
    if (found != nearby.end() && facingOf(found->key) != Facing::Collapsed) {
      positions[count++] = store.packed[first + (found - nearby.begin())].position();
    }
  }
  if (count == 0) return std::nullopt;

  const std::span<Vec3> sample = std::span(positions).first(count);
  Vec3 median(0);
  double spread = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::sort(sample, {}, [axis](const Vec3& position) { return position[axis]; });
    median[axis] = sample[count / 2][axis];
    spread += sample[count * 3 / 4][axis] - sample[count / 4][axis];
  }
  if (glm::distance(median, origin) < 5000 + 16 * spread) return std::nullopt;
  return median;
}

// Scratch space is kept for the next frame, but not that of a first frame or a large load.
template <class Vector>
void recycle(Vector& scratch) {
  scratch.clear();
  if (scratch.capacity() > 65536) scratch.shrink_to_fit();
}

template <class From, class To>
void moveAll(From& from, To& to) {
  to.insert(to.end(), from.begin(), from.end());
  recycle(from);
}

}  // namespace

std::size_t WorldUpdate::run(std::span<const std::uint32_t> alone) {
  RowStore& store = tables_.store;
  total_.rowCount = 0;
  total_.jumps = 0;
  log_.trim(store.rows.size() / 8 + 1024);

  if (store.movedCount > 0) {
    const std::size_t words = store.movedBits.size();
    const std::size_t shares = std::min<std::size_t>(store.movedCount / 512 + 1, 64);
    runRound(words, words / shares + 1, [&](UpdateShare& share, std::size_t word, std::size_t end) {
      findMovedTops(store, word, end, share.tops);
      placeRows(tables_, share, true);
    });
    std::ranges::fill(store.movedBits, 0);
    store.movedCount = 0;
  }
  const auto runRoundOver = [&](std::span<const std::uint32_t> tops, bool descend) {
    const std::size_t grain = descend ? tops.size() / 64 + 1 : 4096;
    runRound(tops.size(), grain, [&](UpdateShare& share, std::size_t first, std::size_t end) {
      share.tops.assign(tops.data() + first, tops.data() + end);
      placeRows(tables_, share, descend);
    });
  };
  while (!total_.deferred.empty()) {
    round_.clear();
    round_.swap(total_.deferred);
    runRoundOver(round_, true);
  }
  runRoundOver(alone, false);
  updateIndex();
  return total_.jumps;
}

template <class Work>
void WorldUpdate::runRound(std::size_t count, std::size_t grain, const Work& work) {
  const std::size_t shares = (count + grain - 1) / grain;
  if (shares_.size() < shares) shares_.resize(shares);
  parallelFor(count, grain, [&](std::size_t first, std::size_t end) {
    work(shares_[first / grain], first, end);
  });
  for (UpdateShare& share : std::span(shares_).first(shares)) {
    log_.add(share.written);
    share.written.clear();
    share.tops.clear();
    moveAll(share.deferred, total_.deferred);
    moveAll(share.arriving, total_.arriving);
    moveAll(share.outgrown, total_.outgrown);
    total_.rowCount += std::exchange(share.rowCount, 0);
    total_.jumps += std::exchange(share.jumps, 0);
  }
}

void WorldUpdate::followScene() {
  const std::optional<Vec3> origin = betterOrigin(tables_.store, tables_.index.origin());
  if (!origin) return;
  tables_.index.clear();
  tables_.index.setOrigin(*origin);
  total_.outgrown.clear();
  total_.arriving.clear();
  for (std::uint32_t row = 0; row < tables_.store.rows.size(); ++row) {
    if (belongsInIndex(tables_.store.rows[row])) total_.arriving.push_back(row);
  }
}

void WorldUpdate::updateIndex() {
  ClusterIndex& index = tables_.index;
  if (!total_.arriving.empty() || !total_.outgrown.empty()) followScene();
  const std::span<const std::uint32_t> arriving = total_.arriving;
  entries_.resize(arriving.size());
  parallelFor(arriving.size(), 4096, [&](std::size_t first, std::size_t end) {
    measureRows(tables_, arriving.subspan(first, end - first),
                std::span(entries_).subspan(first, end - first));
  });
  index.refit(total_.outgrown, total_.rowCount / 512 + 1, entries_);
  index.insert(entries_);
  total_.outgrown.clear();
  recycle(total_.arriving);
  recycle(entries_);
}

}  // namespace coppice::detail
