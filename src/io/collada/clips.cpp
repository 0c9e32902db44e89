#include "io/collada/clips.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "io/collada/transforms.h"
#include "io/imported/baking.h"
#include "io/imported/hierarchy.h"

namespace coppice::detail::collada {
namespace {

using Channels = std::vector<const Channel*>;

void bakeNode(const XmlFile& xml, const Channels& channels, imported::CurveRange range,
              const std::shared_ptr<Transform>& node, Clip& clip) {
  std::vector<TransformStep> steps = readTransformSteps(xml, channels.front()->target);
  std::vector<double*> driven;
  for (const Channel* channel : channels) {
    const auto step = std::ranges::find(steps, channel->sid, &TransformStep::sid);
    if (step == steps.end()) continue;
    if (channel->first + channel->curves.size() > step->numbers.size()) {
      xml.fail(channel->element, fmt::format("the channel has more numbers than <{}>", step->tag));
    }
    for (std::size_t index = 0; index < channel->curves.size(); ++index) {
      range.curves.push_back(&channel->curves[index]);
      driven.push_back(&step->numbers[channel->first + index]);
    }
    range.keysOnly |= channel->curves.size() == 16;
  }
  if (driven.empty()) return;
  const auto poseAt = [&](double time) {
    for (std::size_t index = 0; index < driven.size(); ++index) {
      *driven[index] = valueAt(*range.curves[index], time);
    }
    return imported::nearestTrs(productOf(steps));
  };
  bakeTransform(xml.source(), range, poseAt, node, clip);
}

/// A weight without a curve keeps the value that the shapes have.
void bakeMorph(Source& source, const Channels& channels, imported::CurveRange range,
               const std::vector<std::shared_ptr<Shape>>& shapes, Clip& clip) {
  const std::vector<float> rest = shapes.front()->morphWeights();
  std::vector<std::size_t> driven;
  for (const Channel* channel : channels) {
    for (std::size_t index = 0; index < channel->curves.size(); ++index) {
      if (channel->first + index >= rest.size()) break;
      range.curves.push_back(&channel->curves[index]);
      driven.push_back(channel->first + index);
    }
  }
  if (driven.empty()) return;
  const auto weightsAt = [&](double time) {
    std::vector<double> weights(rest.begin(), rest.end());
    for (std::size_t index = 0; index < driven.size(); ++index) {
      weights[driven[index]] = valueAt(*range.curves[index], time);
    }
    return weights;
  };
  bakeWeights(source, range, weightsAt, shapes, clip);
}

Clip bakeClip(const XmlFile& xml, Channels channels, const imported::CurveRange& window,
              const NodesByElement& nodes, const MorphedShapes& morphed) {
  Clip clip;
  std::ranges::sort(channels, {}, [](const Channel* channel) {
    return std::pair(channel->target.offset_debug(), channel->element.offset_debug());
  });
  for (auto first = channels.begin(); first != channels.end();) {
    const pugi::xml_node target = (*first)->target;
    const auto end = std::find_if(
        first, channels.end(), [&](const Channel* channel) { return channel->target != target; });
    const Channels own(std::exchange(first, end), end);
    if (const auto node = nodes.find(target); node != nodes.end()) {
      bakeNode(xml, own, window, std::static_pointer_cast<Transform>(node->second), clip);
    } else if (const auto shapes = morphed.find(target); shapes != morphed.end()) {
      bakeMorph(xml.source(), own, window, shapes->second, clip);
    }
  }
  return clip;
}

Channels channelsOfClip(const Library& library, pugi::xml_node clip,
                        const std::map<pugi::xml_node, const Channel*>& byElement) {
  Channels channels;
  for (const pugi::xml_node instance : clip.children("instance_animation")) {
    library.follow(instance, "url", "animation").find_node([&](pugi::xml_node element) {
      library.reserve(clip, 1, sizeof(Track));
      if (const auto found = byElement.find(element); found != byElement.end()) {
        channels.push_back(found->second);
      }
      return false;
    });
  }
  return channels;
}

}  // namespace

std::vector<Clip> readClips(const Library& library, const std::vector<Channel>& channels,
                            const NodesByElement& nodes, const MorphedShapes& morphed) {
  const XmlFile& xml = library.xml();
  Channels all;
  std::map<pugi::xml_node, const Channel*> byElement;
  for (const Channel& channel : channels) all.push_back(byElement[channel.element] = &channel);

  std::vector<Clip> clips;
  const auto add = [&](Channels played, const imported::CurveRange& window, std::string name) {
    Clip clip = bakeClip(xml, std::move(played), window, nodes, morphed);
    clip.name = std::move(name);
    if (!clip.tracks.empty()) clips.push_back(std::move(clip));
  };
  for (const pugi::xml_node list : xml.root().children("library_animation_clips")) {
    for (const pugi::xml_node clip : list.children("animation_clip")) {
      const auto time = [&](const char* name) {
        const std::string_view text = xmlAttribute(clip, name);
        return text.empty() ? 0 : xml.finiteNumbers(clip, text, 1, name).front();
      };
      add(channelsOfClip(library, clip, byElement), {.start = time("start"), .end = time("end")},
          labelOf(clip));
    }
  }
  if (clips.empty()) add(all, {}, "default");
  return clips;
}

}  // namespace coppice::detail::collada
