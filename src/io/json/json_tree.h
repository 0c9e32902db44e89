#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::detail {

class Source;

enum class JsonType : std::uint8_t { Null, Boolean, Integer, Real, String, Array, Object };

/// A parsed JSON text: its values in the order written, each followed by those inside it. That
/// order lets the path to a value be worked out afterwards, so no reader has to carry it along.
struct JsonTree {
  /// A run of `characters`.
  struct Text {
    std::uint32_t first;
    std::uint32_t length;
  };

  struct Token {
    Text key{};             ///< If it is a member of an object.
    std::uint32_t end = 0;  ///< The first token that is not inside this one.
    JsonType type = JsonType::Null;
    union {
      std::int64_t integer = 0;  ///< Also a Boolean, and the size of an array or an object.
      double real;
      Text string;
    };
  };

  std::string_view view(Text text) const { return {characters.data() + text.first, text.length}; }

  Source* source = nullptr;  ///< Where errors and warnings go.
  std::vector<Token> tokens{};
  std::string characters{};
};

/// Parses UTF-8 text that holds one object. The place of an error is a line.
JsonTree parseJson(std::string_view text, Source& source);

/// Fails with the line and the cause of the first mistake in `text`, if it has one.
void reportJsonSyntax(std::string_view text, const Source& source);

}  // namespace coppice::detail
