#include "scene_input.h"

#include <cstdlib>
#include <limits>

#include "coppice/core/parallel.h"
#include "coppice/procscene/procedural_group.h"

#include "inputs.h"
#include "output.h"
#include "progress_bar.h"
#include "values.h"

namespace coppice::cli {
namespace {

void useThreads(const std::string& text) {
  const int count = parseInteger(text, 1, 1024);
  // Mesa's software renderer has threads of its own.
  setenv("LP_NUM_THREADS", std::to_string(count).c_str(), 0);
  setThreadCount(count);
}

Model loadWithBar(const std::string& file, LoadOptions options) {
  ProgressBar bar(std::filesystem::path(file).filename().string());
  options.progress = &bar.progress();
  return load(file, options);
}

}  // namespace

Option threadsOption() {
  return {"--threads", "N", "How many threads to work on (default: one a core)", useThreads};
}

OptionGroup SceneInput::options() {
  OptionGroup group{
      "Options",
      {{"FILE", "", "A model, or a graph", [this](const std::string& text) { file_ = text; }},
       {"--scene", "INDEX", "Which of the file's scenes, from 0 (default: the file's choice)",
        [this](const std::string& text) {
          loadOptions_.scene = parseInteger(text, 0, std::numeric_limits<int>::max());
        }},
       {"--joint...", "NAME=VALUE", "Set a robot's joint, in radians or metres",
        [this](const std::string& text) {
          const auto [name, value] = parseAssignment(text, "NAME=VALUE");
          joints_.emplace_back(name, parseNumber(value));
        }},
       {"--package...", "NAME=FOLDER", "Where a robot's package://NAME is",
        [this](const std::string& text) {
          const auto [name, folder] = parseAssignment(text, "NAME=FOLDER");
          loadOptions_.packages[name] = folder;
        }},
       threadsOption()}};
  for (Option& option : graph_.options()) group.options.push_back(std::move(option));
  return group;
}

Model SceneInput::load(std::function<void(const Dependency&)> onDependency) const {
  graph_.registerFormat(time_);
  LoadOptions options = loadOptions_;
  options.beforeReading = noteInput;
  options.onDependency = std::move(onDependency);
  Model model = loadWithBar(file_, std::move(options));
  if (const auto* graph = dynamic_cast<const ProceduralGroup*>(model.root.get())) {
    noteInputs(graph->result().dependencies);
  }
  graph_.checkApplied(model, file_);
  poseRobot(model, joints_, file_);
  printWarnings(model.warnings);
  return model;
}

}  // namespace coppice::cli
