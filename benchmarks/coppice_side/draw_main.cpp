#include "coppice/render/renderer.h"

#include "coppice_side/engine.h"
#include "scene/boxes.h"

namespace bench {
namespace {

class DrawingCoppice : public CoppiceEngine {
 public:
  void runFrame(const Camera& camera) {
    options_.view = toView(camera);
    stats_ = renderer_.draw(scene_, options_);
    renderer_.finish();
  }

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
  return bench::runProgram(argc, argv, {{"boxes", bench::boxes<bench::DrawingCoppice>}});
}
