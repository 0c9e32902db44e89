#pragma once

#include <atomic>
#include <cstddef>
#include <initializer_list>
#include <utility>
#include <vector>

namespace coppice {

/// A copy-on-write array. Copies share their elements until one is edited, and may be used on
/// different threads. It converts to `std::span<const T>`.
template <class T>
class Array {
 public:
  using value_type = T;
  using const_iterator = const T*;

  Array() = default;
  Array(std::vector<T> elements) : shared_(new Shared{std::move(elements)}) {}
  Array(std::initializer_list<T> elements) : Array(std::vector<T>(elements)) {}

  Array(const Array& other) noexcept : shared_(other.shared_) {
    if (shared_) shared_->owners.fetch_add(1, std::memory_order_relaxed);
  }
  Array(Array&& other) noexcept : shared_(std::exchange(other.shared_, nullptr)) {}
  Array& operator=(Array other) noexcept {
    std::swap(shared_, other.shared_);
    return *this;
  }
  ~Array() {
    if (shared_ && shared_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) destroy(shared_);
  }

  std::size_t size() const { return shared_ ? shared_->elements.size() : 0; }
  bool empty() const { return size() == 0; }
  /// How many elements its memory has room for.
  std::size_t capacity() const { return shared_ ? shared_->elements.capacity() : 0; }
  const T* data() const { return shared_ ? shared_->elements.data() : nullptr; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size(); }
  const T& operator[](std::size_t index) const { return shared_->elements[index]; }

  /// Whether no other array shares the elements, so that `edit` will not copy them.
  bool unique() const { return shared_ && shared_->owners.load(std::memory_order_acquire) == 1; }

  /// The elements, copied first if they are shared. Do not keep the reference past a copy.
  std::vector<T>& edit() {
    if (!unique()) *this = shared_ ? Array(shared_->elements) : Array(std::vector<T>());
    return shared_->elements;
  }

  bool operator==(const Array& other) const {
    if (size() != other.size()) return false;
    return empty() || shared_ == other.shared_ || shared_->elements == other.shared_->elements;
  }

 private:
  // Not a shared_ptr, whose use_count() does not order a write after another thread's last read.
  struct Shared {
    std::vector<T> elements;
    std::atomic<std::size_t> owners{1};
  };

  // Out of line, or g++ 12 mistakes the counting for a use after free.
  [[gnu::noinline]] static void destroy(Shared* shared) { delete shared; }

  Shared* shared_ = nullptr;
};

}  // namespace coppice
