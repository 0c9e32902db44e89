#pragma once

#include <iostream>

#include "coppice/coppice.h"

#include "support/expect.h"

namespace coppice::test {

/// Works in a folder of its own, among the files that the manual speaks of. Each test declares what
/// a block takes for granted, includes the block, and checks what it did.
class Manual : public testing::Test {
 protected:
  Manual() {
    std::filesystem::copy(MANUAL_FILES, folder_.path(), std::filesystem::copy_options::recursive);
    std::filesystem::current_path(folder_.path());
  }
  ~Manual() override { std::filesystem::current_path(before_); }

  std::shared_ptr<Transform> addNamed(const std::string& name, const Vec3& place) {
    auto node = scene.root().add<Transform>(Trs{.translation = place});
    node->setName(name);
    return node;
  }

  static std::string printed() { return testing::internal::GetCapturedStdout(); }
  static void capturePrinting() { testing::internal::CaptureStdout(); }

  Scene scene;

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
  ScratchFolder folder_;
};

}  // namespace coppice::test
