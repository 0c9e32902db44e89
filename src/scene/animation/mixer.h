#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "coppice/scene/clip.h"

namespace coppice::detail {

/// Poses nodes by a mix of clips. It knows nothing of the passing of time.
class Mixer {
 public:
  /// A clip at one time, or else the rest pose, that covers a share of the layers before it.
  struct Layer {
    std::optional<std::size_t> clip;
    double time = 0;
    double share = 1;
  };

  const std::vector<Clip>& clips() const { return clips_; }
  double duration(std::size_t clip) const { return bindings_[clip].duration; }

  /// Throws and changes nothing unless all its tracks are valid.
  void add(Clip clip);

  /// Sets each property that a layer has a track for, and puts back those that no longer have one.
  void pose(std::span<const Layer> layers);

  /// See `Animator::restPose`.
  std::vector<Track> restPose() const;

  /// Turns to the copies of the nodes, where there are any.
  void relink(const CloneMap& map);

 private:
  /// One property of one node.
  struct Channel {
    std::weak_ptr<Node> target;
    Track::Property property;
    std::size_t first;  // In each of the arrays of numbers.
    std::size_t width;
    bool wanted = false;
    bool driven = false;  // Its value from before that is in `rest_`.

    std::span<double> in(std::vector<double>& numbers) const {
      return std::span(numbers).subspan(first, width);
    }
  };

  struct Binding {
    std::vector<std::size_t> channelOfTrack;
    double duration;
  };

  std::size_t channelFor(const Track& track);
  void claimChannels(std::span<const Layer> layers);
  void mixIn(const Layer& layer);

  std::vector<Clip> clips_;
  std::vector<Binding> bindings_;
  std::vector<Channel> channels_;
  std::multimap<std::weak_ptr<Node>, std::size_t, std::owner_less<>> channelsOfNode_;
  std::vector<double> rest_;
  std::vector<double> mixed_;
  std::vector<double> sampled_;
};

}  // namespace coppice::detail
