#include <cstring>

#include "coppice/codecs/image_file.h"

#include "load_bytes.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // Other signatures lead to other decoders.
  if (size < 4 || std::memcmp(data, "GIF8", 4) != 0) return -1;
  coppice::fuzz::setSmallLimits();
  try {
    coppice::decodeImage({data, size});
  } catch (const coppice::Error&) {  // NOLINT(bugprone-empty-catch): an error is a right answer.
  }
  return 0;
}
