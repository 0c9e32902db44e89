#include "io/points/text_or_binary.h"

#include <algorithm>

#include "io/text/words.h"

namespace coppice::detail {

TextOrBinary::TextOrBinary(Source& source) : source_(source) {
  const bool isUtf16 = asText(source.content().piece(0, 4)).find('\0') != std::string_view::npos;
  if (isUtf16) decoded_.emplace(asBytes(decodeText(source.bytes(), storage_)));
}

void TextOrBinary::expectBinary() const {
  if (decoded_) source_.fail({}, "is binary, but was saved as UTF-16 text, which ruins it");
}

std::string firstLineAfter(std::span<const std::uint8_t> bytes,
                           std::initializer_list<std::string_view> skipped) {
  std::string start = lowerCaseStart(bytes, 4096);
  std::ranges::replace(start, '\r', '\n');
  std::ranges::replace(start, '\t', ' ');
  for (std::string_view text = start; !text.empty();) {
    const std::string_view line = takeLine(text);
    const std::string_view keyword = line.substr(0, line.find(' '));
    if (keyword.empty() || keyword.starts_with('#')) continue;
    if (std::ranges::count(skipped, keyword) == 0) return std::string(line) + ' ';
  }
  return {};
}

std::span<const std::uint8_t> windowOfLines(FileBytes& content, std::size_t offset) {
  for (std::size_t length = std::size_t{1} << 22;; length *= 2) {
    const auto bytes = content.piece(offset, length);
    if (offset + bytes.size() == content.size()) return bytes;
    std::size_t last = asText(bytes).rfind('\n');
    if (last == std::string_view::npos) last = asText(bytes).rfind('\r');
    if (last != std::string_view::npos) return bytes.first(last + 1);
  }
}

}  // namespace coppice::detail
