#include <algorithm>
#include <iostream>
#include <memory>

#include <fmt/format.h>

#include "coppice/codecs/image_file.h"
#include "coppice/render/renderer.h"

#include "command.h"
#include "common/inputs.h"
#include "common/output.h"
#include "common/shared_options.h"
#include "common/values.h"
#include "model/clip_choice.h"
#include "model/scene_input.h"
#include "render/camera_choice.h"
#include "render/picture_files.h"
#include "render/render_sequence.h"
#include "render/sky_choice.h"

namespace coppice::cli {
namespace {

constexpr int turntableFrames = 36;

struct RenderRequest {
  SceneInput input;
  ClipChoice clip;
  PictureFiles files;
  CameraChoice camera;
  SkyChoice sky;
  RenderOptions options;
  std::string device;
  std::optional<std::string> environmentFile;
  std::optional<int> frames;
  bool turntable = false;
};

Rgba parseBackground(const std::string& text) {
  std::vector<double> numbers = parseNumbers(text, 3, 4, "R,G,B or R,G,B,A");
  numbers.resize(4, 1);
  if (std::ranges::min(numbers) < 0 || std::ranges::max(numbers) > 1) {
    refuse(text, "a colour whose numbers are from 0 to 1");
  }
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

float parseExposure(const std::string& text) {
  const double factor = parseNumber(text);
  if (factor <= 0 || factor > 1e30) refuse(text, "a factor above 0");
  return static_cast<float>(factor);
}

OptionGroup pictureOptions(RenderRequest& request) {
  RenderOptions& options = request.options;
  return {
      "Picture",
      {{"--size", "WxH", "In pixels (default: 1280x720)",
        [&](Arg text) { options.size = parseSize(text); }},
       {"--samples", "N", "For each pixel, up to what the device has (default: 4)",
        [&](Arg text) { options.samples = parseInteger(text, 1, 256); }},
       {"--background", "R,G,B[,A]", "Linear, from 0 to 1; an alpha of 0 is transparent",
        [&](Arg text) { options.background = parseBackground(text); }},
       {"--shading", "MODE", "lit (default), base-color or normals",
        [&](Arg text) { options.shading = static_cast<Shading>(parseChoice(text, shadingNames)); }},
       {"--environment", "FILE.hdr",
        "A panorama, .hdr or .exr, to light the scene in place of the sky",
        [&](Arg text) { request.environmentFile = text; }},
       {"--show-environment",
        "",
        "Show the panorama or sky behind the scene",
        setsTrue(options.environment.visible),
        {"--background"}},
       {"--tone-mapping", "CURVE", "none (default), neutral or filmic",
        [&](Arg text) {
          options.toneMapping = static_cast<ToneMapping>(parseChoice(text, toneMappingNames));
        }},
       {"--exposure", "FACTOR", "Scales the light before tone mapping (default: 1)",
        [&](Arg text) { options.exposure = parseExposure(text); }},
       deviceOption([&](Arg text) { request.device = text; })}};
}

OptionGroup sequenceOptions(RenderRequest& request) {
  return {"Numbered frames (OUT_0000.png and so on)",
          {{"--frames", "N", "Spread over one loop of the clip, or one turn",
            [&](Arg text) { request.frames = parseInteger(text, 1, 100'000); }},
           {"--turntable", "", "Take the camera once around the scene (default: 36 frames)",
            setsTrue(request.turntable)}}};
}

void renderToFiles(Renderer& renderer, Scene& scene, const RenderOptions& options,
                   const PictureFiles& files) {
  const std::vector<std::string> names = files.save(renderer.render(scene, options));
  std::cout << fmt::format("{}: {}x{}, drawn by {}\n", fmt::join(names, ", "), options.size.width,
                           options.size.height, renderer.device().name);
}

void runRender(const RenderRequest& request) {
  RenderOptions options = request.options;
  options.outputs = request.files.outputs();
  request.camera.check();
  Renderer renderer(request.device);

  const Model model = request.input.atTime(request.clip.time()).load();
  if (request.environmentFile) {
    noteInput(*request.environmentFile);
    options.environment.image = readImage(*request.environmentFile);
  }
  Scene scene;
  scene.setUpAxis(request.camera.upAxis(model.upAxis));
  scene.root().addChild(model.root);
  options.environment.sky = request.sky.sky(scene);
  const std::string& file = request.input.file();
  const auto animator = request.clip.pose(model, file, request.frames && !request.turntable);
  if (!request.frames && !request.turntable) {
    options.view = request.camera.view(scene, options.size, file);
    renderToFiles(renderer, scene, options, request.files);
    printWarnings(scene.warnings());
    return;
  }

  const int frames = request.frames.value_or(turntableFrames);
  const Sequence sequence(scene, request.camera,
                          {frames, request.turntable, animator, options.size, file});
  for (int frame = 0; frame < frames; ++frame) {
    options.view = sequence.show(frame);
    renderToFiles(renderer, scene, options, request.files.numbered(frame));
  }
  printWarnings(scene.warnings());
}

}  // namespace

Command renderCommand() {
  const auto request = std::make_shared<RenderRequest>();
  return {.name = "render",
          .summary = "Make a picture of a scene, with no display needed",
          .examples =
              "  coppice render ship.glb -o ship.png\n"
              "  coppice render ship.glb -o side.png --eye -8,2,0 --fov 40 --background 0,0,0,0\n"
              "  coppice render fox.glb -o run.png --animation Run --frames 24\n"
              "  coppice render room.glb --camera door --depth depth.npy --ids ids.npy",
          .groups = {request->input.options(), request->files.options(), pictureOptions(*request),
                     request->sky.options(), request->camera.options(), request->clip.options(),
                     sequenceOptions(*request)},
          .run = [request] { runRender(*request); }};
}

}  // namespace coppice::cli
