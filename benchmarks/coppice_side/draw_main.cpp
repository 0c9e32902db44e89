#include "coppice/render/renderer.h"

#include "coppice_side/engine.h"
#include "scene/boxes.h"
#include "scene/gpu_frames.h"

namespace bench {
namespace {

class DrawingCoppice : public CoppiceEngine {
 public:
  void runFrame(const Camera& camera) {
    options_.view = toView(camera);
    stats_ = renderer_.draw(scene_, options_);
    renderer_.finish();
  }

  /// PBR materials, and the default options but for shadows.
  void light() {
    for (int index = 0; index < materialCount; ++index) {
      const auto [red, green, blue] = leafColor(index);
      const auto material = coppice::make<coppice::PbrMaterial>(coppice::Color(red, green, blue));
      for (int mesh = 0; mesh < meshCount; ++mesh) {
        leaf((index * meshCount) + mesh)->setMaterial(material);
      }
    }
    options_ = {.size = options_.size, .shadows = false};
  }

  void castShadows() { options_.shadows = true; }

  std::vector<std::uint8_t> lastPixels() {
    const coppice::Picture picture = renderer_.render(scene_, options_);
    const auto bytes = picture.color.bytes();
    return {bytes.begin(), bytes.end()};
  }

 private:
  coppice::Renderer renderer_;
  coppice::RenderOptions options_{.size = {pictureWidth, pictureHeight},
                                  .samples = boxSamples,
                                  .background = coppice::Rgba(0, 0, 0, 1),
                                  .shadows = false};
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  return bench::runProgram(argc, argv,
                           {{"boxes", bench::boxes<bench::DrawingCoppice>},
                            {"city-frame", bench::cityFrame<bench::DrawingCoppice>},
                            {"city-distinct", bench::cityDistinct<bench::DrawingCoppice>}});
}
