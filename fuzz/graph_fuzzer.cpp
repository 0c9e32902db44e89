#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/proc/graph.h"

COPPICE_LINKED_MODULE(Core);
COPPICE_LINKED_MODULE(Maths);

namespace {

using namespace coppice;

// A graph reads only below its own folder, and there is no such folder.
constexpr const char* graphFile = "/no-such-folder/graph.xml";

const proc::Engine& engineWithModules() {
  static const proc::Engine engine = [] {
    proc::Engine made;
    made.addModule(coppiceModuleCore());
    made.addModule(coppiceModuleMaths());
    return made;
  }();
  return engine;
}

template <class Action>
void mayBeRefused(const Action& action) {
  try {
    action();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): refusing is a right answer.
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view xml(reinterpret_cast<const char*>(data), size);
  std::optional<proc::Graph> graph;
  mayBeRefused([&] { graph = proc::Graph::parse(xml, graphFile, engineWithModules()); });
  if (!graph) return 0;

  const std::string saved = graph->toXml();
  if (proc::Graph::parse(saved, graphFile, engineWithModules()).toXml() != saved) std::abort();

  graph->problems();
  mayBeRefused([&] { graph->compile(); });
  std::vector<std::string> names;
  for (const proc::NodeView& node : graph->nodes()) names.push_back(node.name);
  mayBeRefused([&] { graph->setPositions(graph->automaticLayout()); });
  mayBeRefused([&] { graph->paste(graph->copy(names)); });
  mayBeRefused([&] { graph->ungroup(names.back()); });
  mayBeRefused([&] { graph->ungroup(graph->group({names[names.size() / 2]})); });
  while (graph->undo()) continue;
  if (graph->toXml() != saved) std::abort();
  return 0;
}
