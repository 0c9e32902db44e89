#include "io/fbx/visibility.h"

#include <algorithm>

namespace coppice::detail::fbx {
namespace {

bool hidesItself(const Element& model) {
  const auto isHiddenLayer = [](const Element::Connection& connection) {
    return connection.other->subkind() == "DisplayLayer" &&
           connection.other->number("Show", 1) == 0;
  };
  return model.number("Visibility", 1) == 0 ||
         std::ranges::any_of(model.destinations, isHiddenLayer);
}

}  // namespace

std::vector<Visibility> readVisibilities(const ModelTree& tree,
                                         std::span<const std::size_t> childrenFirst) {
  const std::size_t count = tree.keys.size();
  const auto inherits = [&](std::size_t model) {
    return tree.keys[model]->number("Visibility Inheritance", 1) != 0;
  };
  // Whether it, or a descendant, shows even if its parent is hidden.
  std::vector<bool> escapes(count);
  std::vector<bool> holdsEscapee(count);
  std::vector<bool> hidden(count);
  for (const std::size_t model : childrenFirst) {
    hidden[model] = hidesItself(*tree.keys[model]);
    holdsEscapee[model] = std::ranges::any_of(
        tree.children[model], [&](std::size_t child) -> bool { return escapes[child]; });
    escapes[model] = holdsEscapee[model] || (!hidden[model] && !inherits(model));
  }
  std::vector<Visibility> visibilities(count, Visibility::Visible);
  for (auto model = childrenFirst.rbegin(); model != childrenFirst.rend(); ++model) {
    if (!hidden[*model]) continue;
    visibilities[*model] = holdsEscapee[*model] ? Visibility::OwnContentHidden : Visibility::Hidden;
    if (!holdsEscapee[*model]) continue;
    for (const std::size_t child : tree.children[*model])
      hidden[child] = hidden[child] || inherits(child);
  }
  return visibilities;
}

}  // namespace coppice::detail::fbx
