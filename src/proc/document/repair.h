#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace coppice::detail::graphfile {

struct Repaired {
  std::string text;
  /// Where in `text` the first of each kind was replaced.
  std::size_t firstQuote = std::string::npos;
  std::size_t firstSpace = std::string::npos;
};

/// Undoes what web pages and word processors do to tags: curly quotes or primes around values, and
/// hard spaces. Well-formed XML comes back as it is, and every line keeps its number.
Repaired repairMarkup(std::string_view text);

}  // namespace coppice::detail::graphfile
