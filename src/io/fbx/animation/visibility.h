#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "io/fbx/animation/rig.h"

namespace coppice::detail::fbx {

/// Which of a tree's models show, at rest and in motion. No track can hide a node, so where a clip
/// keys visibility, a node above the shapes scales them to nothing.
class Visibility {
 public:
  /// `childrenFirst` has each model after its children. The hidden ones' nodes are hidden at once.
  Visibility(const Document& document, const ModelTree& tree,
             std::span<const std::size_t> childrenFirst, const Rig& rig, std::span<Stack> stacks);

  /// Adds a model's camera or light. No scale puts out a light, so it stays as it is at rest.
  void attach(std::size_t model, const std::shared_ptr<Node>& leaf) const;
  /// The group for a model's `drawables`.
  Group& groupFor(std::size_t model, const std::vector<std::shared_ptr<Drawable>>& drawables);

  /// Adds tracks for what the stack shows and hides. Returns whether it keys or changes any.
  bool bake(Stack& stack, Clip& clip) const;

 private:
  struct Entry {
    const Element* model = nullptr;
    double rest = 1;
    bool isKeyed = false;
    bool isHidden = false;                 ///< For good.
    bool holdsIndependent = false;         ///< A descendant shows, whatever this model does.
    const Entry* keyedAncestor = nullptr;  ///< The nearest whose visibility it inherits.
    Group* content = nullptr;
    std::shared_ptr<Transform> gate{};
  };

  bool isShownAtRest(const Entry& entry) const;

  const Document* document_;
  std::vector<Entry> entries_;
  std::vector<const Entry*> gated_;
};

}  // namespace coppice::detail::fbx
