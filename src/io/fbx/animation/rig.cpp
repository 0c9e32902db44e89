#include "io/fbx/animation/rig.h"

#include <algorithm>
#include <cmath>

#include "io/loading/error_context.h"

namespace coppice::detail::fbx {
namespace {

/// The values of `InheritType`, which Autodesk calls RrSs, RSrs and Rrs.
enum class Inheritance : std::uint8_t { ScaleAlongOwnAxes, WholeMatrix, NoScaleOfParent };

Inheritance inheritanceOf(const Element& model) {
  const double type = model.number("InheritType", 1);
  if (type == 0) return Inheritance::ScaleAlongOwnAxes;
  return type == 2 ? Inheritance::NoScaleOfParent : Inheritance::WholeMatrix;
}

/// Such a scale commutes with rotations, and a child can undo it.
bool isUniformAndNotZero(const Vec3& scale) {
  return std::abs(scale.x) > 1e-9 &&
         glm::distance(scale, Vec3(scale.x)) <= 1e-5 * std::abs(scale.x);
}

constexpr std::string_view scaleProperty = ModelPose::properties[ModelPose::scaleIndex];

}  // namespace

/// A joint's scale over time, times those of its sources.
class Rig::ScaleChain {
 public:
  ScaleChain(const Document& document, const Joint* joint, Stack& stack) {
    for (; joint != nullptr && joint->scaleChanges; joint = joint->scaleSource) {
      document.reserve(*joint->model->record, 1, sizeof(AnimatedValue));
      AnimatedValue factor =
          stack.valueOf(*joint->model, scaleProperty, joint->pose.rest()[ModelPose::scaleIndex]);
      if (factor.leavesRest()) {
        factors.push_back(std::move(factor));
      } else {
        fixed_ *= factor.at(0);
      }
    }
    if (joint) fixed_ *= joint->restScale;
  }

  Vec3 at(double time) const {
    Vec3 scale = fixed_;
    for (const AnimatedValue& factor : factors) scale *= factor.at(time);
    return scale;
  }

  std::vector<AnimatedValue> factors;

 private:
  Vec3 fixed_{1};
};

bool isLodGroup(const Element& model) {
  return model.subkind() == "LodGroup" || !model.sourcesOf("NodeAttribute", "LodGroup").empty();
}

Trs Rig::Joint::framePose(Trs own, const Vec3& parentScale) const {
  if (isSplit()) own.scale = Vec3(1);
  if (parent == nullptr) return own;
  if (parent->isSplit()) {
    own.translation *= parentScale;
  } else {
    own.scale /= parentScale;
  }
  return own;
}

Rig::Rig(const Document& document, const ModelTree& tree, std::span<Stack> stacks)
    : document_(&document) {
  joints_.reserve(tree.keys.size());
  for (const Element* model : tree.keys) joints_.push_back({model, ModelPose(*model)});
  std::vector<bool> hasParent(joints_.size());
  // Breadth first, a joint's first parent comes before it.
  for (std::size_t index = 0; index < joints_.size(); ++index) {
    Joint& joint = joints_[index];
    const bool passesMatrix = isLodGroup(*joint.model);
    bool lendsScale = false;
    for (const std::size_t number : tree.children[index]) {
      if (hasParent[number]) continue;
      hasParent[number] = true;
      Joint& child = joints_[number];
      const Vec3 size = glm::abs(child.pose.rest()[ModelPose::scaleIndex]);
      child.magnification = joint.magnification * std::max({size.x, size.y, size.z});
      const Inheritance inheritance = inheritanceOf(*child.model);
      if (passesMatrix || inheritance == Inheritance::WholeMatrix) continue;
      lendsScale = true;
      child.parent = &joint;
      child.scaleSource =
          inheritance == Inheritance::ScaleAlongOwnAxes ? &joint : joint.scaleSource;
    }
    document.reserve(*joint.model->record, stacks.size(), 16);
    withErrorPlace(document, *joint.model->record, [&] { makeNodes(joint, lendsScale, stacks); });
  }
}

void Rig::makeNodes(Joint& joint, bool lendsScale, std::span<Stack> stacks) {
  Trs own = joint.pose.at(joint.pose.rest());
  joint.scaleChanges = lendsScale && std::ranges::any_of(stacks, [&](Stack& stack) {
                         return stack.valueOf(*joint.model, scaleProperty, own.scale).leavesRest();
                       });
  if (joint.scaleSource) {
    own.scale *= joint.scaleSource->restScale;
    joint.scaleChanges |= joint.scaleSource->scaleChanges;
  }
  joint.restScale = own.scale;
  joint.frame = joint.scaled = make<Transform>();
  if (lendsScale && (joint.scaleChanges || !isUniformAndNotZero(own.scale))) {
    joint.scaled = joint.frame->add<Transform>(Trs{.scale = own.scale});
  }
  joint.frame->setName(joint.model->name);
  joint.frame->setTrs(joint.framePose(own, joint.parent ? joint.parent->restScale : Vec3(1)));
}

Transform& Rig::holder(std::size_t parent, std::size_t child) const {
  return joints_[child].parent == &joints_[parent] ? *frame(parent) : *scaled(parent);
}

bool Rig::bakeJoint(const Joint& joint, Stack& stack, Clip& clip) const {
  const ScaleChain sourceScale(*document_, joint.scaleSource, stack);
  const ScaleChain parentScale(*document_, joint.parent, stack);
  imported::CurveRange range = stack.window();
  bool moves = !sourceScale.factors.empty() || !parentScale.factors.empty();
  std::array<AnimatedValue, ModelPose::properties.size()> values;
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = stack.valueOf(*joint.model, ModelPose::properties[index],
                                  joint.pose.rest()[index], joint.pose.order());
    values[index].addCurvesTo(range);
    moves = moves || !range.curves.empty() || values[index].leavesRest();
  }
  if (!moves) return false;
  for (const AnimatedValue& factor : sourceScale.factors) factor.addCurvesTo(range);
  for (const AnimatedValue& factor : parentScale.factors) factor.addCurvesTo(range);

  const auto ownPoseAt = [&](double time) {
    ModelPose::Values now{};
    for (std::size_t index = 0; index < now.size(); ++index) now[index] = values[index].at(time);
    Trs own = joint.pose.at(now);
    own.scale *= sourceScale.at(time);
    return own;
  };
  const auto frameAt = [&](double time) {
    return joint.framePose(ownPoseAt(time), parentScale.at(time));
  };
  bakeTransform(document_->source(), range, frameAt, joint.frame, clip);
  if (joint.isSplit()) {
    const auto scaleAt = [&](double time) { return Trs{.scale = ownPoseAt(time).scale}; };
    bakeTransform(document_->source(), range, scaleAt, joint.scaled, clip);
  }
  return true;
}

bool Rig::bake(Stack& stack, Clip& clip) const {
  bool moves = false;
  // The first is the root, which is no model.
  for (const Joint& joint : std::span(joints_).subspan(1)) {
    checkCancelled();
    moves |= bakeJoint(joint, stack, clip);
  }
  return moves;
}

}  // namespace coppice::detail::fbx
