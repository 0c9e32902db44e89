#include "load_bytes.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  coppice::fuzz::loadBytes({data, size}, "input.pcd");
  return 0;
}
