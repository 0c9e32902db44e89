#pragma once

#include <concepts>
#include <memory>

#include "coppice/core/error.h"
#include "coppice/scene/node.h"

namespace coppice {

/// A parameter that takes a node however you hold it: by reference, or by a shared or a plain
/// pointer that is not null. It owns nothing.
class NodeRef {
 public:
  NodeRef(const Node& node) : node_(&node) {}
  NodeRef(const Node* node) : node_(node) {
    if (node == nullptr) throw UsageError("a node is needed, but the pointer is null");
  }
  template <std::derived_from<Node> T>
  NodeRef(const std::shared_ptr<T>& node) : NodeRef(node.get()) {}

  const Node& operator*() const { return *node_; }

 private:
  const Node* node_;
};

}  // namespace coppice
