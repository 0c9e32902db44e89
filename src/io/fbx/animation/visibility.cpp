#include "io/fbx/animation/visibility.h"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "coppice/scene/light.h"

namespace coppice::detail::fbx {
namespace {

bool isInHiddenLayer(const Element& model) {
  return std::ranges::any_of(model.destinations, [](const Element::Connection& connection) {
    return connection.other->subkind() == "DisplayLayer" &&
           connection.other->number("Show", 1) == 0;
  });
}

/// Blender says that its models do, but hides each by itself.
bool inheritsVisibility(const Document& document, const Element& model) {
  return !document.isFromBlender() && model.number("Visibility Inheritance", 1) != 0;
}

/// 3ds Max fades models, so a visibility may lie between 0 and 1.
bool shows(double visibility) { return visibility > 1e-3; }

bool isSkinned(const std::shared_ptr<Drawable>& drawable) {
  const auto* shape = dynamic_cast<const Shape*>(drawable.get());
  return shape != nullptr && shape->skin();
}

}  // namespace

Visibility::Visibility(const Document& document, const ModelTree& tree,
                       std::span<const std::size_t> childrenFirst, const Rig& rig,
                       std::span<Stack> stacks)
    : document_(&document), entries_(tree.keys.size()) {
  for (const std::size_t index : childrenFirst) {
    Entry& entry = entries_[index];
    entry.model = tree.keys[index];
    entry.rest = entry.model->number("Visibility", 1);
    for (Stack& stack : stacks) {
      entry.isKeyed |= stack.valueOf(*entry.model, "Visibility", {entry.rest, 0, 0}).leavesRest();
    }
    const bool showsAtRest = shows(entry.rest) && entry.model->number("Show", 1) != 0;
    entry.isHidden = (!entry.isKeyed && !showsAtRest) || isInHiddenLayer(*entry.model);
    entry.holdsIndependent = std::ranges::any_of(tree.children[index], [&](std::size_t number) {
      const Entry& child = entries_[number];
      return child.holdsIndependent ||
             (!child.isHidden && !inheritsVisibility(document, *child.model));
    });
  }
  for (const std::size_t index : std::views::reverse(childrenFirst)) {
    Entry& entry = entries_[index];
    entry.content = rig.scaled(index).get();
    const bool hidesOnlyContent = entry.isHidden && entry.holdsIndependent;
    if (hidesOnlyContent) {
      entry.content = entry.content->add<Group>().get();
      entry.content->setVisible(false);
    } else if (entry.isHidden) {
      rig.frame(index)->setVisible(false);
    }
    for (const std::size_t number : tree.children[index]) {
      Entry& child = entries_[number];
      if (!inheritsVisibility(document, *child.model)) continue;
      child.isHidden |= hidesOnlyContent;
      child.keyedAncestor = entry.isKeyed ? &entry : entry.keyedAncestor;
    }
  }
}

Group& Visibility::groupFor(std::size_t model,
                            const std::vector<std::shared_ptr<Drawable>>& drawables) {
  Entry& entry = entries_[model];
  if (drawables.empty() || (!entry.isKeyed && entry.keyedAncestor == nullptr))
    return *entry.content;
  // A skin follows its joints, whatever scales the shape.
  if (std::ranges::any_of(drawables, isSkinned)) {
    document_->warn(*entry.model->record,
                    fmt::format("the animated visibility of {} is left out, since it has a skin",
                                quote(entry.model->name)));
    return *entry.content;
  }
  entry.gate = entry.content->add<Transform>(Trs{.scale = Vec3(isShownAtRest(entry) ? 1 : 0)});
  gated_.push_back(&entry);
  return *entry.gate;
}

bool Visibility::isShownAtRest(const Entry& entry) const {
  for (const Entry* each = &entry; each != nullptr; each = each->keyedAncestor) {
    document_->reserve(*entry.model->record, 1, sizeof(AnimatedValue));
    if (!shows(each->rest)) return false;
  }
  return true;
}

void Visibility::attach(std::size_t model, const std::shared_ptr<Node>& leaf) const {
  const Entry& entry = entries_[model];
  entry.content->addChild(leaf);
  auto* light = dynamic_cast<Light*>(leaf.get());
  if (light == nullptr || (!entry.isKeyed && entry.keyedAncestor == nullptr)) return;
  const bool shown = isShownAtRest(entry);
  light->setVisible(shown);
  document_->warn(*entry.model->record,
                  fmt::format("the animated visibility of light {} is left out, so it stays {}",
                              quote(entry.model->name), shown ? "on" : "off"));
}

bool Visibility::bake(Stack& stack, Clip& clip) const {
  bool changes = false;
  for (const Entry* entry : gated_) {
    imported::CurveRange range = stack.window();
    std::vector<AnimatedValue> values;
    for (const Entry* each = entry; each != nullptr; each = each->keyedAncestor) {
      document_->reserve(*entry->model->record, 1, sizeof(AnimatedValue));
      values.push_back(stack.valueOf(*each->model, "Visibility", {each->rest, 0, 0}));
      values.back().addCurvesTo(range);
    }
    const auto scaleAt = [&](double time) {
      const auto showsNow = [&](const AnimatedValue& value) { return shows(value.at(time).x); };
      return Trs{.scale = Vec3(std::ranges::all_of(values, showsNow) ? 1 : 0)};
    };
    bakeTransform(document_->source(), range, scaleAt, entry->gate, clip);
    changes |= !range.curves.empty() || std::ranges::any_of(values, &AnimatedValue::leavesRest);
  }
  return changes;
}

}  // namespace coppice::detail::fbx
