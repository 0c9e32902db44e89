#pragma once

#include <filesystem>
#include <memory>

namespace coppice {

namespace detail {
class Typeface;
}

/// A TrueType font as a value: cheap to copy, and safe to share between threads.
class Font {
 public:
  /// DejaVu Sans, which is built into the library.
  Font();

  /// Reads a `.ttf` or `.otf` file. Throws if it is not one.
  explicit Font(const std::filesystem::path& file);

  /// Empty for the built-in font.
  const std::filesystem::path& file() const;

  bool operator==(const Font&) const = default;

 private:
  friend class detail::Typeface;

  std::shared_ptr<const detail::Typeface> typeface_;
};

}  // namespace coppice
