#include "coppice/codecs/video.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <iterator>
#include <sstream>

#include <fmt/core.h>

#include "coppice/core/error.h"
#include "coppice/core/file.h"
#include "coppice/core/parallel.h"

#include "codecs/samples.h"
#include "core/system/child_process.h"
#include "core/system/process.h"
#include "core/text/text.h"

namespace coppice {
namespace {

struct VideoFormat {
  std::string_view extension;
  std::string_view filters;
  std::string_view arguments;
  /// H.264, as all players take it, has no alpha and needs even sides.
  bool isH264 = false;
};

// Untagged video is read as BT.601 or BT.709 by its size, and never with the sRGB curve.
constexpr std::string_view toTaggedYuv =
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

constexpr std::array videoFormats{
    VideoFormat{".mp4", toTaggedYuv, "-movflags +faststart+write_colr -f mp4", true},
    VideoFormat{".mov", toTaggedYuv, "-movflags +faststart+write_colr -f mov", true},
    VideoFormat{".webm", toTaggedYuv,
                "-c:v libvpx-vp9 -pix_fmt yuva420p -crf 20 -b:v 0 -cpu-used 4 -row-mt 1 -f webm"},
    VideoFormat{".mkv", "setparams=color_primaries=bt709:color_trc=iec61966-2-1",
                "-c:v ffv1 -pix_fmt bgra -f matroska"},
    // With one palette for all frames, ffmpeg would hold them all in memory.
    VideoFormat{".gif", "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1",
                "-f gif"}};

const VideoFormat& videoFormatOf(const std::filesystem::path& file) {
  const auto* format =
      std::ranges::find(videoFormats, detail::lowerCaseExtension(file), &VideoFormat::extension);
  if (format != videoFormats.end()) return *format;
  throw UsageError({file.string()}, "a video's name must end in .mp4, .mov, .webm, .mkv or .gif");
}

std::filesystem::path findFfmpeg(const std::filesystem::path& file) {
  if (auto program = detail::findProgram("ffmpeg")) return *program;
  throw Error({file.string()},
              "a video needs the program ffmpeg, which is not on the PATH: install it, on Debian "
              "with `apt install ffmpeg`");
}

double codedFpsOf(const VideoFormat& format, double fps) {
  constexpr double fastestGif = 50;  // Browsers slow a faster one down to 10 frames a second.
  return format.extension == ".gif" ? std::min(fps, fastestGif) : fps;
}

std::vector<std::string> ffmpegArguments(const VideoFormat& format, Size size, double fps) {
  // Without -xerror, ffmpeg reports success when it cannot write the end of a file.
  std::istringstream words(fmt::format(
      "-nostdin -loglevel error -xerror -filter_threads {0} -f rawvideo -pixel_format rgba "
      "-video_size {1}x{2} -framerate {3} -i pipe:0 -vf {4} -threads {0} -fflags +bitexact "
      "{5} {6} -y file:{7}",
      threadCount(), size.width, size.height, fps, format.filters,
      format.isH264 ? "-c:v libx264 -pix_fmt yuv420p -crf 16 -preset veryfast" : "",
      format.arguments, detail::ChildProcess::outputName));
  return {std::istream_iterator<std::string>(words), {}};
}

bool isOpaqueRgba(std::span<const std::uint8_t> bytes) {
  std::uint8_t least = 255;
  for (std::size_t alpha = 3; alpha < bytes.size(); alpha += 4) least &= bytes[alpha];
  return least == 255;
}

/// RGBA bytes. The last row and column are repeated to fill `size`.
Array<std::uint8_t> videoFrameOf(const ImageData& source, Size size, bool overBlack) {
  const ImageData image = detail::withIntegerSamples(source, 8);
  const int channels = image.channels();
  if (channels == 4 && image.size() == size && (!overBlack || isOpaqueRgba(image.bytes()))) {
    return image.bytes();
  }
  std::vector<std::uint8_t> frame(std::size_t{4} * size.width * size.height);
  std::uint8_t* to = frame.data();
  const auto [width, height] = image.size();
  for (int y = 0; y < size.height; ++y) {
    const std::uint8_t* row =
        &image.bytes()[static_cast<std::size_t>(std::min(y, height - 1)) * width * channels];
    for (int x = 0; x < size.width; ++x) {
      const std::uint8_t* from = row + std::min(x, width - 1) * channels;
      const int alpha = channels % 2 == 0 ? from[channels - 1] : 255;
      const int weight = overBlack ? alpha : 255;
      for (int channel = 0; channel < 3; ++channel) {
        *to++ = (from[channels < 3 ? 0 : channel] * weight + 127) / 255;
      }
      *to++ = overBlack ? 255 : alpha;
    }
  }
  return frame;
}

}  // namespace

/// ffmpeg writes to a file with no name, so it never sees the user's, and leaves nothing behind.
class Video::Encoder {
 public:
  Encoder(const std::filesystem::path& file, double fps)
      : name_(file.string()),
        format_(videoFormatOf(file)),
        program_(findFfmpeg(file)),
        file_(std::filesystem::absolute(file)),
        output_(file),
        fps_(codedFpsOf(format_, fps)),
        keptShare_(fps_ / fps) {}

