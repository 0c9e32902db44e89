#pragma once

#include <cstddef>

/// Nothing in `coppice::detail` is part of the API.
namespace coppice::detail {

void* poolAllocate(std::size_t bytes, std::size_t alignment);
void poolFree(void* block, std::size_t bytes, std::size_t alignment) noexcept;

template <class T>
struct PoolAllocator {
  using value_type = T;

  PoolAllocator() = default;
  template <class Other>
  PoolAllocator(const PoolAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(poolAllocate(count * sizeof(T), alignof(T)));
  }
  void deallocate(T* block, std::size_t count) { poolFree(block, count * sizeof(T), alignof(T)); }

  bool operator==(const PoolAllocator&) const = default;
};

}  // namespace coppice::detail
