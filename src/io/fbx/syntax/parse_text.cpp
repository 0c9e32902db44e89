#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "core/text/scan_number.h"
#include "io/fbx/syntax/record.h"
#include "io/text/spelled_number.h"

namespace coppice::detail::fbx {
namespace {

/// Commas separate values, so a decimal comma splits a number in two, with no way to tell where. It
/// shows as a vector of more than three whole numbers, or as more whole coordinates than the count
/// states and the faces use.
bool hasDecimalCommas(const Record& record) {
  const auto isWhole = [](double number) { return number == std::floor(number); };
  if (record.name == "P" && record.field(0).text.starts_with("Lcl ")) {
    return record.fields.size() > 7 && std::ranges::all_of(record.fields, isWhole, &Field::number);
  }
  if (record.name != "Geometry") return false;
  const Record& vertices = record.child("Vertices");
  const std::string_view count = vertices.field(0).text;
  const double stated = count.empty() ? 0 : parseSpelledNumber(count.substr(1)).value_or(0);
  const auto isStated = [&](double index) { return 3 * std::max(index, -1 - index) < stated; };
  return stated > 0 && stated < static_cast<double>(vertices.array.size()) &&
         std::ranges::all_of(vertices.array, isWhole) &&
         std::ranges::all_of(record.child("PolygonVertexIndex").array, isStated);
}

/// These three are FBX's only escapes: an ampersand stands for itself.
std::string unescaped(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, char>, 3> escapes{
      {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}}};
  std::string plain;
  for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&')) {
    plain += text.substr(0, at);
    text.remove_prefix(at);
    const auto* const escape = std::ranges::find_if(
        escapes, [&](const auto& each) { return text.starts_with(each.first); });
    plain += escape == escapes.end() ? '&' : escape->second;
    text.remove_prefix(escape == escapes.end() ? 1 : escape->first.size());
  }
  return plain += text;
}

class TextParser {
 public:
  explicit TextParser(Source& source)
      : source_(source), text_(decodeText(source.bytes(), storage_)) {}

  Record parse() && {
    Record root;
    readChildren(root, 0);
    if (peek() == '}') fail("this brace closes nothing");
    return root;
  }

 private:
  [[noreturn]] void fail(std::string cause) const {
    source_.fail(fmt::format("line {}", line_), std::move(cause));
  }

  /// Skips spaces, commas and comments. Gives 0 at the end.
  char peek() {
    for (bool inComment = false; at_ < text_.size(); ++at_) {
      const char letter = text_[at_];
      if (letter == '\n' || letter == '\r') {
        inComment = false;
        if (!text_.substr(at_).starts_with("\r\n")) ++line_;
      }
      inComment |= letter == ';';
      if (!inComment && letter != ',' && static_cast<unsigned char>(letter) > ' ') return letter;
    }
    return 0;
  }

  std::string_view wordAhead() const {
    const std::string_view rest = text_.substr(at_);
    const auto ends = [](char letter) {
      return static_cast<unsigned char>(letter) <= ' ' || letter == ',' || letter == ':' ||
             letter == ';' || letter == '{' || letter == '}' || letter == '"';
    };
    return {rest.begin(), std::ranges::find_if(rest, ends)};
  }

  bool isName(std::string_view word) const { return text_.substr(at_ + word.size(), 1) == ":"; }

  void readChildren(Record& parent, int depth) {
    if (depth > deepestRecord) fail("the records are nested too deeply");
    for (char next = peek(); next != 0 && next != '}'; next = peek()) {
      const std::string_view name = wordAhead();
      if (name.empty() || !isName(name)) {
        fail(at_ + name.size() == text_.size()
                 ? "the file is cut short"
                 : "a name and a colon should be at " + quote(text_.substr(at_, 20)));
      }
      at_ += name.size() + 1;
      if (name == "a") {
        readValues([&](std::string_view word) { parent.array.push_back(numberOf(word)); }, parent);
      } else {
        const Record& child = parent.children.emplace_back(readRecord(name, depth));
        if (hasDecimalCommas(child)) {
          source_.fail(fmt::format("line {}", child.position),
                       "has too many numbers, as if it had decimal commas, which text FBX cannot "
                       "tell from separators: export it as binary");
        }
      }
    }
  }

  Record readRecord(std::string_view name, int depth) {
    source_.setProgress(0.2 * static_cast<double>(at_) / static_cast<double>(text_.size()));
    Record record{.name = std::string(name), .position = line_};
    readValues([&](std::string_view word) { record.fields.push_back(fieldOf(word)); }, record);
    if (const auto failure = source_.reserve(record.fields.size() + 2, sizeof(Field)))
      fail(*failure);
    if (peek() == 0 && record.fields.empty()) fail("the file is cut short after " + quote(name));
    if (peek() != '{') return record;
    ++at_;
    readChildren(record, depth + 1);
    if (peek() != '}') {
      fail(fmt::format("the file is cut short: {} on line {} is never closed", quote(name),
                       record.position));
    }
    ++at_;
    const std::string& count = record.field(0).text;
    if (count.starts_with('*') && count != fmt::format("*{}", record.array.size())) {
      source_.warn(fmt::format("line {}", record.position),
                   fmt::format("{} has a count of {}, but holds {} numbers, which are used",
                               quote(name), quote(count.substr(1)), record.array.size()));
    }
    return record;
  }

  template <class AddWord>
  void readValues(const AddWord& addWord, Record& record) {
    for (char next = peek(); next != 0 && next != '{' && next != '}'; next = peek()) {
      if (next == '"') {
        const std::size_t end = text_.find('"', at_ + 1);
        if (end == std::string_view::npos) fail("the file is cut short within a string");
        const std::string_view quoted = text_.substr(at_ + 1, end - at_ - 1);
        record.fields.push_back({.text = unescaped(quoted)});
        line_ += static_cast<std::size_t>(std::ranges::count(quoted, '\n'));
        at_ = end + 1;
        continue;
      }
      const std::string_view word = wordAhead();
      if (isName(word)) return;
      addWord(word);
      at_ += word.size();
    }
  }

  double numberOf(std::string_view word) const {
    const char* first = word.data();
    const char* end = first + word.size();
    if (double plain = 0; scanNumber(first, end, plain) == end) return plain;
    const std::optional<double> number = parseSpelledNumber(word);
    if (!number) fail(quote(word) + " is not a number");
    return *number;
  }

  /// Ids need all of their 64 bits.
  static Field fieldOf(std::string_view word) {
    std::int64_t whole = 0;
    const char* first = word.data();
    const char* end = first + word.size();
    if (scanInteger(first, end, whole) == end) return {whole, static_cast<double>(whole)};
    const std::optional<double> number = parseSpelledNumber(word);
    return number ? numberField(*number) : Field{.text = std::string(word)};
  }

  Source& source_;
  std::string storage_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

}  // namespace

Record parseText(Source& source) { return TextParser(source).parse(); }

}  // namespace coppice::detail::fbx
