#pragma once

#include <string>
#include <string_view>

#include "coppice/codecs/image_file.h"
#include "coppice/core/file.h"
#include "coppice/scene/path.h"
#include "coppice/scene/robot.h"

#include "io/damage.h"

namespace coppice::test {

/// For tests of robots that are made of several files.
class RobotFiles : public testing::Test {
 protected:
  void write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    writeFile(folder_ / name, text);
  }

  /// A triangle that reaches to x.
  void writeMesh(const std::string& name, int x) const {
    write(name, "v 0 0 0\nv " + std::to_string(x) + " 0 0\nv 0 1 0\nf 1 2 3\n");
  }

  /// One row of grey pixels after another.
  void writeGreys(const std::string& name, Size size, Array<std::uint8_t> greys) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    writeImage(folder_ / name, ImageData(size, 1, std::move(greys)));
  }

  ScratchFolder folder_;
};

inline Vec3 originOfLink(const Model& model, const char* link) {
  return Robot(model.root).linkPose(link)[3];
}

inline PbrFactors factorsBelow(const Model& model, std::string_view name) {
  return dynamic_cast<const PbrMaterial&>(*find<Shape>(first<Node>(model, name))->material())
      .factors();
}

/// A file in the project's own source tree.
inline std::string sourceText(const char* name) {
  return std::string(detail::asText(readFile(std::filesystem::path(COPPICE_SOURCE) / name)));
}

}  // namespace coppice::test
