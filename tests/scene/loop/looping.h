#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "coppice/scene/controllers.h"
#include "coppice/scene/frame_loop.h"

#include "scene/fixtures.h"

namespace coppice::test {

/// For each phase, the names of the behaviours that it reached, in order and between spaces.
using PhaseLog = std::map<std::string, std::string>;

/// Writes down each call, and then does what it has been told to do in that phase.
class Witness : public Behaviour {
 public:
  Witness(PhaseLog& log, std::string name) : log_(&log), name_(std::move(name)) {}

  std::map<std::string, std::function<void()>> actions;

 private:
  void initialize(const FrameContext& /*frame*/) override { note("initialize"); }
  void loadContent(const FrameContext& /*frame*/, ContentCache& /*content*/) override {
    note("loadContent");
  }
  void readInput(const FrameContext& /*frame*/) override { note("readInput"); }
  void update(const FrameContext& /*frame*/) override { note("update"); }
  void renderSetup(const FrameContext& /*frame*/) override { note("renderSetup"); }
  void draw(const FrameContext& /*frame*/, Canvas& /*canvas*/) override { note("draw"); }

  void note(const std::string& phase) {
    const auto append = [](std::string& list, const std::string& word) {
      list += (list.empty() ? "" : " ") + word;
    };
    append((*log_)[phase], name_);
    append((*log_)["all"], name_ + "." + phase);
    if (actions.contains(phase)) actions[phase]();
  }

  PhaseLog* log_;
  std::string name_;
};

/// A scene and its loop.
class Looping : public testing::Test {
 protected:
  std::shared_ptr<Witness> watch(Node& node, const std::string& name) {
    return node.attach<Witness>(log_, name);
  }

  /// Adds a transform with a witness of this name.
  std::shared_ptr<Transform> addWatched(Group& parent, const std::string& name) {
    auto node = parent.add<Transform>();
    watch(*node, name);
    return node;
  }

  static void during(const std::string& phase, const Node& node, std::function<void()> action) {
    node.behaviour<Witness>()->actions[phase] = std::move(action);
  }

  PhaseLog nextFrame() {
    log_.clear();
    loop_.step();
    return log_;
  }

  Group& root() { return scene_.root(); }
  Input& input() { return loop_.input(); }

  PhaseLog log_;
  Scene scene_;
  FrameLoop loop_{scene_};
};

}  // namespace coppice::test
