#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "io/fbx/animation/stack.h"
#include "io/fbx/objects/meshes.h"
#include "io/imported/hierarchy.h"

namespace coppice::detail::fbx {

using ModelTree = imported::NodeGraph<const Element*>;

/// The transforms of a tree's models, at rest and in motion.
///
/// A model may take its parent's scale along its own axes, or not at all, as Maya's joints do. No
/// chain of matrices can say that. So such a parent is split in two: a frame with its name and no
/// scale, which holds those children, and within it a node that scales all else.
class Rig {
 public:
  /// `stacks` tell which scales change.
  Rig(const Document& document, const ModelTree& tree, std::span<Stack> stacks);

  /// These take indices in the tree. The second is the first, unless the model is split.
  const std::shared_ptr<Transform>& frame(std::size_t model) const { return joints_[model].frame; }
  const std::shared_ptr<Transform>& scaled(std::size_t model) const {
    return joints_[model].scaled;
  }
  /// The one of those two that a child belongs in.
  Transform& holder(std::size_t parent, std::size_t child) const;
  /// About how much the model is enlarged at rest, with all its ancestors' scales.
  double magnification(std::size_t model) const { return joints_[model].magnification; }

  /// Adds tracks for all that the stack moves or poses. Returns whether there are any.
  bool bake(Stack& stack, Clip& clip) const;

 private:
  struct Joint {
    const Element* model;
    ModelPose pose;
    const Joint* parent = nullptr;       ///< Null if it inherits the parent's matrix as it is.
    const Joint* scaleSource = nullptr;  ///< The ancestor whose scale multiplies its own.
    Vec3 restScale{1};                   ///< That product.
    bool scaleChanges = false;           ///< Known only for a parent or a source of scale.
    double magnification = 1;
    std::shared_ptr<Transform> frame{};
    std::shared_ptr<Transform> scaled{};

    bool isSplit() const { return frame != scaled; }
    /// From its own pose, with its source's scale multiplied in, and its parent's scale.
    Trs framePose(Trs own, const Vec3& parentScale) const;
  };
  class ScaleChain;

  static void makeNodes(Joint& joint, bool lendsScale, std::span<Stack> stacks);
  bool bakeJoint(const Joint& joint, Stack& stack, Clip& clip) const;

  const Document* document_;
  std::vector<Joint> joints_;
};

/// Whether a model's children are levels of detail.
bool isLodGroup(const Element& model);

}  // namespace coppice::detail::fbx
