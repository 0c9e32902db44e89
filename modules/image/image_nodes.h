#pragma once

#include "coppice/proc/module.h"

#include "modeling/image/raster.h"

namespace coppice::modules::image {

void addSourceNodes(proc::Module& module);
void addPatternNodes(proc::Module& module);
void addFilterNodes(proc::Module& module);

inline proc::ChoiceInput<modeling::Border> wrapInput(proc::NodeBuilder& node) {
  return node.choice<modeling::Border>("wrap", {"repeat", "clamp"},
                                       "What lies beyond an edge: the opposite side, so that tiles "
                                       "stay seamless, or the last pixel.");
}

/// `auto` comes out as `Unspecified`.
inline proc::ChoiceInput<ImageKind> contentInput(proc::NodeBuilder& node, std::string description) {
  return node.choice<ImageKind>("content", {"auto", "color", "data"}, std::move(description));
}

/// `filter(kind)`, for the kind that is `chosen` or else for the image's own. Only colour is sure
/// to be used as what it is: a grey image may tint a material, and a file may turn out to hold
/// heights. So any other also gets the result for the opposite use, as its alternative.
template <class Filter>
ImageData filteredByKind(const ImageData& image, ImageKind chosen, const Filter& filter) {
  if (chosen != ImageKind::Unspecified) return filter(chosen);
  if (image.kind() == ImageKind::Colors) return filter(ImageKind::Colors);
  const ImageData data = filter(ImageKind::Data);
  const ImageData color = filter(ImageKind::Colors);
  return image.kind() == ImageKind::Data ? data.withAlternative(color)
                                         : color.as(ImageKind::Unspecified).withAlternative(data);
}

inline proc::Input<proc::Field<Vec3f>> uvInput(proc::NodeBuilder& node) {
  return node.input<proc::Field<Vec3f>>("uv", proc::attributeField<Vec3f>("uv"),
                                        "Where to look: x and y run from 0, 0 at the top left to "
                                        "1, 1. By default, the attribute uv.");
}

}  // namespace coppice::modules::image
