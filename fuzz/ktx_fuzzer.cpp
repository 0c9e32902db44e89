#include "coppice/codecs/image_file.h"

#include "load_bytes.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // The decoders of other formats are not ours to fuzz.
  if (size < 2 || data[0] != 0xAB || data[1] != 'K') return -1;
  coppice::fuzz::setSmallLimits();
  try {
    coppice::decodeImage({data, size});
  } catch (const coppice::Error&) {  // NOLINT(bugprone-empty-catch): an error is a right answer.
  }
  return 0;
}
