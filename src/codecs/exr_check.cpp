// This uses OpenEXR's C library, which holds each length against the size of the file. It cannot
// take the C++ library's place, since version 3.1.5 does not decode DWA.
#include "codecs/exr_check.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include <fmt/core.h>
#include <openexr.h>

#include "coppice/core/error.h"
#include "coppice/core/limits.h"
#include "coppice/core/parallel.h"

#include "codecs/codecs.h"

namespace coppice::detail {
namespace {

// 256 rows of 16,384 pixels with 64 channels of floats.
constexpr std::uint64_t largestExrChunk = std::uint64_t{1} << 30;

/// Owns the library's state for one file, and turns its errors into exceptions.
class ExrSession {
 public:
  explicit ExrSession(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}
  ExrSession(const ExrSession&) = delete;
  ExrSession& operator=(const ExrSession&) = delete;
  ~ExrSession() { exr_finish(&context_); }

  exr_const_context_t open() {
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.user_data = this;
    settings.read_fn = onRead;
    settings.size_fn = [](exr_const_context_t /*context*/, void* self) {
      return static_cast<std::int64_t>(static_cast<ExrSession*>(self)->bytes_.size());
    };
    settings.error_handler_fn = [](exr_const_context_t, exr_result_t, const char* message) {
      if (firstMessage[0] == 0) std::strncpy(firstMessage.data(), message, firstMessage.size() - 1);
    };
    firstMessage = {};
    require(exr_start_read(&context_, "image", &settings));
    // It skips an attribute that it cannot read, so the rest would be checked against a guess.
    if (firstMessage[0] != 0) throwBrokenImage("EXR", firstMessage.data());
    return context_;
  }

  static void require(exr_result_t result) {
    if (result == EXR_ERR_SUCCESS) return;
    throwBrokenImage(
        "EXR", firstMessage[0] != 0 ? firstMessage.data() : exr_get_default_error_message(result));
  }

 private:
  static std::int64_t onRead(exr_const_context_t /*context*/, void* self, void* data,
                             std::uint64_t length, std::uint64_t offset,
                             exr_stream_error_func_ptr_t /*fail*/) {
    const auto bytes = static_cast<ExrSession*>(self)->bytes_;
    const auto rest = bytes.subspan(std::min<std::uint64_t>(offset, bytes.size()));
    const std::size_t given = std::min<std::uint64_t>(length, rest.size());
    std::copy_n(rest.begin(), given, static_cast<std::uint8_t*>(data));
    return static_cast<std::int64_t>(given);
  }

  // The handler may run with the context locked or missing, so it cannot ask for its session.
  static inline thread_local std::array<char, 200> firstMessage{};

  std::span<const std::uint8_t> bytes_;
  exr_context_t context_ = nullptr;
};

Size exrSize(exr_const_context_t context, int part) {
  exr_attr_box2i_t window{};
  ExrSession::require(exr_get_data_window(context, part, &window));
  return checkedImageSize(std::int64_t{window.max.x} - window.min.x + 1,
                          std::int64_t{window.max.y} - window.min.y + 1);
}

void checkExrPart(exr_const_context_t context, int part, std::size_t fileSize) {
  const Size size = exrSize(context, part);
  std::int32_t chunks = 0;
  ExrSession::require(exr_get_chunk_count(context, part, &chunks));
  // Each has an offset, a place and a length.
  if (chunks < 0 || std::uint64_t{16} * chunks > fileSize) throwTruncatedImage("EXR");

  std::uint64_t chunkBytes = 0;
  ExrSession::require(exr_get_chunk_unpacked_size(context, part, &chunkBytes));
  if (chunkBytes > largestExrChunk) throwBrokenImage("EXR", "a block of it unpacks to over 1 GiB");
  const exr_attr_chlist_t* channels = nullptr;
  ExrSession::require(exr_get_channels(context, part, &channels));
  if (pixelCount(size) * sizeof(float) > limits().fileBytes / std::max(channels->num_channels, 1)) {
    throw Error(fmt::format("it unpacks to more than the limit of {} bytes (Limits::fileBytes)",
                            limits().fileBytes));
  }
}

/// Those of the first part, at full resolution.
std::vector<exr_chunk_info_t> exrChunks(exr_const_context_t context, bool isTiled) {
  const Size size = exrSize(context, 0);
  exr_attr_box2i_t window{};
  ExrSession::require(exr_get_data_window(context, 0, &window));
  Size step = size;
  ExrSession::require(isTiled ? exr_get_tile_sizes(context, 0, 0, 0, &step.width, &step.height)
                              : exr_get_scanlines_per_chunk(context, 0, &step.height));
  std::vector<exr_chunk_info_t> chunks;
  for (int row = 0; row <= (size.height - 1) / step.height; ++row) {
    for (int column = 0; column <= (size.width - 1) / step.width; ++column) {
      exr_chunk_info_t* chunk = &chunks.emplace_back();
      const exr_result_t result =
          isTiled
              ? exr_read_tile_chunk_info(context, 0, column, row, 0, 0, chunk)
              : exr_read_scanline_chunk_info(context, 0, window.min.y + row * step.height, chunk);
      if (result == EXR_ERR_SUCCESS) continue;
      throw Error(fmt::format("is truncated or corrupt: block {} of the EXR data cannot be read",
                              chunks.size() - 1));
    }
  }
  return chunks;
}

/// With the simpler compressions, the C++ reader takes a chunk that is too short, and fills the
/// rest of its pixels with whatever was in memory.
bool fillsItsPixels(exr_const_context_t context, const exr_chunk_info_t& chunk) {
  // More than each reaches with a flat image. This spares unpacking what is plainly too short.
  const std::uint64_t bestRatio = chunk.compression < EXR_COMPRESSION_DWAA ? 2800 : 280'000;
  if (chunk.unpacked_size / bestRatio > chunk.packed_size) return false;
  if (chunk.compression > EXR_COMPRESSION_ZIP || chunk.packed_size == chunk.unpacked_size)
    return true;
  if (chunk.compression == EXR_COMPRESSION_NONE || chunk.packed_size == 0) return false;
  exr_decode_pipeline_t decoder{};
  bool fills = exr_decoding_initialize(context, 0, &chunk, &decoder) == EXR_ERR_SUCCESS &&
               exr_decoding_choose_default_routines(context, 0, &decoder) == EXR_ERR_SUCCESS;
  decoder.unpack_and_convert_fn = nullptr;
  fills = fills && exr_decoding_run(context, 0, &decoder) == EXR_ERR_SUCCESS;
  exr_decoding_destroy(context, &decoder);
  return fills;
}

}  // namespace

void checkExr(std::span<const std::uint8_t> bytes) {
  ExrSession session(bytes);
  const exr_const_context_t context = session.open();
  int parts = 0;
  ExrSession::require(exr_get_count(context, &parts));
  for (int part = 0; part < parts; ++part) checkExrPart(context, part, bytes.size());
  exr_storage_t storage{};
  ExrSession::require(exr_get_storage(context, 0, &storage));
  if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED) {
    throwBrokenImage("EXR", "it is a deep image");
  }
  const std::vector<exr_chunk_info_t> chunks = exrChunks(context, storage == EXR_STORAGE_TILED);
  parallelFor(chunks.size(), 8, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      if (fillsItsPixels(context, chunks[index])) continue;
      throwBrokenImage("EXR", "a block of it does not unpack to the size of its pixels");
    }
  });
}

}  // namespace coppice::detail
