#include "coppice/core/file.h"

#include <algorithm>
#include <csignal>
#include <numeric>

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "coppice/core/limits.h"

#include "support/expect.h"

namespace coppice::test {
namespace {

namespace fs = std::filesystem;

std::string textOf(const fs::path& file) {
  const std::vector<std::uint8_t> bytes = readFile(file);
  return {bytes.begin(), bytes.end()};
}

std::ptrdiff_t entriesIn(const ScratchFolder& folder) {
  return std::distance(fs::directory_iterator(folder.path()), {});
}

/// While it lives, writing past this size fails as it would on a full disk.
class FileSizeCap {
 public:
  explicit FileSizeCap(rlim_t bytes) : oldHandler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &oldLimit_);
    const rlimit limit{bytes, oldLimit_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeCap(const FileSizeCap&) = delete;
  FileSizeCap& operator=(const FileSizeCap&) = delete;
  ~FileSizeCap() {
    setrlimit(RLIMIT_FSIZE, &oldLimit_);
    static_cast<void>(std::signal(SIGXFSZ, oldHandler_));
  }

 private:
  rlimit oldLimit_{};
  void (*oldHandler_)(int);
};

class Files : public testing::Test {
 protected:
  void TearDown() override { setLimits({}); }

  ScratchFolder folder;
};

// The signal comes once the draft is there.
TEST(WriteFile, AnInterruptEndsTheProgramAndLeavesNoDraft) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const ScratchFolder folder;
    const pid_t child = fork();
    if (child == 0) {
      static_cast<void>(std::signal(signal, SIG_DFL));
      alarm(60);
      const std::vector<std::uint8_t> bytes(40 << 20);
      for (;;) writeFile(folder / "big", bytes);
    }
    const auto hasDraft = [&] {
      return std::ranges::any_of(fs::directory_iterator(folder.path()), [](const auto& entry) {
        return entry.path().extension() == ".part";
      });
    };
    int status = 0;
    while (!hasDraft()) ASSERT_EQ(waitpid(child, &status, WNOHANG), 0);
    kill(child, signal);
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal) << status;
    EXPECT_FALSE(hasDraft());
  }
}

}  // namespace

TEST_F(Files, ComeBackAsWritten) {
  for (const std::size_t size : {100'000, 0, 1}) {
    std::vector<std::uint8_t> bytes(size);
    std::iota(bytes.begin(), bytes.end(), 0);
    writeFile(folder / "naïve data", bytes);
    EXPECT_EQ(readFile(folder / "naïve data"), bytes);
  }
  EXPECT_EQ(entriesIn(folder), 1);
}

TEST_F(Files, ErrorsNameTheFileAndTheCause) {
  fs::create_directory(folder / "inner");
  ASSERT_EQ(mkfifo((folder / "queue").c_str(), 0600), 0);
  EXPECT_THAT([&] { readFile(folder / "absent"); }, throwsWith("absent", "No such file"));
  EXPECT_THAT([&] { readFile(folder / "inner"); }, throwsWith("inner", "directory"));
  EXPECT_THAT([&] { readFile(folder / "queue"); }, throwsWith("queue", "pipe"));
  EXPECT_THAT([&] { writeFile(folder / "absent/a", "x"); }, throwsWith("absent/a", "No such file"));
  EXPECT_THAT([&] { writeFile(folder / "inner", "x"); }, throwsWith("inner", "directory"));
  EXPECT_EQ(entriesIn(folder), 2);
}

TEST_F(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
  writeFile(folder / "model", "old");
  // The shorter text fits the stream's buffer, and so fails only when that is flushed.
  for (const std::size_t size : {100, 100'000}) {
    const auto write = [&] {
      const FileSizeCap cap(10);
      writeFile(folder / "model", std::string(size, 'x'));
    };
    EXPECT_THAT(write, throwsWith("model", "cannot be written", "too large"));
    EXPECT_EQ(textOf(folder / "model"), "old");
    EXPECT_EQ(entriesIn(folder), 1);
  }
}

TEST_F(Files, WritingKeepsLinksAndPermissions) {
  const fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
  writeFile(folder / "real", "old");
  fs::permissions(folder / "real", ownerOnly);
  fs::create_symlink("real", folder / "link");
  writeFile(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(textOf(folder / "real"), "new");
  EXPECT_EQ(fs::status(folder / "real").permissions(), ownerOnly);
}

TEST_F(Files, WritingFollowsALinkToAFileThatIsNotThereYet) {
  fs::create_symlink("real", folder / "link");
  writeFile(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(textOf(folder / "real"), "new");

  fs::create_symlink("loop", folder / "loop");
  EXPECT_THAT([&] { writeFile(folder / "loop", "x"); }, throwsWith("loop", "symbolic links"));
}

TEST_F(Files, ReadingKeepsToTheLimit) {
  writeFile(folder / "five", "12345");
  setLimits({.fileBytes = 5});
  EXPECT_EQ(textOf(folder / "five"), "12345");
  setLimits({.fileBytes = 4});
  EXPECT_THAT([&] { readFile(folder / "five"); }, throwsWith("five", "Limits::fileBytes"));
}

TEST(Limits, ARefusedChangeKeepsThemAsTheyWere) {
  setLimits({.placements = 1U << 30, .imagePixels = 2, .fileBytes = 3});
  EXPECT_THAT([] { setLimits({.placements = (1U << 30) + 1}); }, throwsWith("placements"));
  EXPECT_THAT(limits(), testing::FieldsAre(1U << 30, 2, 3, Limits{}.requestBytes));
  setLimits({});
}

}  // namespace coppice::test
