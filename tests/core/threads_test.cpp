#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <set>
#include <span>
#include <thread>

#include "coppice/core/array.h"
#include "coppice/core/parallel.h"

#include "support/expect.h"

namespace coppice::test {

TEST(Array, SharesItsElementsUntilOneCopyIsEdited) {
  Array<int> first{1, 2, 3};
  const Array<int> second = first;
  EXPECT_EQ(first.data(), second.data());
  first.edit()[0] = 9;
  EXPECT_THAT(first, testing::ElementsAre(9, 2, 3));
  EXPECT_THAT(second, testing::ElementsAre(1, 2, 3));
  EXPECT_NE(first, second);

  const int* own = first.data();
  first.edit()[0] = 1;
  EXPECT_EQ(first.data(), own);
  EXPECT_EQ(first, second);
}

TEST(Array, TakesAVectorWithoutCopyingAndGivesASpan) {
  std::vector<int> elements(5);
  const int* data = elements.data();
  const Array<int> array(std::move(elements));
  EXPECT_EQ(std::span<const int>(array).data(), data);
  EXPECT_EQ(std::span<const int>(array).size(), 5);

  Array<int> empty;
  EXPECT_EQ(empty.begin(), empty.end());
  EXPECT_EQ(empty, Array(std::vector<int>()));
  empty.edit().push_back(4);
  EXPECT_THAT(empty, testing::ElementsAre(4));
}

TEST(Array, ReleasesItsElementsWithTheLastCopy) {
  const auto element = std::make_shared<int>();
  Array<std::shared_ptr<int>> first{element};
  Array<std::shared_ptr<int>> second = first;
  first = {};
  EXPECT_EQ(element.use_count(), 2);
  second = first;
  EXPECT_EQ(element.use_count(), 1);
}

TEST(ArrayThreads, EditTheirOwnCopies) {
  for (int round = 0; round < 200; ++round) {
    Array<int> mine(std::vector(100, 1));
    auto theirs = std::async(std::launch::async, [copy = mine]() mutable {
      for (int& element : copy.edit()) element += 10;
      return copy;
    });
    for (int& element : mine.edit()) element += 100;
    ASSERT_EQ(mine, Array(std::vector(100, 101)));
    ASSERT_EQ(theirs.get(), Array(std::vector(100, 11)));
  }
}

class ParallelForThreads : public testing::TestWithParam<int> {
 protected:
  void SetUp() override { setThreadCount(GetParam()); }
  void TearDown() override { setThreadCount(0); }
};

INSTANTIATE_TEST_SUITE_P(On, ParallelForThreads, testing::Values(1, 2, 5));

TEST_P(ParallelForThreads, RunsEachChunkOnce) {
  using Run = std::pair<std::size_t, std::size_t>;
  const auto runsOf = [](std::size_t count, std::size_t grain) {
    std::mutex mutex;
    std::multiset<Run> runs;
    parallelFor(count, grain, [&](std::size_t begin, std::size_t end) {
      const std::lock_guard lock(mutex);
      runs.emplace(begin, end);
    });
    return std::vector(runs.begin(), runs.end());
  };
  EXPECT_EQ(runsOf(0, 4), std::vector<Run>());
  EXPECT_EQ(runsOf(4, 4), (std::vector<Run>{{0, 4}}));
  EXPECT_EQ(runsOf(8, 4), (std::vector<Run>{{0, 4}, {4, 8}}));
  EXPECT_EQ(runsOf(9, 4), (std::vector<Run>{{0, 4}, {4, 8}, {8, 9}}));
  EXPECT_EQ(runsOf(2, 0), (std::vector<Run>{{0, 1}, {1, 2}}));
  EXPECT_EQ(runsOf(SIZE_MAX, SIZE_MAX - 1),
            (std::vector<Run>{{0, SIZE_MAX - 1}, {SIZE_MAX - 1, SIZE_MAX}}));
}

TEST_P(ParallelForThreads, Nests) {
  std::vector<int> visits(5000);
  parallelFor(visits.size(), 100, [&](std::size_t first, std::size_t last) {
    parallelFor(last - first, 7, [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin; index < end; ++index) ++visits[first + index];
    });
  });
  EXPECT_THAT(visits, testing::Each(1));
}

TEST_P(ParallelForThreads, PassesOnAnExceptionOnceEveryBodyHasEnded) {
  for (const std::size_t failing : {0, 57, 99}) {
    std::atomic<int> running = 0;
    const auto body = [&](std::size_t begin, std::size_t /*end*/) {
      if (begin == failing) throw Error("chunk " + std::to_string(begin));
      ++running;
      std::this_thread::yield();
      --running;
    };
    EXPECT_THAT([&] { parallelFor(100, 1, body); }, throwsWith("chunk " + std::to_string(failing)));
    EXPECT_EQ(running, 0);
  }
}

TEST_P(ParallelForThreads, KeepsToTheThreadCount) {
  EXPECT_EQ(threadCount(), GetParam());
  std::atomic<int> running = 0;
  std::vector<int> runningAtOnce(500);
  parallelFor(runningAtOnce.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
    runningAtOnce[index] = ++running;
    std::this_thread::sleep_for(std::chrono::microseconds(10));
    --running;
  });
  EXPECT_THAT(runningAtOnce, testing::Each(testing::Le(GetParam())));
}

TEST(ThreadCount, ZeroRestoresTheDefaultAndLessThrows) {
  const int initial = threadCount();
  setThreadCount(initial + 1);
  EXPECT_THAT([] { setThreadCount(-1); }, throwsWith("negative"));
  EXPECT_EQ(threadCount(), initial + 1);
  setThreadCount(0);
  EXPECT_EQ(threadCount(), initial);
}

}  // namespace coppice::test
