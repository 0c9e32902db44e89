#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "coppice/scene/path.h"

namespace coppice {

enum class Visit {
  Continue,
  Prune,  ///< Skip this node's children.
  Stop,
};

/// Visits every placement at and below `start`, hidden ones too, depth first and in child order.
/// The visitor may edit the graph: children are read after their parent's visit, and one that is
/// removed before its turn is skipped.
void traverse(const Path& start, const std::function<Visit(const Path&)>& visitor);

namespace detail {
std::vector<std::shared_ptr<Node>> findNodes(const Node& start, std::string_view name,
                                             bool (*accepts)(const Node*), bool firstOnly);

template <class T>
bool isOfType(const Node* node) {
  return dynamic_cast<const T*>(node) != nullptr;
}
}  // namespace detail

/// The nodes of type `T` at and below `start`, each once, in depth-first order. With a name, only
/// those so called. `a/b/c` is a `c` below a `b` below an `a`, with only unnamed nodes in between;
/// it also matches a node whose whole name that is.
template <class T = Node>
std::vector<std::shared_ptr<T>> findAll(NodeRef start, std::string_view name = {}) {
  std::vector<std::shared_ptr<T>> found;
  for (auto& node : detail::findNodes(*start, name, detail::isOfType<T>, false)) {
    found.push_back(std::static_pointer_cast<T>(std::move(node)));
  }
  return found;
}

/// The first of those, or null.
template <class T = Node>
std::shared_ptr<T> find(NodeRef start, std::string_view name = {}) {
  auto found = detail::findNodes(*start, name, detail::isOfType<T>, true);
  return found.empty() ? nullptr : std::static_pointer_cast<T>(std::move(found.front()));
}

}  // namespace coppice
