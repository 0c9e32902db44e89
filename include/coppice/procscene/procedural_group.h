#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "coppice/core/signal.h"
#include "coppice/proc/engine.h"
#include "coppice/scene/group.h"

namespace coppice {

namespace detail {
class ProcedureRunner;
struct ProceduralAccess;
}  // namespace detail

struct ProceduralOptions {
  proc::Inputs inputs{};
  /// The geometry output to show. Without it, the first.
  std::string output{};
  /// What `Core::time` gives.
  double time = 0;
};

/// Shows a procedure's geometry as its children. The procedure runs on another thread, and each
/// result replaces the children between two frames. Exporters do not run.
class ProceduralGroup : public Group {
 public:
  /// These start the first run. They throw if the graph is broken, has no geometry output, or
  /// cannot take one of the inputs. A file is loaded by `proc::Engine::shared()`.
  explicit ProceduralGroup(const std::filesystem::path& graph, ProceduralOptions options = {});
  explicit ProceduralGroup(const proc::Procedure& procedure, ProceduralOptions options = {});
  /// Cancels the run under way, and waits for it to stop.
  ~ProceduralGroup() override;

  /// A group that was loaded with a scene reads its graph only when this, or a run, needs it.
  const proc::Procedure& procedure() const;
  const ProceduralOptions& options() const { return options_; }

  /// These cancel the run under way and start another, without waiting. `set` throws, and changes
  /// nothing, if the procedure cannot take the value.
  void set(const std::string& input, const proc::Data& value);
  void setTime(double seconds);
  /// For when a file that the procedure reads has changed.
  void rerun();

  /// Whether the children have yet to show the latest inputs.
  bool busy() const;
  /// Of the run under way, from 0 to 1.
  double progress() const;
  /// Waits for the run under way and shows its result. Throws what the latest run failed with.
  void wait();
  /// Only waits. It leaves the graph alone, so any thread may call it.
  void waitForRun() const;

  /// All outputs of the run that is shown, such as spawn points or a collision mesh. It is empty
  /// before the first.
  const proc::Result& result() const { return result_; }

  /// These fire on the scene's thread. After a failure the old children stay.
  Signal<>& finished() { return finished_; }
  Signal<Error>& failed() { return failed_; }

  /// For the library's own copies, which run nothing until they are changed.
  ProceduralGroup(const detail::ProceduralAccess& permission, std::filesystem::path graph,
                  ProceduralOptions options);

 protected:
  std::shared_ptr<Object> duplicate(CloneMap& map) const override;

 private:
  friend class detail::ProcedureRunner;
  friend struct detail::ProceduralAccess;

  std::filesystem::path graph_;
  mutable std::optional<proc::Procedure> procedure_;
  ProceduralOptions options_;
  proc::Result result_;
  Signal<> finished_;
  Signal<Error> failed_;
  std::shared_ptr<detail::ProcedureRunner> runner_;
};

}  // namespace coppice
