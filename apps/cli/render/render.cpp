#include <algorithm>
#include <iostream>
#include <limits>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "coppice/codecs/video.h"
#include "coppice/render/renderer.h"
#include "coppice/scene/light.h"
#include "coppice/scene/search.h"

#include "command.h"
#include "common/inputs.h"
#include "common/output.h"
#include "common/shared_options.h"
#include "common/values.h"
#include "model/clip_choice.h"
#include "model/scene_input.h"
#include "render/camera_choice.h"
#include "render/look_choice.h"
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
  LookChoice look;
  SkyChoice sky;
  RenderOptions options;
  std::string device;
  std::optional<int> frames;
  std::optional<double> fps;
  bool turntable = false;
};

OptionGroup pictureOptions(RenderRequest& request) {
  RenderOptions& options = request.options;
  return {
      "Picture",
      {{"--size", "WxH", "In pixels (default: 1280x720)",
        [&](Arg text) { options.size = parseSize(text); }},
       {"--samples", "N", "For each pixel, up to what the device has (default: 4)",
        [&](Arg text) { options.samples = parseInteger(text, 1, 256); }},
       {"--shading", "MODE", "lit (default), base-color or normals",
        [&](Arg text) { options.shading = static_cast<Shading>(parseChoice(text, shadingNames)); }},
       deviceOption([&](Arg text) { request.device = text; })}};
}

OptionGroup sequenceOptions(RenderRequest& request) {
  return {"Numbered frames (OUT_0000.png and so on), or a video (.mp4, .mov, .webm, .mkv or .gif)",
          {{"--frames", "N", "Spread over one loop of the clip, or one turn",
            [&](Arg text) { request.frames = parseInteger(text, 1, 100'000); }},
           {"--turntable", "", "Take the camera once around the scene (default: 36 frames)",
            setsTrue(request.turntable)},
           {"--fps", "RATE", "A video's frames a second (default: the clip's own speed, or 30)",
            [&](Arg text) {
              request.fps = parseNumber(text);
              if (*request.fps < VideoOptions::leastFps || *request.fps > VideoOptions::mostFps) {
                refuse(text, "a number from 0.01 to 1000");
              }
            }}}};
}

/// Whether enough of a picture is at full brightness to be worth metering.
bool hasClippedPixels(const Picture& picture) {
  const std::span<const std::uint8_t> bytes = picture.color.bytes();
  std::size_t clipped = 0;
  for (std::size_t first = 0; first < bytes.size(); first += 4) {
    if (std::max({bytes[first], bytes[first + 1], bytes[first + 2]}) >= 250) ++clipped;
  }
  return clipped > bytes.size() / 4 / 1000;
}

/// Saves pictures, and says what was wrong with them once, however many there are.
class PictureWriter {
 public:
  PictureWriter(Renderer& renderer, Scene& scene, const LookChoice& look)
      : renderer_(renderer),
        scene_(scene),
        showsExposure_(look.fitsExposure()),
        mayBurnOut_(!look.hasExposure() && find<Light>(scene.root())) {}

  /// Returns the picture.
  Picture write(const RenderOptions& options, const PictureFiles& files) {
    Picture picture = renderer_.render(scene_, options);
    const std::vector<std::string> names = files.save(picture);
    if (!names.empty()) report(fmt::format("{}:", fmt::join(names, ", ")), picture);
    if (!picture.warnings.empty() && !std::exchange(warned_, true)) printWarnings(picture.warnings);
    if (mayBurnOut_ && hasClippedPixels(picture)) {
      mayBurnOut_ = false;
      if (renderer_.fitExposure(scene_, options) < 0.25F) {
        std::cerr << "note: the file's lights burn the picture out: try --exposure auto\n";
      }
    }
    return picture;
  }

  void report(const std::string& what, const Picture& picture) const {
    std::cout << fmt::format("{} {}x{}, {}drawn by {}\n", what, picture.size.width,
                             picture.size.height,
                             showsExposure_ ? fmt::format("exposure {}, ", picture.exposure) : "",
                             renderer_.device().name);
  }

 private:
  Renderer& renderer_;
  Scene& scene_;
  bool showsExposure_;
  bool mayBurnOut_;
  bool warned_ = false;
};

/// The least that any of a few frames needs, so that none burns out and nothing flickers.
float exposureOfSequence(Renderer& renderer, Scene& scene, const Sequence& sequence, int frames,
                         RenderOptions options) {
  const int count = std::min(frames, 8);
  float least = std::numeric_limits<float>::max();
  for (int index = 0; index < count; ++index) {
    options.view = sequence.show(index * frames / count);
    least = std::min(least, renderer.fitExposure(scene, options));
  }
  return least;
}

void checkVideoUsage(const RenderRequest& request) {
  if (request.files.video().empty()) {
    if (request.fps) throw WrongUsage("--fps is for a video, such as -o OUT.mp4");
  } else if (!request.frames && !request.turntable) {
    throw WrongUsage("a video needs --frames N or --turntable: one picture is a .png or a .jpg");
  }
}

void writeSequence(const RenderRequest& request, const Sequence& sequence, int frames,
                   RenderOptions options, PictureWriter& writer) {
  const std::string& file = request.files.video();
  const double fps = std::clamp(request.fps.value_or(sequence.naturalRate().value_or(30)),
                                VideoOptions::leastFps, VideoOptions::mostFps);
  std::optional<Video> video;
  if (!file.empty()) {
    checkIsNoInput(file);
    video.emplace(file, VideoOptions{fps});
  }
  for (int frame = 0; frame < frames; ++frame) {
    options.view = sequence.show(frame);
    const Picture picture = writer.write(options, request.files.numbered(frame));
    if (!video) continue;
    video->add(picture);
    if (frame + 1 < frames) continue;
    video->close();
    writer.report(fmt::format("{}: {} frames at {:.4g} a second,", file, frames, fps), picture);
  }
}

void runRender(const RenderRequest& request) {
  const Outputs outputs = request.files.outputs();
  checkVideoUsage(request);
  request.camera.check();
  Renderer renderer(request.device);

  const Model model = request.input.atTime(request.clip.time()).load();
  RenderOptions options = request.look.appliedTo(request.options);
  options.outputs = outputs;
  Scene scene;
  scene.setUpAxis(request.camera.upAxis(model.upAxis));
  scene.root().addChild(model.root);
  options.environment.sky = request.sky.sky(scene);
  const std::string& file = request.input.file();
  const auto animator = request.clip.pose(model, file, request.frames && !request.turntable);
  PictureWriter writer(renderer, scene, request.look);
  if (!request.frames && !request.turntable) {
    options.view = request.camera.view(scene, options.size, file);
    writer.write(options, request.files);
    printWarnings(scene.warnings());
    return;
  }

  const int frames = request.frames.value_or(turntableFrames);
  const Sequence sequence(scene, request.camera,
                          {frames, request.turntable, animator, options.size, file});
  if (std::exchange(options.autoExposure, false)) {
    options.exposure = exposureOfSequence(renderer, scene, sequence, frames, options);
  }
  writeSequence(request, sequence, frames, options, writer);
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
              "  coppice render fox.glb -o run.mp4 --animation Run --frames 24\n"
              "  coppice render room.glb --camera door --depth depth.npy --ids ids.npy",
          .groups = {request->input.options(), request->files.options(), pictureOptions(*request),
                     request->look.lightOptions(), request->sky.options(),
                     request->look.effectOptions(), request->camera.options(),
                     request->clip.options(), sequenceOptions(*request)},
          .run = [request] { runRender(*request); }};
}

}  // namespace coppice::cli
