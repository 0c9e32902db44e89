// OpenGL puts the maps that it has no units for into one array texture, and wraps them itself.
#ifdef COPPICE_WITH_OPENGL

#include <algorithm>
#include <cmath>

#include "render/stage.h"

namespace coppice::test {
namespace {

constexpr int gltfSlotCount = static_cast<int>(TextureSlot::Anisotropy) + 1;

/// Each channel is a ramp in a direction of its own, so opposite edges differ.
ImageData rampImage(Size size, int seed) {
  std::vector<std::uint8_t> bytes;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      for (int channel = 0; channel < 4; ++channel) {
        const double angle = seed + 1.7 * channel;
        const double ramp = std::cos(angle) * ((x + 0.5) / size.width - 0.5) +
                            std::sin(angle) * ((y + 0.5) / size.height - 0.5);
        bytes.push_back(static_cast<std::uint8_t>((channel == 2 ? 200 : 150) + 75 * ramp));
      }
    }
  }
  return rgbaImage(size, std::move(bytes));
}

class ManyMapsOnBothBackEnds : public Stage {
 protected:
  void SetUp() override {
    MeshData mesh = quadMesh();
    mesh.uv1 = std::vector<Vec2f>{{0.1, 0.2}, {1.3, 0}, {0.3, 1.1}, {1.5, 0.9}};
    place(mesh, material_);
    for (const double side : {-1, 1}) {
      scene_.root().add<DirectionalLight>()->setDirection({0.3, -0.2, side});
    }
    options_.size = {128, 128};
  }

  testing::AssertionResult backEndsAgree() {
    const Picture ours = cpu_.render(scene_, options_);
    const Picture theirs = openGl_.render(scene_, options_);
    const auto& bytes = ours.color.bytes();
    double sum = 0;
    double far = 0;
    for (std::size_t index = 0; index < bytes.size(); ++index) {
      const int apart = std::abs(bytes[index] - theirs.color.bytes()[index]);
      sum += apart;
      far += apart > 8 ? 1 : 0;
    }
    const auto count = static_cast<double>(bytes.size());
    if (sum / count < 0.3 && far / count < 0.003) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "mean " << sum / count << ", far " << far / count;
  }

  std::shared_ptr<PbrMaterial> material_ =
      make<PbrMaterial>(PbrFactors{.metallic = 0.2F,
                                   .emissive = Color(0.05),
                                   .transmission = 0.3F,
                                   .thickness = 0.2F,
                                   .attenuationDistance = 0.2F,
                                   .attenuationColor = {0.9, 0.7, 0.8},
                                   .dispersion = 1,
                                   .diffuseTransmission = 1,
                                   .clearcoat = 1,
                                   .clearcoatRoughness = 0.6F,
                                   .sheenColor = white,
                                   .sheenRoughness = 1,
                                   .iridescence = 1,
                                   .anisotropy = 0.8F});
  Renderer cpu_{"cpu"};
  Renderer openGl_{"opengl"};
};

TEST_F(ManyMapsOnBothBackEnds, AgreeWithEveryMapAtOnce) {
  for (int slot = 0; slot < gltfSlotCount; ++slot) {
    const Sampler sampler{static_cast<Wrap>(slot % 3), static_cast<Wrap>(slot / 3 % 3)};
    const auto texture = make<Texture>(rampImage({8 + 5 * slot, 16}, slot), sampler);
    const auto number = static_cast<float>(slot);
    texture->setTransform({{-0.1F * number, 0.2F}, 0.4F * number, {0.7F, 1.2F}});
    texture->setUvSet(slot % 2);
    material_->setTexture(static_cast<TextureSlot>(slot), texture);
  }
  EXPECT_TRUE(backEndsAgree());
}

TEST_F(ManyMapsOnBothBackEnds, AgreeOnEverySamplerOfALateMap) {
  for (int slot = 0; slot < gltfSlotCount; ++slot) {
    material_->setTexture(static_cast<TextureSlot>(slot),
                          make<Texture>(rgbaImage({1, 1}, {128, 128, 255, 255})));
  }
  const auto texture = make<Texture>(rampImage({3, 5}, 1));
  material_->setTexture(TextureSlot::DiffuseTransmissionColor, texture);
  texture->setTransform({{-1.2F, -0.4F}, 0.3F, {2.5F, 2.8F}});
  Picture before = cpu_.render(scene_, options_);
  for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
    for (int wraps = 0; wraps < 9; ++wraps) {
      texture->setSampler({static_cast<Wrap>(wraps % 3), static_cast<Wrap>(wraps / 3), filter});
      EXPECT_TRUE(backEndsAgree()) << static_cast<int>(filter) << ", " << wraps;
      const Picture picture = cpu_.render(scene_, options_);
      EXPECT_GT(levelsBetween(before, picture), 8);
      before = picture;
    }
  }
}

}  // namespace
}  // namespace coppice::test

#endif
