#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "coppice/core/parallel.h"
#include "coppice/core/progress.h"
#include "coppice/scene/background_work.h"
#include "coppice/scene/paged_group.h"

#include "scene/fixtures.h"

namespace coppice::test {

/// False if it does not come true in a minute.
template <class Condition>
bool comesTrue(const Condition& holds) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  return true;
}

/// What the sources of one test have been asked, and a gate that holds them.
struct PageDesk {
  std::atomic<bool> open{true};
  std::atomic<bool> heedsCancelling{true};
  std::atomic<int> cancelled{0};

  std::vector<int> asked() {
    const std::lock_guard lock(mutex);
    return numbers;
  }

  void serve(int number) {
    {
      const std::lock_guard lock(mutex);
      numbers.push_back(number);
    }
    try {
      comesTrue([&] {
        if (heedsCancelling) checkCancelled();
        return open.load();
      });
    } catch (const Cancelled&) {
      ++cancelled;
      throw;
    }
  }

  std::mutex mutex;
  std::vector<int> numbers;
};

inline constexpr std::size_t megabyte = 1'000'000;

/// A cube named `fine`, which counts as a little over some megabytes.
class NumberedSource : public PageSource {
 public:
  NumberedSource(PageDesk& desk, int number, std::size_t megabytes = 1)
      : desk_(desk), number_(number), megabytes_(megabytes) {}

  Page load() const override {
    desk_.serve(number_);
    return {.root = named<Shape>("fine", boxMesh(Vec3(2))), .extraBytes = megabytes_ * megabyte};
  }

 private:
  PageDesk& desk_;
  int number_;
  std::size_t megabytes_;
};

inline const Box cubeBounds{Vec3(-1), Vec3(1)};

/// With one worker, so that the order of loads is known.
class PagesTest : public testing::Test {
 protected:
  PagesTest() { setThreadCount(1); }
  ~PagesTest() override {
    desk_.open = true;
    setThreadCount(0);
  }

  /// Page `x` lies at x, so a camera on the axis is |x − its own| − 1 from it.
  std::shared_ptr<PagedGroup> addPage(int x, double range, std::size_t megabytes = 1) {
    auto page = make<PagedGroup>(std::make_shared<NumberedSource>(desk_, x, megabytes),
                                 PageOptions{cubeBounds, range, named<Shape>("coarse", boxMesh())});
    placed(scene_.root(), {x, 0, 0}, page);
    return page;
  }

  static View viewAtX(double x) {
    return {.worldFromCamera = lookAlong({x, 0, 0}, {1, 0, 0}), .lens = {.farClip = 1e4}};
  }

  /// Enough frames for the culler's earlier places to be forgotten.
  void stayAt(double x) {
    for (int frame = 0; frame < 8; ++frame) culler_.cull(scene_, viewAtX(x), pictureSize);
  }

  void settleAt(double x) {
    stayAt(x);
    finishBackgroundWork(scene_);
  }

  std::vector<std::string> namesSeenFrom(double x) {
    culler_.cull(scene_, viewAtX(x), pictureSize);
    std::vector<std::string> names;
    for (const Path& path : culler_.visiblePaths(scene_)) names.push_back(path.node()->name());
    std::ranges::sort(names);
    return names;
  }

  PageDesk desk_;
  Scene scene_;
  Culler culler_;
};

}  // namespace coppice::test
