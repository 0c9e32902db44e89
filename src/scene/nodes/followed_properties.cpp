#include "scene/nodes/followed_properties.h"

#include "coppice/scene/effect_groups.h"
#include "coppice/scene/joint.h"
#include "coppice/scene/lod.h"
#include "coppice/scene/overlay.h"
#include "coppice/scene/paged_group.h"
#include "coppice/scene/switch_group.h"

namespace coppice::detail {

std::vector<FollowedProperty> followedProperties(const Node& leader) {
  std::vector<FollowedProperty> properties;
  const auto add = [&]<class T, class Result>(Result (T::*get)() const, auto set) {
    if (const auto* typed = dynamic_cast<const T*>(&leader)) {
      properties.push_back(followedProperty(*typed, get, set));
    }
  };
  add(&Object::name, &Object::setName);
  add(&Object::userData, &Object::setUserData);
  add(&BoundsGroup::stroke, &BoundsGroup::setStroke);
  add(&HighlightGroup::stroke, &HighlightGroup::setStroke);
  add(&TransparentGroup::transparency, &TransparentGroup::setTransparency);
  add(&SwitchGroup::control, &SwitchGroup::setControl);
  add(&ViewportOverlay::anchor, &ViewportOverlay::setAnchor);
  add(&Lod::minSizes, &Lod::setMinSizes);
  add(&Lod::hysteresis, &Lod::setHysteresis);
  add(&Lod::referenceBox, &Lod::setReferenceBox);
  add(&PagedGroup::source, &PagedGroup::setSource);
  add(&PagedGroup::bounds, &PagedGroup::setBounds);
  add(&PagedGroup::range, &PagedGroup::setRange);
  add(&Joint::value, [](Joint& joint, double value) {
    if (joint.hasValue()) joint.setValue(value);
  });
  return properties;
}

}  // namespace coppice::detail
