#include "model/scene_input.h"

#include <limits>

#include "coppice/procscene/procedural_group.h"
#include "coppice/scene/point_colors.h"
#include "coppice/scene/search.h"
#include "coppice/scene/vertex_sets.h"

#include "common/inputs.h"
#include "common/output.h"
#include "common/progress_bar.h"
#include "common/shared_options.h"
#include "common/values.h"

namespace coppice::cli {
namespace {

Model loadWithBar(const std::string& file, LoadOptions options) {
  ProgressBar bar(std::filesystem::path(file).filename().string());
  options.progress = &bar.progress();
  return load(file, options);
}

}  // namespace

OptionGroup SceneInput::options() {
  OptionGroup group{
      "Options",
      {{"FILE", "", "A model, or a graph", [this](Arg text) { file_ = text; }},
       {"--scene", "INDEX", "Which of the file's scenes, from 0 (default: the file's choice)",
        [this](Arg text) {
          loadOptions_.scene = parseInteger(text, 0, std::numeric_limits<int>::max());
        }},
       {"--variant", "NAME", "Which of the model's material variants (default: none)",
        [this](Arg text) { loadOptions_.variant = text; }},
       {"--color-by", "NAME", "Colour points by a property, such as intensity, or by x, y or z",
        [this](Arg text) { colorBy_ = text; }},
       {"--color-range", "MIN,MAX",
        "The values at the colour map's ends (default: the least and greatest)",
        [this](Arg text) {
          const std::vector<double> ends = parseNumbers(text, 2, 2, "MIN,MAX");
          colorRange_ = ValueRange{ends[0], ends[1]};
        }},
       {"--package...", "NAME=FOLDER", "Where a robot's package://NAME is",
        [this](Arg text) {
          const auto [name, folder] = parseAssignment(text, "NAME=FOLDER");
          loadOptions_.packages[name] = folder;
        }},
       {"--arg...", "NAME=VALUE", "Set an argument of a xacro file",
        [this](Arg text) {
          const auto [name, value] = parseAssignment(text, "NAME=VALUE");
          loadOptions_.arguments[std::string(name)] = value;
        }},
       threadsOption()}};
  for (Option& option : robot_.options()) group.options.push_back(std::move(option));
  for (Option& option : graph_.options()) group.options.push_back(std::move(option));
  return group;
}

void SceneInput::colorPoints(Model& model) const {
  // The viewer may show a robot beside a scan.
  if (!find<PointSet>(model.root)) {
    model.warnings.push_back({{file_}, "has no points for --color-by to colour"});
    return;
  }
  try {
    colorPointsBy(model.root, colorBy_, colorRange_);
  } catch (const UsageError& error) {
    throw Error({file_}, error.cause());
  }
}

Model SceneInput::load(std::function<void(const Dependency&)> onDependency) const {
  if (colorRange_ && colorBy_.empty()) throw WrongUsage("--color-range needs --color-by");
  graph_.registerFormat(time_);
  LoadOptions options = loadOptions_;
  options.beforeReading = noteInput;
  options.onDependency = std::move(onDependency);
  Model model = loadWithBar(file_, std::move(options));
  if (const auto* graph = dynamic_cast<const ProceduralGroup*>(model.root.get())) {
    noteInputs(graph->result().dependencies);
  }
  graph_.checkApplied(model, file_);
  robot_.apply(model, file_);
  if (!colorBy_.empty()) colorPoints(model);
  printWarnings(model.warnings);
  return model;
}

}  // namespace coppice::cli
