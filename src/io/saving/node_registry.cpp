#include "io/saving/node_registry.h"

#include <mutex>

#include "coppice/scene/clone.h"

namespace coppice {
namespace detail {
namespace {

struct NodeRegistry {
  std::mutex mutex;
  std::vector<RegisteredNodeType> types;
};

// Never destroyed: its functions may belong to a library that has been unloaded by then.
NodeRegistry& nodeRegistry() {
  static auto* const registry = new NodeRegistry;
  return *registry;
}

}  // namespace

void registerNodeType(std::type_index type, std::string name,
                      std::function<Value(const Node&, NodeContext&)> save,
                      std::function<std::shared_ptr<Node>(const Value&, const NodeContext&)> load) {
  if (name.empty() || !load) throw UsageError("a node type needs a name and both its functions");
  auto& [mutex, types] = nodeRegistry();
  const std::scoped_lock lock(mutex);
  std::erase_if(types, [&](const RegisteredNodeType& earlier) {
    return earlier.type == type || earlier.name == name;
  });
  types.push_back({type, std::move(name), std::move(save), std::move(load)});
}

std::vector<RegisteredNodeType> registeredNodeTypes() {
  auto& [mutex, types] = nodeRegistry();
  const std::scoped_lock lock(mutex);
  return types;
}

std::filesystem::path absoluteFolderOf(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::absolute(file, ignored).lexically_normal().parent_path();
}

}  // namespace detail

std::shared_ptr<Behaviour> UnknownType::duplicate(const CloneMap& map) const {
  auto copy = std::make_shared<UnknownType>(*this);
  for (std::shared_ptr<Object>& part : copy->context_.parts) part = map.counterpart(part);
  return copy;
}

}  // namespace coppice
