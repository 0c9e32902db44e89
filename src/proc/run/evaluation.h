#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "proc/run/call_site.h"
#include "proc/run/run_state.h"

namespace coppice::detail {

class Activation;

/// One run of one plan. It works back from the wanted outputs, without recursion, and never waits
/// for a lock: the steps that are ready run side by side, and then the next ones are found.
class Evaluation {
 public:
  /// `inputs` has a value for each row of the plan's table.
  Evaluation(RunState& run, const Plan& plan, std::span<const proc::Data> inputs,
             ProgressShare progress, const CallSite& callSite = {})
      : run_(run), plan_(plan), inputs_(inputs), progress_(progress), callSite_(callSite) {}

  /// Has a value for each output, which is empty unless it is wanted. Call it once.
  std::vector<proc::Data> evaluate(const std::vector<bool>& wanted,
                                   std::vector<proc::NodeTime>* profile = nullptr);

  const std::vector<FileRead>& filesRead() const { return files_; }
  std::vector<Warning>& warnings() { return warnings_; }

  // For activations, while the evaluation itself stands still.
  RunState& run() const { return run_; }
  const Plan& plan() const { return plan_; }
  const CallSite& callSite() const { return callSite_; }
  const proc::Data& value(const Feed& feed) const;
  bool isUsed(std::uint32_t slot) const { return demand_.uses[slot] > 0; }
  bool isGranted(std::uint32_t step, std::size_t input) const;
  ProgressShare shareOfNextStep() const { return progress_.part(heavyDone_, demand_.heavySteps); }

 private:
  static constexpr std::uint32_t noWaiter = 0xFFFFFFFF;

  enum class Stage : std::uint8_t { Idle, Needed, Done };

  struct StepState {
    Stage stage = Stage::Idle;
    std::uint32_t missing = 0;  // Feeds whose steps are not done.
    std::uint32_t firstWaiter = noWaiter;
    std::vector<bool> granted{};  // The lazy inputs that it has asked for.
  };

  struct Waiter {
    std::uint32_t step;
    std::uint32_t next;
  };

  void need(std::uint32_t step);
  void await(std::uint32_t step, const Feed& feed);
  void exploreNeeds();
  void runSteps();
  static void runTogether(std::span<Activation> activations);
  void conclude(Activation& activation);
  void publish(const Activation& activation);
  proc::Data resultOf(std::size_t output) const;

  RunState& run_;
  const Plan& plan_;
  std::span<const proc::Data> inputs_;
  ProgressShare progress_;
  CallSite callSite_;
  std::vector<proc::NodeTime>* profile_ = nullptr;

  Demand demand_;
  std::vector<proc::Data> slots_;
  std::vector<StepState> steps_;
  std::vector<Waiter> waiters_;
  std::vector<std::uint32_t> unexplored_;
  std::vector<std::uint32_t> ready_;
  std::size_t heavyDone_ = 0;

  std::vector<FileRead> files_;
  std::vector<Warning> warnings_;
};

}  // namespace coppice::detail
