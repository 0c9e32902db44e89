#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace coppice {
class Node;
}

namespace coppice::detail {

/// The upper end of an edge from a group to a child.
struct Edge {
  std::shared_ptr<Node> child;
  std::uint32_t slot = 0;  ///< Among the child's links.
  bool folded = false;     ///< As in that link.
};

/// A group's edges in order. Most groups have one child, which is kept inline.
class EdgeList {
 public:
  EdgeList() : inline_() {}
  EdgeList(const EdgeList&) = delete;
  EdgeList& operator=(const EdgeList&) = delete;
  ~EdgeList();

  std::span<const Edge> all() const { return {capacity_ == 1 ? &inline_ : heap_.first, size_}; }

  /// After this, one `insert` cannot fail.
  void reserveOneMore();
  void insert(std::size_t index, Edge edge);
  Edge take(std::size_t index);

 private:
  // A removal closes its gap from the nearer end, so the edges may start part of the way in.
  struct Heap {
    Edge* storage;
    Edge* first;
  };

  Edge* first() { return capacity_ == 1 ? &inline_ : heap_.first; }
  void release();

  union {
    Edge inline_;
    Heap heap_;
  };
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 1;
};

}  // namespace coppice::detail
