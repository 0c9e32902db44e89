#include "coppice/datasets/encoded_frame.h"

#include "core/text/text.h"
#include "datasets/common/partial_file.h"

namespace coppice {

void storeFile(const std::filesystem::path& file, std::span<const std::uint8_t> bytes) {
  detail::datasets::PartialFile partial(file);
  partial.write(detail::asText(bytes));
  partial.commit();
}

}  // namespace coppice
