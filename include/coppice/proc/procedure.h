#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coppice/core/progress.h"
#include "coppice/core/reading.h"
#include "coppice/proc/socket.h"

namespace coppice::detail {
struct EngineState;
struct Plan;
struct ProcAccess;
}  // namespace coppice::detail

namespace coppice::proc {

/// Values for a procedure's inputs, by name. The rest keep their defaults. A value of another type
/// is converted if it can be, and a string is parsed: `{{"seed", 7}, {"size", "1,2,1"}}`.
using Inputs = std::map<std::string, Data, std::less<>>;

struct RunOptions {
  /// The outputs to work out. All, if this is empty.
  std::vector<std::string> outputs{};
  /// What `Core::time` gives, in seconds.
  double time = 0;
  /// Exporters write under this folder only. Without one, they do not run.
  std::filesystem::path outputFolder{};
  /// For another thread to watch and to cancel. It must outlive the run.
  Progress* progress = nullptr;
  /// Whether to fill `Result::profile`.
  bool profile = false;
  /// How often a run may call procedures, which ends loops within loops.
  std::uint64_t callLimit = 5'000'000;
  /// Files that the inputs were read from. Exporters spare them, like those that the nodes read.
  std::vector<std::filesystem::path> inputFiles{};
};

struct NodeTime {
  std::string node{};
  std::string type{};
  double seconds = 0;   ///< With the procedures that it called, and the fields that it evaluated.
  bool cached = false;  ///< It did not have to run.
};

struct Result {
  /// Those that were asked for, in the order of the procedure's table.
  std::vector<std::pair<std::string, Data>> outputs{};
  /// From the nodes. Those about the file are the procedure's.
  std::vector<Warning> warnings{};
  /// The nodes that were needed, each after those that feed it.
  std::vector<NodeTime> profile{};
  /// The procedure's own, and the files that its nodes read or sought in vain.
  std::vector<Dependency> dependencies{};

  /// Throws if there is no such output.
  const Data& operator[](std::string_view name) const;

  template <class T>
  const T& get(std::string_view name) const {
    return (*this)[name].as<T>();
  }
};

/// A node failed. The procedure can still be used.
class NodeError : public Error {
 public:
  NodeError(Location location, std::string node, std::string cause)
      : Error(std::move(location), std::move(cause)), node_(std::move(node)) {}

  const std::string& node() const { return node_; }

 private:
  std::string node_;
};

/// A loaded graph. It never changes, is cheap to copy, and may run on many threads at once.
class Procedure {
 public:
  const std::string& name() const;
  const std::filesystem::path& file() const;
  const std::vector<Socket>& inputs() const;
  const std::vector<Socket>& outputs() const;

  /// Whether `RunOptions::time` can change what it makes.
  bool usesTime() const;

  /// What was odd about the file.
  const std::vector<Warning>& warnings() const;

  /// The other graphs that it calls and the plug-in modules that it uses, as they were loaded.
  const std::vector<Dependency>& dependencies() const;

  /// `value` as the input `name` would take it. Throws if there is no such input, or it cannot.
  Data accept(std::string_view name, const Data& value) const;

  /// Runs the nodes that are needed and not in the engine's cache. Throws `NodeError`, `Cancelled`,
  /// or an `Error` about an input.
  Result run(const Inputs& inputs = {}, const RunOptions& options = {}) const;

 private:
  friend struct detail::ProcAccess;
  Procedure(std::shared_ptr<detail::EngineState> engine, std::shared_ptr<const detail::Plan> plan)
      : engine_(std::move(engine)), plan_(std::move(plan)) {}

  std::shared_ptr<detail::EngineState> engine_;
  std::shared_ptr<const detail::Plan> plan_;
};

}  // namespace coppice::proc
