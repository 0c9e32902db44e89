#include <memory>
#include <optional>

#include "coppice/core/file.h"
#include "coppice/io/format.h"
#include "coppice/io/save.h"
#include "coppice/io/xacro.h"

#include "command.h"
#include "common/inputs.h"
#include "common/output.h"
#include "common/progress_bar.h"
#include "common/shared_options.h"
#include "common/values.h"
#include "model/clip_choice.h"
#include "model/scene_input.h"

namespace coppice::cli {
namespace {

struct ConvertRequest {
  SceneInput input;
  ClipChoice clip;
  std::string output;
  SaveOptions options;
};

std::vector<Warning> saveWithBar(const Model& model, const std::filesystem::path& file,
                                 SaveOptions options) {
  ProgressBar bar(file.filename().string());
  options.upAxis = model.upAxis;
  options.currentPose = true;  // The model is at rest unless a pose was asked for.
  options.progress = &bar.progress();
  return save(model.root, file, options);
}

/// The root element of a file that can hold expanded xacro, by its ending.
std::optional<std::string> xmlRootOf(const std::filesystem::path& file) {
  const std::filesystem::path ending = file.extension();
  if (ending == ".urdf") return "robot";
  if (ending == ".sdf" || ending == ".world") return "sdf";
  if (ending == ".xml" || ending == ".mjcf") return "mujoco";
  return std::nullopt;
}

void writeExpansion(const ConvertRequest& request, const std::string& rootName) {
  LoadOptions options = request.input.loadOptions();
  options.beforeReading = noteInput;
  const ExpandedXacro expanded = expandXacro(request.input.file(), options);
  if (expanded.rootName != rootName) {
    throw Error({request.input.file()}, "its root element is <" + expanded.rootName + ">, but '" +
                                            request.output + "' needs <" + rootName +
                                            ">: one robot format cannot be saved as another");
  }
  checkIsNoInput(request.output);
  printWarnings(expanded.warnings);
  writeFile(request.output, expanded.text);
}

void runConvert(const ConvertRequest& request) {
  if (const auto rootName = xmlRootOf(request.output)) {
    writeExpansion(request, *rootName);
    return;
  }
  const Model model = request.input.atTime(request.clip.time()).load();
  checkIsNoInput(request.output);
  request.clip.pose(model, request.input.file());
  printWarnings(saveWithBar(model, request.output, request.options));
}

}  // namespace

Command convertCommand() {
  const auto request = std::make_shared<ConvertRequest>();
  const std::string endings = listFormats(FormatList::SavedExtensions);
  const OptionGroup output{
      "Output",
      {{"OUT", "", "A " + endings + " file, or .urdf, .sdf or .xml for expanded xacro",
        [request, endings](Arg text) {
          if (!saveFormatOf(text) && !xmlRootOf(text))
            throw WrongUsage("'" + text + "' does not end in " + endings);
          request->output = text;
        }},
       {"--keep-axes", "", "Do not turn a Z-up scene Y-up for glTF",
        setsTrue(request->options.keepAxes)}}};
  return {.name = "convert",
          .summary = "Save a scene as " + listFormats(FormatList::SavedNames),
          .examples =
              "  coppice convert arm.urdf arm.glb\n"
              "  coppice convert arm.xacro arm.urdf --arg hand=true\n"
              "  coppice convert fox.glb fox.stl --animation Run --time 0.5",
          .groups = {request->input.options(), request->clip.options(), output,
                     instancingOptions(request->options)},
          .run = [request] { runConvert(*request); }};
}

}  // namespace coppice::cli
