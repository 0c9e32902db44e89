#include "procscene/saving.h"

#include <algorithm>
#include <mutex>

#include "coppice/io/node_types.h"

#include "core/text.h"
#include "proc/standard_text.h"
#include "procscene/procedure_runner.h"

namespace coppice::detail {
namespace {

struct ChosenEngine {
  std::mutex mutex;
  proc::Engine engine = proc::Engine::shared();
};

ChosenEngine& chosenEngine() {
  static auto* const chosen = new ChosenEngine();  // Never destroyed, like the shared engine.
  return *chosen;
}

std::string referenceTo(const std::filesystem::path& file, const std::filesystem::path& folder) {
  const std::u8string path = file.lexically_proximate(folder).generic_u8string();
  return {path.begin(), path.end()};
}

// Until a loaded group reads its graph, its inputs are the text that was saved.
std::string inputAsText(const ProceduralGroup& group, const std::string& name,
                        const proc::Data& value) {
  if (value.is<std::string>()) return value.as<std::string>();
  if (value.is<proc::File>()) {
    return referenceTo(value.as<proc::File>().path, ProceduralAccess::graph(group).parent_path());
  }
  const auto& rows = group.procedure().inputs();
  const proc::DataType& type = *std::ranges::find(rows, name, &proc::Socket::name)->type;
  if (value.isField() || !type.functions.parse || !type.functions.print) {
    throw Error("the input " + quote(name) + " of " + ProceduralAccess::graph(group).string() +
                " is a " + type.fullName() + ", which has no text, and is left out");
  }
  return type.functions.print(value);
}

Value saveProceduralGroup(const ProceduralGroup& group, NodeContext& context) {
  Value::Map inputs;
  for (const auto& [name, value] : group.options().inputs) {
    try {
      inputs.emplace(name, inputAsText(group, name, value));
    } catch (const Error& error) {
      context.warnings.emplace_back(error.what());
    }
  }
  return Value::Map{{"graph", referenceTo(ProceduralAccess::graph(group), context.folder)},
                    {"inputs", std::move(inputs)},
                    {"output", group.options().output},
                    {"time", group.options().time}};
}

std::shared_ptr<ProceduralGroup> loadProceduralGroup(const Value& data,
                                                     const NodeContext& context) {
  ProceduralOptions options{.output = data["output"].as<std::string>(),
                            .time = data["time"].number()};
  for (const auto& [name, text] : data["inputs"].as<Value::Map>()) {
    options.inputs.emplace(name, text.as<std::string>());
  }
  const std::filesystem::path graph =
      context.folder / pathFromText(data["graph"].as<std::string>());
  return ProceduralAccess::makeIdle(graph.lexically_normal(), std::nullopt, std::move(options));
}

}  // namespace

void registerProceduralSaving() {
  static std::once_flag once;
  std::call_once(once, [] {
    coppice::registerNodeType<ProceduralGroup>("coppice::ProceduralGroup", saveProceduralGroup,
                                               loadProceduralGroup);
  });
}

proc::Engine engineForSavedGroups() {
  const std::lock_guard lock(chosenEngine().mutex);
  return chosenEngine().engine;
}

void setEngineForSavedGroups(const proc::Engine& engine) {
  const std::lock_guard lock(chosenEngine().mutex);
  chosenEngine().engine = engine;
}

std::filesystem::path absoluteGraphPath(const std::filesystem::path& graph) {
  return graph.empty() ? graph : std::filesystem::absolute(graph).lexically_normal();
}

}  // namespace coppice::detail