  bool isInherited() const { return generation_ != detail::forkGeneration(); }
  bool isUnwinding() const { return std::uncaught_exceptions() > exceptionsAtStart_; }

  void check(Size size, std::size_t index) const {
    if (isInherited()) throw UsageError({name_}, "a forked child cannot add to its parent's video");
    if (!process_ || size == size_) return;
    throw UsageError({name_}, fmt::format("frame {} is {}x{}, but the video is {}x{}", index,
                                          size.width, size.height, size_.width, size_.height));
  }

  void add(const ImageData& frame, std::size_t index) {
    // ffmpeg's own filter for this can drop every frame of a short video.
    const auto number = static_cast<double>(index);
    if (std::floor(number * keptShare_) == std::floor((number - 1) * keptShare_)) return;
    size_ = frame.size();
    const int odd = format_.isH264 ? 1 : 0;
    const Size coded{size_.width + (size_.width & odd), size_.height + (size_.height & odd)};
    if (!process_) process_.emplace(program_, ffmpegArguments(format_, coded, fps_), output_);
    if (process_->write(videoFrameOf(frame, coded, format_.isH264))) return;
    fail(process_->finish().value_or("stopped reading the frames"));
  }

  void finish() {
    if (!process_) throw UsageError({name_}, "a video needs at least one frame");
    if (const auto failure = process_->finish()) fail(*failure);
    output_.read([&](std::span<const std::uint8_t> bytes) {
      if (bytes.empty()) fail("wrote nothing");
      writeFile(file_, bytes);
    });
  }

 private:
  [[noreturn]] void fail(const std::string& how) const { throw Error({name_}, "ffmpeg " + how); }

  std::string name_;
  VideoFormat format_;
  std::filesystem::path program_;
  std::filesystem::path file_;
  detail::NamelessFile output_;
  std::optional<detail::ChildProcess> process_;  // Started by the first frame, which has the size.
  Size size_;
  double fps_;
  double keptShare_;  // Of the frames.
  int generation_ = detail::forkGeneration();
  int exceptionsAtStart_ = std::uncaught_exceptions();
};

Video::Video(const std::filesystem::path& file, const VideoOptions& options) : file_(file) {
  if (!(options.fps >= VideoOptions::leastFps && options.fps <= VideoOptions::mostFps)) {
    throw UsageError(
        fmt::format("a video has from 0.01 to 1000 frames a second, and not {}", options.fps));
  }
  if (std::error_code ignored; std::filesystem::is_directory(file, ignored)) {
    throw Error({file.string()}, "cannot be written: it is a folder");
  }
  encoder_ = std::make_unique<Encoder>(file, options.fps);
}

Video::Video(Video&& other) noexcept = default;

Video& Video::operator=(Video&& other) noexcept {
  Video former(std::move(other));
  std::swap(file_, former.file_);
  std::swap(encoder_, former.encoder_);
  std::swap(frameCount_, former.frameCount_);
  return *this;
}

Video::~Video() {
  try {
    if (encoder_ && !encoder_->isUnwinding()) close();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): only `close` can report it.
  }
}

void Video::add(const ImageData& frame) {
  if (!encoder_) throw UsageError({file_.string()}, "the video is closed");
  if (frame.empty()) throw UsageError({file_.string()}, "the frame has no colour pixels");
  encoder_->check(frame.size(), frameCount_);
  try {
    encoder_->add(frame, frameCount_);
  } catch (...) {
    discard();
    throw;
  }
  ++frameCount_;
}

void Video::close() {
  const std::unique_ptr<Encoder> encoder = std::move(encoder_);
  if (encoder && !encoder->isInherited()) encoder->finish();
}

void Video::discard() { encoder_.reset(); }

}  // namespace coppice
