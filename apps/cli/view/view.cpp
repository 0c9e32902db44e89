#include <memory>

#include "command.h"
#include "common/output.h"
#include "common/shared_options.h"
#include "common/values.h"
#include "model/clip_choice.h"
#include "model/scene_input.h"
#include "render/look_choice.h"
#include "view/inspector.h"

namespace coppice::cli {
namespace {

struct ViewRequest {
  SceneInput input;
  std::vector<std::string> files;
  ClipChoice clip;
  ViewerOptions window;
  LookChoice look;
  SkyChoice sky;
  RenderOptions picture;
};

OptionGroup inputOptions(ViewRequest& request) {
  OptionGroup group = request.input.options();
  Option& file = group.options.front();
  file.names += "...";
  file.apply = [&](Arg text) { request.files.push_back(text); };
  return group;
}

OptionGroup windowOptions(ViewRequest& request) {
  return {"Window",
          {{"--size", "WxH", "In pixels (default: 1280x720)",
            [&](Arg text) { request.window.size = parseSize(text); }},
           {"--samples", "N", "For each pixel; 1 is faster without a GPU (default: 4)",
            [&](Arg text) { request.picture.samples = parseInteger(text, 1, 256); }},
           deviceOption([&](Arg text) { request.window.device = text; })}};
}

/// Of several files, it leaves out those without clips.
void poseModels(const ClipChoice& clip, const OpenFiles& files) {
  for (const auto& [file, root] : files.shown()) {
    if (files.shown().size() > 1 && !root->behaviour<Animator>()) continue;
    if (const auto animator = clip.pose({root}, file)) animator->setPaused(true);
  }
}

void runView(const ViewRequest& request) {
  Scene scene;
  OpenFiles files(scene, request.input.atTime(request.clip.time()), request.files);
  poseModels(request.clip, files);
  printWarnings(scene.warnings());

  const ViewLook look(request.look.appliedTo(request.picture), request.sky,
                      request.look.hasExposure());
  Viewer viewer(scene, request.window);
  Inspector inspector(viewer, files, look);
  for (;;) {
    try {
      viewer.run();
      return;
    } catch (const Error& error) {
      // A file may load, and fail only when it is drawn or played.
      if (!files.revertLastLoad(error)) throw;
    }
  }
}

}  // namespace

Command viewCommand() {
  const auto request = std::make_shared<ViewRequest>();
  return {.name = "view",
          .summary = "Show scenes in a window, and reload them when they change",
          .examples =
              "  coppice view ship.glb\n"
              "  coppice view hangar.glb ship.glb --size 1920x1080",
          .groups = {inputOptions(*request), request->clip.options(), windowOptions(*request),
                     request->look.lightOptions(), request->sky.options(),
                     request->look.effectOptions()},
          .run = [request] { runView(*request); }};
}

}  // namespace coppice::cli
