#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/robot/assembly.h"
#include "io/sdf/includes.h"

namespace coppice::detail::sdf {

/// Everything in a file that has a pose and can be named, with the contents of included models.
class FrameGraph {
 public:
  /// The first frame, which is also the outermost scope.
  static constexpr std::size_t world = 0;

  enum class Kind { Model, Link, Joint, Frame, Light };

  struct Frame {
    Kind kind = Kind::Model;
    RobotElement element{};
    std::string name{};
    std::size_t model = world;      ///< The frame of the model that it is in.
    RobotElement include{};         ///< What brought it in, if anything did.
    std::shared_ptr<Node> nodes{};  ///< Of an included model in another format.
    RigidPose pose{};               ///< In the world.

    /// Whether it is a model whose contents belong to the one around it.
    bool isMerged() const;
  };

  /// `top` is a `<world>`, or the `<sdf>` of a file without one.
  explicit FrameGraph(RobotElement top);

  /// Each model comes before its contents.
  const std::vector<Frame>& frames() const { return frames_; }
  const Frame& operator[](std::size_t frame) const { return frames_[frame]; }

  /// The frame that a name means within a model. Fails at `user` if there is none.
  std::size_t frameNamed(std::string_view name, std::size_t model, RobotElement user) const;
  /// The link that a frame moves with, or `world`.
  std::size_t linkOf(std::size_t frame) const;
  /// In the world, for an element whose `<pose>` is by default relative to `base`.
  RigidPose poseOf(RobotElement element, std::size_t base, std::size_t model) const;
  /// The joint that a name means within a model, if any.
  std::optional<std::size_t> jointNamed(std::string_view name, std::size_t model) const {
    return findFrom(name, model, true);
  }

 private:
  /// Before version 1.7, a joint may have a link's name.
  struct Scope {
    std::map<std::string, std::size_t, std::less<>> frames{};
    std::map<std::string, std::size_t, std::less<>> joints{};
    std::optional<std::size_t> firstLink{};
    std::optional<std::size_t> firstModel{};
    int depth = 0;
  };

  void addContents(std::size_t model);
  void addIncluded(RobotElement include, std::size_t model);
  void add(Frame frame);
  std::optional<std::size_t> findIn(std::string_view name, std::size_t model,
                                    bool jointsOnly) const;
  std::optional<std::size_t> findFrom(std::string_view name, std::size_t model,
                                      bool jointsOnly) const;
  /// The frame that this one moves with, one step nearer to a link.
  std::size_t attachmentOf(std::size_t index) const;
  void resolvePoses();

  Includes includes_;
  std::vector<Frame> frames_;
  std::map<std::size_t, Scope> scopes_;
};

}  // namespace coppice::detail::sdf
