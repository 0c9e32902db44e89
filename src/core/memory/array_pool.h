#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "coppice/core/array.h"

#include "core/memory/filled_vector.h"

namespace coppice::detail {

/// Hands out the arrays of results, and takes one back once its result has been dropped. Fresh
/// memory would cost more to map and clear than a simple picture or scan takes to make.
template <class Element>
class ArrayPool {
 public:
  /// Gives `array` this many elements of any value, and returns them to be written.
  std::span<Element> acquire(Array<Element>& array, std::size_t count) {
    std::erase_if(buffers_, [&](const Array<Element>& old) { return old.size() != count; });
    auto free = std::ranges::find_if(buffers_, &Array<Element>::unique);
    if (free == buffers_.end()) {
      if (buffers_.size() == capacity) buffers_.erase(buffers_.begin());
      free = buffers_.insert(buffers_.end(), filledVector<Element>(count));
    }
    const std::span<Element> elements = free->edit();
    array = *free;
    return elements;
  }

 private:
  // A loop often holds its last result while it makes the next.
  static constexpr std::size_t capacity = 2;

  std::vector<Array<Element>> buffers_;
};

}  // namespace coppice::detail
