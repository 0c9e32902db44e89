#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

#include "coppice/geometry/image_data.h"

namespace coppice {

struct VideoOptions {
  static constexpr double leastFps = 0.01;
  static constexpr double mostFps = 1000;

  double fps = 30;  ///< Frames a second.
};

/// A video file that the `ffmpeg` program encodes as frames are added. It is written whole or not
/// at all: until `close` succeeds, an older file of that name stays as it was.
class Video {
 public:
  /// The extension is `.mp4`, `.mov`, `.webm`, `.mkv` or `.gif`. Throws if `ffmpeg` is not on the
  /// `PATH`, or if the folder cannot be written to.
  explicit Video(const std::filesystem::path& file, const VideoOptions& options = {});
  Video(Video&& other) noexcept;
  Video& operator=(Video&& other) noexcept;
  /// Closes a video that is still open, but cannot report a failure. If an exception is under way,
  /// it discards the video instead.
  ~Video();

  /// A frame of another size than the first is refused, and the video stays open. After any other
  /// error it is discarded.
  void add(const ImageData& frame);
  /// For a `Picture`.
  void add(const auto& picture)
    requires requires { ImageData(picture.color); }
  {
    add(picture.color);
  }

  /// Waits for the encoder, and writes the file. Throws if there are no frames. Once the video is
  /// closed or discarded, this does nothing.
  void close();
  /// Ends the video, and writes nothing.
  void discard();

  std::size_t frameCount() const { return frameCount_; }

 private:
  class Encoder;

  std::filesystem::path file_;
  std::unique_ptr<Encoder> encoder_;  // Null once closed.
  std::size_t frameCount_ = 0;
};

}  // namespace coppice
