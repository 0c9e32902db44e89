#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "coppice/scene/behaviour.h"
#include "coppice/scene/clip.h"

namespace coppice {

struct PlayOptions {
  bool loop = true;  ///< Without it, the clip holds its last pose.
  /// The seconds over which the clip takes over from what was shown, whatever the speed.
  double fade = 0;
};

/// Plays clips. A loaded model that has any carries one: `root->behaviour<Animator>()`. Every call
/// poses the nodes at once, so it needs no frame loop; in one, it advances by itself. A clone's
/// animator shares the keys, and drives the clone's nodes.
///
/// The rest pose of a property is the value that it had when a clip took it over. It goes back to
/// that once no clip drives it.
class Animator : public Behaviour {
 public:
  /// This and `addClip` throw unless every track is valid: see `validate`.
  explicit Animator(std::vector<Clip> clips = {});
  Animator(const Animator& other);
  ~Animator() override;

  const std::vector<Clip>& clips() const;
  /// Returns its index.
  std::size_t addClip(Clip clip);
  std::optional<std::size_t> findClip(std::string_view name) const;

  /// Starts a clip from its beginning, or from its end if the speed is negative, and ends any
  /// pause. Throws if there is no such clip.
  void play(std::size_t clip, const PlayOptions& options = {});
  void play(std::string_view name, const PlayOptions& options = {});
  /// Returns to the rest pose, over so many seconds.
  void stop(double fade = 0);

  /// The clip last played, unless it was stopped.
  std::optional<std::size_t> currentClip() const;
  /// Whether there is such a clip, and it is neither paused nor at its end.
  bool playing() const;

  /// A pause holds fades too.
  bool paused() const;
  void setPaused(bool paused);

  /// In the current clip, or 0.
  double time() const;
  /// A time outside the clip wraps round if it loops, and is clamped if not. Throws if there is no
  /// current clip.
  void seek(double time);

  /// Of the current clip. The setter throws if there is none.
  bool looping() const;
  void setLooping(bool looping);

  /// 1 at first. Below 0, clips run backwards.
  double speed() const;
  void setSpeed(double speed);

  /// For each property that a clip drives now, a track whose one key is its rest pose.
  std::vector<Track> restPose() const;

  /// What a frame does. `seconds` cannot be negative.
  void advance(double seconds);

  bool idle() const override;

 private:
  struct State;

  void update(const FrameContext& frame) override;
  std::shared_ptr<Behaviour> duplicate(const CloneMap& map) const override;

  std::unique_ptr<State> state_;
};

}  // namespace coppice
