#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/proc/module.h"
#include "coppice/proc/procedure.h"

namespace coppice::proc {

/// A node type, with the sockets that it has under its default settings.
struct NodeDescription {
  NodeInfo info{};
  std::vector<Socket> settings{};
  std::vector<Socket> inputs{};
  std::vector<Socket> outputs{};
};

struct ModuleDescription {
  std::string name{};
  std::string description{};
  std::vector<const DataType*> types{};
  std::vector<NodeDescription> nodes{};
};

/// Holds modules, procedures and the cache of results. Copies are the same engine, which lives as
/// long as one of them or of its procedures does. Any thread may use it.
class Engine {
 public:
  Engine();

  /// The engine that is used where none is given.
  static Engine shared();

  /// Modules are sought in these folders, in order, and then among the installed ones.
  void addModuleFolder(const std::filesystem::path& folder);
  /// Adds a module that is linked into the program.
  void addModule(const ModuleEntry& entry);
  /// Lets graphs read files below `folder`, as well as below their own. It may be one file.
  void allowReading(const std::filesystem::path& folder);

  /// The names of the modules that are added or can be found, in alphabetical order.
  std::vector<std::string> moduleNames() const;
  /// Loads the module if need be. Throws if it is missing or unfit.
  ModuleDescription describeModule(std::string_view name) const;

  /// Reads a graph file and those that it calls. Throws one error with all that is wrong.
  Procedure load(const std::filesystem::path& file);
  /// Reads `xml` as if it were the file `name`, which need not exist.
  Procedure loadFromMemory(std::string_view xml, const std::filesystem::path& name);
  /// The procedure of that name that was loaded last, though a sub-procedure never displaces
  /// one of another file. Throws if there is none.
  Procedure find(std::string_view name) const;

  /// The results used longest ago are dropped to keep within this. At first, 1 GiB.
  void setCacheBudget(std::size_t bytes);
  std::size_t cacheBytes() const;
  void clearCache();

 private:
  friend struct detail::ProcAccess;

  std::shared_ptr<detail::EngineState> state_;
};

}  // namespace coppice::proc
