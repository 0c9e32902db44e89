#include <atomic>
#include <latch>

#include "coppice/core/parallel.h"

#include "support/expect.h"
#include "support/forked.h"

namespace coppice::test {
namespace {

std::size_t nestedSumBelow(std::size_t count) {
  std::atomic<std::size_t> sum = 0;
  parallelFor(count, 50, [&](std::size_t first, std::size_t last) {
    parallelFor(last - first, 1, [&](std::size_t at, std::size_t /*end*/) { sum += first + at; });
  });
  return sum;
}

/// Returns only if that many threads run at once.
void meet(int threads) {
  std::latch all(threads);
  parallelFor(threads, 1,
              [&](std::size_t /*begin*/, std::size_t /*end*/) { all.arrive_and_wait(); });
}

TEST(Fork, ChildrenAndGrandchildrenWorkOnAllTheirThreads) {
  const int cores = threadCount();
  setThreadCount(3);
  ASSERT_EQ(nestedSumBelow(1000), 499'500);
  EXPECT_TRUE(passesInChild([&] {
    EXPECT_EQ(threadCount(), 3);
    meet(3);
    for (int round = 0; round < 200; ++round) ASSERT_EQ(nestedSumBelow(1000), 499'500);
    EXPECT_TRUE(passesInChild([] { meet(3); }));
    setThreadCount(5);
    meet(5);
    setThreadCount(0);
    EXPECT_EQ(threadCount(), cores);
  }));
  setThreadCount(0);
}

TEST(Fork, AnExceptionCrossesAChildsThreads) {
  EXPECT_TRUE(passesInChild([] {
    setThreadCount(2);
    std::latch both(2);
    const auto fail = [&](std::size_t /*begin*/, std::size_t /*end*/) {
      both.arrive_and_wait();
      throw Error("both fail");
    };
    EXPECT_THAT([&] { parallelFor(2, 1, fail); }, throwsWith("both fail"));
    meet(2);
  }));
}

}  // namespace
}  // namespace coppice::test
