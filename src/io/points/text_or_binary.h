#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/loading/source.h"

namespace coppice::detail {

/// A file whose header is text, and says whether the rest is.
class TextOrBinary {
 public:
  explicit TextOrBinary(Source& source);
  TextOrBinary(const TextOrBinary&) = delete;
  TextOrBinary& operator=(const TextOrBinary&) = delete;

  /// The source's, in an encoding that agrees with ASCII.
  FileBytes& content() { return decoded_ ? *decoded_ : source_.content(); }
  /// Fails if the file had to be decoded.
  void expectBinary() const;

 private:
  Source& source_;
  std::string storage_;
  std::optional<FileBytes> decoded_;
};

/// The first line, in lower case, that is not blank, a `#` comment or led by one of `skipped`, with
/// a space after its first word. It looks at the start only, to recognise a format.
std::string firstLineAfter(std::span<const std::uint8_t> bytes,
                           std::initializer_list<std::string_view> skipped);

/// Some megabytes of whole lines from `offset`, for a reader that never holds all of its text.
std::span<const std::uint8_t> windowOfLines(FileBytes& content, std::size_t offset);

}  // namespace coppice::detail
