#pragma once

#include <functional>
#include <memory>
#include <string>
#include <typeindex>
#include <vector>

#include "coppice/io/node_types.h"

namespace coppice::detail {

struct RegisteredNodeType {
  std::type_index type;
  std::string name;
  std::function<Value(const Node&, NodeContext&)> save;
  std::function<std::shared_ptr<Node>(const Value&, const NodeContext&)> load;
};

/// A copy, so that a save or a load holds no lock.
std::vector<RegisteredNodeType> registeredNodeTypes();

/// What a node of a registered or an unknown type saves.
struct CustomData {
  std::string type{};
  Value data{};
  NodeContext context{};
};

/// The absolute folder of a file, which need not exist.
std::filesystem::path absoluteFolderOf(const std::filesystem::path& file);

}  // namespace coppice::detail
