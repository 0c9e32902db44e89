#pragma once

#include <nlohmann/json.hpp>

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/datasets/dataset_writer.h"
#include "coppice/geometry/primitives.h"
#include "coppice/render/renderer.h"
#include "coppice/scene/scene.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/transform.h"

#include "support/expect.h"

namespace coppice::test {

/// The camera is at the origin. At a depth of 2, a metre is 20 pixels.
class LabelledScene : public testing::Test {
 protected:
  std::shared_ptr<Transform> addSquare(std::uint32_t classId, const std::string& name, double side,
                                       const Vec3& position) {
    const auto node = scene_.root().add<Transform>(Trs{.translation = position});
    const auto half = static_cast<float>(side / 2);
    node->add<Shape>(
        MeshData{{{-half, -half, 0}, {half, -half, 0}, {half, half, 0}, {-half, half, 0}},
                 {Triangle{0, 1, 2}, Triangle{0, 2, 3}}});
    node->setClassId(classId);
    node->setName(name);
    return node;
  }

  Picture render() { return renderer_.render(scene_, options_); }

  nlohmann::json json(const std::string& name) const {
    return nlohmann::json::parse(readFile(folder_ / name));
  }

  /// Each file's bytes, by its name.
  static auto contentsOf(const std::filesystem::path& folder) {
    std::map<std::filesystem::path, std::vector<std::uint8_t>> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = readFile(entry);
    }
    return files;
  }

  ScratchFolder folder_;
  Scene scene_;
  RenderOptions options_{
      .size = {40, 30},
      .view = View{.lens = {.intrinsics = Intrinsics{40, 40, 19.5, 14.5, {40, 30}}},
                   .fitClipRange = true},
      .samples = 1,
      .shading = Shading::BaseColor,
      .outputs = {.depth = true, .labels = true}};

 private:
  Renderer renderer_{Context::HeadlessSoftware};
};

}  // namespace coppice::test
