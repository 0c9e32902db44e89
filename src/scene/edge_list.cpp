#include "coppice/scene/detail/edge_list.h"

#include <algorithm>
#include <new>

namespace coppice::detail {

EdgeList::~EdgeList() { release(); }

void EdgeList::release() {
  if (capacity_ == 1) {
    inline_.~Edge();
  } else {
    delete[] heap_.storage;
  }
}

void EdgeList::reserveOneMore() {
  const std::ptrdiff_t gap = capacity_ == 1 ? 0 : heap_.first - heap_.storage;
  if (gap + size_ < capacity_) return;
  const std::uint32_t capacity = std::max(size_ + size_ / 2, 4U);
  auto* larger = new Edge[capacity];
  std::move(first(), first() + size_, larger);
  release();
  heap_ = {larger, larger};
  capacity_ = capacity;
}

void EdgeList::insert(std::size_t index, Edge edge) {
  std::move_backward(first() + index, first() + size_, first() + size_ + 1);
  first()[index] = std::move(edge);
  ++size_;
}

Edge EdgeList::take(std::size_t index) {
  Edge edge = std::move(first()[index]);
  if (index < size_ / 2) {
    std::move_backward(first(), first() + index, first() + index + 1);
    ++heap_.first;
  } else {
    std::move(first() + index + 1, first() + size_, first() + index);
  }
  --size_;
  return edge;
}

}  // namespace coppice::detail
