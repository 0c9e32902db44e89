#include "coppice/procscene/procedural_group.h"

#include <cmath>

#include "coppice/scene/clone.h"

#include "procscene/procedure_runner.h"
#include "procscene/saving.h"

namespace coppice {

ProceduralGroup::ProceduralGroup(const detail::ProceduralAccess& /*permission*/,
                                 std::filesystem::path graph, ProceduralOptions options)
    : graph_(std::move(graph)),
      options_(std::move(options)),
      runner_(std::make_shared<detail::ProcedureRunner>(*this)) {
  detail::registerProceduralSaving();
  attach(runner_);
}

ProceduralGroup::ProceduralGroup(const std::filesystem::path& graph, ProceduralOptions options)
    : ProceduralGroup(proc::Engine::shared().load(graph), std::move(options)) {}

ProceduralGroup::ProceduralGroup(const proc::Procedure& procedure, ProceduralOptions options)
    : ProceduralGroup(detail::ProceduralAccess(), detail::absoluteGraphPath(procedure.file()),
                      std::move(options)) {
  procedure_ = procedure;
  detail::shownOutput(procedure, options_);
  for (auto& [name, value] : options_.inputs) value = procedure.accept(name, value);
  rerun();
}

ProceduralGroup::~ProceduralGroup() { runner_->stop(); }

const proc::Procedure& ProceduralGroup::procedure() const {
  if (!procedure_) procedure_ = detail::engineForSavedGroups().load(graph_);
  return *procedure_;
}

void ProceduralGroup::set(const std::string& input, const proc::Data& value) {
  proc::Data accepted = procedure().accept(input, value);
  options_.inputs[input] = std::move(accepted);
  rerun();
}

void ProceduralGroup::setTime(double seconds) {
  if (!std::isfinite(seconds)) throw UsageError("the time must be finite");
  const bool matters = procedure().usesTime() && seconds != options_.time;
  options_.time = seconds;
  if (matters) rerun();
}

void ProceduralGroup::rerun() { runner_->start({procedure(), options_}); }

bool ProceduralGroup::busy() const { return runner_->busy(); }

double ProceduralGroup::progress() const { return runner_->progress(); }

void ProceduralGroup::wait() {
  const auto keptAlive = weak_from_this().lock();  // A slot may drop the group.
  while (runner_->finish()) {
  }
  runner_->rethrowFailure();
}

void ProceduralGroup::waitForRun() const { runner_->waitForRun(); }

std::shared_ptr<Object> ProceduralGroup::duplicate(CloneMap& /*map*/) const {
  const auto copy = detail::ProceduralAccess::makeIdle(graph_, procedure_, options_);
  copy->result_ = result_;
  if (busy()) copy->rerun();
  return copy;
}

std::shared_ptr<ProceduralGroup> detail::ProceduralAccess::makeIdle(
    const std::filesystem::path& graph, std::optional<proc::Procedure> procedure,
    ProceduralOptions options) {
  auto group = make<ProceduralGroup>(ProceduralAccess(), graph, std::move(options));
  group->procedure_ = std::move(procedure);
  return group;
}

}  // namespace coppice
