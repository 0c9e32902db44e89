#pragma once

#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "coppice/procscene/procedural_group.h"
#include "coppice/scene/background_work.h"

namespace coppice::detail {

struct ProceduralRequest {
  proc::Procedure procedure;
  ProceduralOptions options;
};

/// A run's outputs and the nodes that show them, or else its failure.
struct ProceduralOutcome {
  proc::Result result{};
  std::shared_ptr<Group> nodes{};
  std::exception_ptr failure{};
};

/// Runs it on this thread, and throws what it fails with.
ProceduralOutcome runProcedural(const ProceduralRequest& request, Progress* progress);

/// The name of the output to show. Throws if there is none.
std::string shownOutput(const proc::Procedure& procedure, const ProceduralOptions& options);

/// A procedural group's thread, which lives only while there is something to run.
class ProcedureRunner : public BackgroundWork {
 public:
  explicit ProcedureRunner(ProceduralGroup& group) : group_(group), notify_(notifier()) {}

  /// Takes the place of any earlier request, whose outcome is never delivered.
  void start(ProceduralRequest request);
  /// Call it before the group goes.
  void stop();
  /// Returns whether there is an outcome to deliver.
  bool waitForRun();
  void show(ProceduralOutcome outcome);

  bool busy() const;
  double progress() const;
  void rethrowFailure() const;

  bool finish() override;
  std::vector<Warning> warnings() const override;

 private:
  void deliver() override;
  bool suits(const Node& node) const override { return &node == &group_; }
  std::shared_ptr<Behaviour> duplicate(const CloneMap& map) const override;
  void work();
  void join();

  ProceduralGroup& group_;
  std::function<void()> notify_;
  std::exception_ptr failure_;
  std::thread thread_;
  int generation_ = 0;  // Of the process that started the thread.

  mutable std::mutex mutex_;  // Guards what follows.
  std::condition_variable stopped_;
  std::optional<ProceduralRequest> next_;
  std::shared_ptr<Progress> progress_;  // Of the run under way.
  std::optional<ProceduralOutcome> outcome_;
  bool working_ = false;
};

struct ProceduralAccess {
  /// A group that has not run, and has read its graph only if `procedure` is given.
  static std::shared_ptr<ProceduralGroup> makeIdle(const std::filesystem::path& graph,
                                                   std::optional<proc::Procedure> procedure,
                                                   ProceduralOptions options);
  static ProcedureRunner& runner(ProceduralGroup& group) { return *group.runner_; }
  static const std::filesystem::path& graph(const ProceduralGroup& group) { return group.graph_; }
};

}  // namespace coppice::detail
