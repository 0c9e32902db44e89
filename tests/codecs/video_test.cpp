#include "coppice/codecs/video.h"

#include <csignal>
#include <cstdlib>

#include <fmt/core.h>
#include <sys/resource.h>

#include "coppice/core/file.h"

#include "core/text/text.h"
#include "support/expect.h"
#include "support/forked.h"
#include "support/scoped_variable.h"

namespace coppice::test {
namespace {

using VideoColor = std::array<std::uint8_t, 4>;

ImageData plainFrame(Size size, VideoColor color) {
  std::vector<std::uint8_t> bytes(std::size_t{4} * size.width * size.height);
  for (std::size_t index = 0; index < bytes.size(); ++index) bytes[index] = color[index % 4];
  return {size, 4, std::move(bytes)};
}

class Videos : public testing::Test {
 protected:
  /// All frames as RGBA bytes.
  std::vector<std::uint8_t> decoded(const std::string& name) const {
    const std::string command = fmt::format(
        "cd '{}' && ffmpeg -v error {} -i 'file:{}' -fps_mode passthrough -f rawvideo "
        "-pix_fmt rgba -y decoded",
        folder_.path().string(), name.ends_with(".webm") ? "-c:v libvpx-vp9" : "", name);
    EXPECT_EQ(std::system(command.c_str()), 0);
    return readFile(folder_ / "decoded");
  }

  /// Makes a shell script the only `ffmpeg`, until the result goes.
  ScopedVariable fakeFfmpeg(const std::string& script) const {
    writeFile(programs_ / "ffmpeg", "#!/bin/sh\nPATH=/usr/bin:/bin\n" + script);
    std::filesystem::permissions(programs_ / "ffmpeg", std::filesystem::perms::owner_all);
    return {"PATH", programs_.path().c_str()};
  }

  /// More than a socket holds.
  void writeLargeFrames() const {
    Video video(file_);
    for (int frame = 0; frame < 4; ++frame) video.add(plainFrame({256, 256}, {1, 2, 3, 255}));
    video.close();
  }

  void expectOnlyTheOldFile() const {
    EXPECT_EQ(detail::asText(readFile(file_)), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 1);
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "a child is left";
  }

  ScratchFolder folder_;
  ScratchFolder programs_;
  std::filesystem::path file_ = folder_ / "a.mp4";
};

TEST_F(Videos, KeepTheirFramesColoursAndAlphaInEveryFormat) {
  struct Case {
    const char* name;
    Size size;
    VideoColor second;
    int tolerance;
  };
  constexpr VideoColor first{200, 30, 60, 255};
  constexpr VideoColor translucent{20, 200, 100, 153};
  for (const auto [name, size, second, tolerance] :
       {Case{"-a:%d.mp4", {34, 18}, {12, 120, 60, 255}, 3},
        Case{"a.MOV", {34, 18}, {12, 120, 60, 255}, 3}, Case{"a.webm", {33, 17}, translucent, 3},
        Case{"a.mkv", {33, 17}, translucent, 0}, Case{"a.gif", {33, 17}, {20, 200, 100, 255}, 0}}) {
    SCOPED_TRACE(name);
    Video video(folder_ / name);
    video.add(plainFrame({33, 17}, first));
    video.add(plainFrame({33, 17}, translucent));
    video.close();
    const std::vector<std::uint8_t> bytes = decoded(name);
    const std::size_t each = std::size_t{4} * size.width * size.height;
    ASSERT_EQ(bytes.size(), 2 * each);
    for (std::size_t index = 0; index < bytes.size(); ++index) {
      ASSERT_NEAR(bytes[index], (index < each ? first : second)[index % 4], tolerance) << index;
    }
  }
}

TEST_F(Videos, KeepFiftyFramesASecondOfAFastGifAndAlwaysTheFirst) {
  for (const auto& [frames, kept] : {std::pair(1, 1U), {24, 10U}}) {
    Video video(folder_ / "a.gif", {.fps = 120});
    for (int frame = 0; frame < frames; ++frame) video.add(plainFrame({1, 1}, {200, 30, 60, 255}));
    video.close();
    EXPECT_EQ(decoded("a.gif").size(), 4 * kept);
  }
}

TEST_F(Videos, RefuseAFrameOfAnotherSizeAndGoOn) {
  {
    Video video(folder_ / "a.mkv");
    video.add(ImageData({2, 1}, 1, Array<float>{0, 1}));
    EXPECT_THAT([&] { video.add(plainFrame({4, 2}, {})); },
                throwsWith("frame 1 is 4x2, but the video is 2x1"));
    EXPECT_THAT([&] { video.add(ImageData()); }, throwsWith("no colour"));
  }
  EXPECT_THAT(decoded("a.mkv"), testing::ElementsAre(0, 0, 0, 255, 255, 255, 255, 255));
}

TEST_F(Videos, RefuseWhatCannotWorkAtOnce) {
  EXPECT_THAT([&] { Video(folder_ / "a.avi"); }, throwsWith("a.avi", ".mp4"));
  EXPECT_THAT([&] { Video(folder_ / "no/a.mp4"); }, throwsWith("no/a.mp4", "No such file"));
  EXPECT_THAT([&] { Video(file_, {.fps = 0}); }, throwsWith("frames a second"));
  EXPECT_THAT([&] { Video(file_).close(); }, throwsWith("at least one frame"));
  const ScopedVariable path("PATH", programs_.path().c_str());
  EXPECT_THAT([&] { Video{file_}; }, throwsWith("a.mp4", "ffmpeg", "not on the PATH"));
}

TEST_F(Videos, ReportAFailingEncoderAndKeepTheOldFile) {
  writeFile(file_, "old");
  for (const auto& [script, words] :
       {std::pair("echo Unknown encoder >&2; exit 1", "ffmpeg failed: Unknown encoder"),
        {"yes chatter | head -c 2000000 >&2; cat >/dev/null; exit 1", "chatter"},
        {"cat >/dev/null", "wrote nothing"},
        {"exit 0", "stopped reading"},
        {"kill -9 $$", "signal"}}) {
    const ScopedVariable path = fakeFfmpeg(script);
    EXPECT_THAT([&] { writeLargeFrames(); }, throwsWith("a.mp4", words));
    expectOnlyTheOldFile();
  }
}

TEST_F(Videos, AreDiscardedByAnException) {
  writeFile(file_, "old");
  const auto interrupted = [&] {
    Video video(file_);
    video.add(plainFrame({2, 2}, {}));
    throw Error("interrupted");
  };
  EXPECT_THAT(interrupted, throwsWith("interrupted"));
  expectOnlyTheOldFile();
}

TEST_F(Videos, ReportADiskThatFillsUp) {
  writeFile(file_, "old");
  EXPECT_TRUE(passesInChild([&] {
    const rlimit limit{600, 600};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
    EXPECT_THAT([&] { writeLargeFrames(); }, throwsWith("a.mp4", "File too large"));
  }));
  expectOnlyTheOldFile();
}

TEST_F(Videos, BelongToTheProcessThatOpenedThem) {
  Video video(folder_ / "a.mkv");
  const ImageData frame = plainFrame({1, 1}, {1, 2, 3, 4});
  video.add(frame);
  EXPECT_TRUE(passesInChild([&] {
    EXPECT_THAT([&] { video.add(frame); }, throwsWith("forked child"));
    video.close();
  }));
  video.add(frame);
  video.close();
  EXPECT_THAT([&] { video.add(frame); }, throwsWith("closed"));
  EXPECT_EQ(decoded("a.mkv").size(), 8U);
}

}  // namespace
}  // namespace coppice::test
