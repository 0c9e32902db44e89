#include "io/xacro/expression/tokens.h"

#include <algorithm>
#include <array>

#include "core/text/text.h"

namespace coppice::detail::xacro {
namespace {

bool isDecimalDigit(char letter) { return letter >= '0' && letter <= '9'; }

bool isNameLetter(char letter) {
  const int lower = static_cast<unsigned char>(letter) | 0x20;
  return (lower >= 'a' && lower <= 'z') || lower >= 0x80 || letter == '_' || isDecimalDigit(letter);
}

bool isKeyword(std::string_view word) {
  static constexpr auto keywords = std::to_array<std::string_view>(
      {"and", "else", "for", "if", "in", "is", "lambda", "not", "or"});
  return std::ranges::find(keywords, word) != keywords.end();
}

std::optional<Object> constantCalled(std::string_view word) {
  if (word == "None") return Object();
  if (word == "True" || word == "False") return boolObject(word == "True");
  return std::nullopt;
}

Token scanWord(std::string_view text) {
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, isNameLetter));
  if (const auto constant = constantCalled(word)) return {Token::Kind::Constant, word, *constant};
  if (word.starts_with("__")) refuse("a name such as {} is not allowed", quote(word));
  return {isKeyword(word) ? Token::Kind::Sign : Token::Kind::Name, word};
}

std::size_t lengthOfDecimal(std::string_view text) {
  const auto skipDigits = [&](std::size_t from) {
    return std::min(text.find_first_not_of("0123456789_", from), text.size());
  };
  std::size_t end = skipDigits(0);
  if (text.substr(end).starts_with('.')) end = skipDigits(end + 1);
  if (end + 1 < text.size() && (text[end] | 0x20) == 'e') {
    const std::size_t digits = end + (text[end + 1] == '-' || text[end + 1] == '+' ? 2 : 1);
    if (skipDigits(digits) > digits) end = skipDigits(digits);
  }
  return end;
}

Token scanNumeral(std::string_view text) {
  const std::size_t radix = text.size() > 1 && text[0] == '0'
                                ? std::string_view("boxBOX").find(text[1])
                                : std::string_view::npos;
  const bool isDecimal = radix == std::string_view::npos;
  const std::string_view word = isDecimal ? text.substr(0, lengthOfDecimal(text))  //
                                          : scanWord(text).text;
  std::string digits(word.substr(isDecimal ? 0 : 2));
  std::erase(digits, '_');
  std::optional<Object> number =
      parseWhole(digits, isDecimal ? 10 : std::array{2, 8, 16}[radix % 3]);
  if (!number && isDecimal) number = parseReal(digits);
  if (!number) refuse("{} is not a number", quote(word));
  return {Token::Kind::Constant, word, *number};
}

void appendCodePoint(std::string& out, std::int64_t code) {
  const int more = code < 0x80 ? 0 : (code < 0x800 ? 1 : 2);
  out += static_cast<char>(std::array{0, 0xC0, 0xE0}[static_cast<std::size_t>(more)] |
                           (code >> (6 * more)));
  for (int left = more - 1; left >= 0; --left) {
    out += static_cast<char>(0x80 | ((code >> (6 * left)) & 0x3F));
  }
}

/// `text` follows a backslash. Returns how much of it the escape takes.
std::size_t appendEscape(std::string& out, std::string_view text) {
  if (const auto named = std::string_view("\\'\"ntr").find(text[0]); named < 6) {
    out += "\\'\"\n\t\r"[named];
    return 1;
  }
  if (text[0] != 'x' && text[0] != 'u') {
    out += {'\\', text[0]};
    return 1;
  }
  const std::size_t digits = text[0] == 'x' ? 2 : 4;
  const std::optional<Object> code = parseWhole(text.substr(1, digits), 16);
  if (!code || code->whole <= 0) refuse("a string has a broken '\\{}' escape", text[0]);
  appendCodePoint(out, code->whole);
  return 1 + digits;
}

/// The opening quote is at `start`, after any prefix.
Token scanString(Heap& heap, std::string_view text, std::size_t start) {
  const bool isRaw = (text[0] | 0x20) == 'r';
  const bool isTriple = text.substr(start).starts_with(std::string(3, text[start]));
  const std::string_view mark = text.substr(start, isTriple ? 3 : 1);
  std::string value;
  for (std::size_t at = start + mark.size(); at < text.size(); ++at) {
    if (text.substr(at).starts_with(mark)) {
      return {Token::Kind::Constant, text.substr(0, at + mark.size()), heap.string(value)};
    }
    if (text[at] != '\\' || at + 1 == text.size()) {
      value += text[at];
    } else if (isRaw) {
      value += text.substr(at++, 2);
    } else {
      at += appendEscape(value, text.substr(at + 1));
    }
  }
  refuse("a string is not closed");
}

Token scanToken(Heap& heap, std::string_view text) {
  const char first = text[0];
  const char second = text.size() > 1 ? text[1] : ' ';
  const auto isQuote = [](char letter) { return letter == '\'' || letter == '"'; };
  if (isQuote(first)) return scanString(heap, text, 0);
  if (isQuote(second) && ((first | 0x20) == 'r' || (first | 0x20) == 'u')) {
    return scanString(heap, text, 1);
  }
  if (isDecimalDigit(first) || (first == '.' && isDecimalDigit(second))) return scanNumeral(text);
  if (isNameLetter(first)) return scanWord(text);
  const auto isAmong = [&](std::string_view signs) { return signs.find(first) < signs.size(); };
  const bool isPair = (second == '=' && isAmong("=!<>")) || (second == first && isAmong("*/<>"));
  return {Token::Kind::Sign, text.substr(0, isPair ? 2 : 1)};
}

}  // namespace

std::vector<Token> splitTokens(Heap& heap, std::string_view text) {
  std::vector<Token> tokens;
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (text.empty() || text[0] == '#') break;
    heap.spend(8, Heap::step);  // For its node of the tree too.
    text.remove_prefix(tokens.emplace_back(scanToken(heap, text)).text.size());
  }
  tokens.emplace_back();
  return tokens;
}

bool isIdentifier(std::string_view text) {
  return !text.empty() && !isDecimalDigit(text[0]) && std::ranges::all_of(text, isNameLetter) &&
         !isKeyword(text) && !constantCalled(text) && !text.starts_with("__");
}

}  // namespace coppice::detail::xacro
