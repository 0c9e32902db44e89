#include <algorithm>
#include <array>

#include "core/text/text.h"
#include "io/xacro/expression/collections.h"
#include "io/xacro/expression/formatting.h"
#include "io/xacro/expression/functions.h"

// Letter case and the classes of characters are those of ASCII.
namespace coppice::detail::xacro {
namespace {

constexpr std::string_view pythonSpaces = " \t\n\r\v\f";
constexpr std::size_t nowhere = std::string_view::npos;

bool isSmallLetter(char letter) { return letter >= 'a' && letter <= 'z'; }
bool isCapitalLetter(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool isAnyLetter(char letter) { return isSmallLetter(letter) || isCapitalLetter(letter); }
bool isNumeral(char letter) { return letter >= '0' && letter <= '9'; }
bool isLetterOrNumeral(char letter) { return isAnyLetter(letter) || isNumeral(letter); }
bool isPythonSpace(char letter) { return pythonSpaces.find(letter) != nowhere; }

template <bool (*test)(char)>
Object consistsOf(const Call& call) {
  return boolObject(!call.self.text.empty() && std::ranges::all_of(call.self.text, test));
}

template <bool (*wanted)(char), bool (*other)(char)>
Object hasOneCase(const Call& call) {
  const std::string_view text = call.self.text;
  return boolObject(std::ranges::any_of(text, wanted) && std::ranges::none_of(text, other));
}

enum class Capitals { None, First, Words, All };

template <Capitals capitals>
Object withCapitals(const Call& call) {
  std::string text = toLower(call.self.text);
  for (std::size_t at = 0; capitals != Capitals::None && at < text.size(); ++at) {
    const bool isRaised = capitals == Capitals::All || at == 0 ||
                          (capitals == Capitals::Words && !isAnyLetter(text[at - 1]));
    if (isRaised && isSmallLetter(text[at])) text[at] = static_cast<char>(text[at] - 'a' + 'A');
  }
  return call.heap.string(text);
}

template <bool left, bool right>
Object stripped(const Call& call) {
  const Object given = call.option(0, "");
  const std::string_view letters = given.type == Type::None ? pythonSpaces : asString(given);
  std::string_view text = call.self.text;
  if (left) text.remove_prefix(std::min(text.find_first_not_of(letters), text.size()));
  if (right) text = text.substr(0, text.find_last_not_of(letters) + 1);
  return stringView(text);
}

/// Counts down to 0, or never gets there.
std::int64_t mostTimes(const Object& given) {
  return given.type == Type::None ? -1 : asWhole(given);
}

/// With no separator, runs of spaces separate.
Items splitFromLeft(Heap& heap, std::string_view text, std::string_view separator,
                    std::int64_t most) {
  Items pieces;
  for (;; most -= most > 0 ? 1 : 0) {
    heap.spend(Heap::step);
    if (separator.empty()) {
      text.remove_prefix(std::min(text.find_first_not_of(pythonSpaces), text.size()));
      if (text.empty()) return pieces;
    }
    const std::size_t end =
        separator.empty() ? text.find_first_of(pythonSpaces) : text.find(separator);
    pieces.push_back(stringView(text.substr(0, most == 0 ? nowhere : end)));
    if (most == 0 || end == nowhere) return pieces;
    text.remove_prefix(end + separator.size());
  }
}

template <bool fromRight>
Items splitAt(const Call& call, const Object& separator, std::int64_t most) {
  if (separator.type != Type::None && asString(separator).empty()) refuse("the separator is empty");
  if (!fromRight) return splitFromLeft(call.heap, call.self.text, separator.text, most);
  const auto backwards = [](std::string_view text) {
    return std::string(text.rbegin(), text.rend());
  };
  const std::string text = backwards(call.self.text);
  Items pieces = splitFromLeft(call.heap, text, backwards(separator.text), most);
  for (Object& piece : pieces) piece = call.heap.string(backwards(piece.text));
  std::ranges::reverse(pieces);
  return pieces;
}

template <bool fromRight>
Object splitString(const Call& call) {
  return call.heap.list(
      splitAt<fromRight>(call, call.option(0, "sep"), mostTimes(call.option(1, "maxsplit"))));
}

template <bool fromRight>
Object partitioned(const Call& call) {
  const Items pieces = splitAt<fromRight>(call, stringView(asString(call[0])), 1);
  const Object empty = stringView("");
  if (pieces.size() == 2) return call.heap.tuple({pieces[0], call[0], pieces[1]});
  return call.heap.tuple({fromRight ? empty : call.self, empty, fromRight ? call.self : empty});
}

Object joinPieces(Heap& heap, std::string_view separator, const Items& pieces) {
  std::string text;
  for (const Object& piece : pieces) {
    heap.spend(separator.size() + asString(piece).size());
    if (&piece != pieces.data()) text += separator;
    text += piece.text;
  }
  return heap.string(text);
}

Items piecesAround(const Call& call, std::int64_t most) {
  if (!asString(call[0]).empty()) return splitAt<false>(call, call[0], most);
  Items pieces = itemsOf(call.heap, call.self);
  pieces.insert(pieces.begin(), stringView(""));
  pieces.push_back(stringView(""));
  return pieces;
}

Object replaceIn(const Call& call) {
  return joinPieces(call.heap, asString(call[1]),
                    piecesAround(call, mostTimes(call.option(2, ""))));
}

template <bool fromRight, bool mustFind>
Object findIn(const Call& call) {
  const std::string_view range =
      call.values.size() == 1 ? call.self.text
                              : sliceOf(call.heap, call.self, call[1], call.option(2, ""), {}).text;
  const std::string_view part = asString(call[0]);
  const std::size_t at = fromRight ? range.rfind(part) : range.find(part);
  if (at == nowhere && mustFind) refuse("{} is not in {}", quote(part), quote(range));
  if (at == nowhere) return intObject(-1);
  return countObject(placeOfBound(call.option(1, ""), lengthOf(call.self), 0) +
                     countCharacters(range.substr(0, at)));
}

template <bool atEnd>
bool hasAffix(std::string_view text, const Object& affix) {
  return atEnd ? text.ends_with(asString(affix)) : text.starts_with(asString(affix));
}

template <bool atEnd>
Object hasAnyAffix(const Call& call) {
  const Items affixes = call[0].type == Type::Tuple ? itemsOf(call.heap, call[0]) : Items{call[0]};
  call.heap.spend(affixes.size(), call.self.text.size() / 8);
  return boolObject(std::ranges::any_of(
      affixes, [&](const Object& affix) { return hasAffix<atEnd>(call.self.text, affix); }));
}

template <bool atEnd>
Object withoutAffix(const Call& call) {
  const std::string_view text = call.self.text;
  const std::size_t size = hasAffix<atEnd>(text, call[0]) ? call[0].text.size() : 0;
  return stringView(text.substr(atEnd ? 0 : size, text.size() - size));
}

/// `=` puts zeros after any sign.
template <char align>
Object justified(const Call& call) {
  const auto width = static_cast<std::size_t>(std::max<std::int64_t>(asWhole(call[0]), 0));
  const std::string_view text = call.self.text;
  const std::size_t room = width - std::min(width, countCharacters(text));
  const std::string_view fill =
      call.values.size() > 1 ? asString(call[1]) : (align == '=' ? "0" : " ");
  call.heap.spend(room, fill.size() + 4);
  const std::size_t before =
      align == '<' ? 0 : (align == '^' ? room / 2 + (room & width & 1) : room);
  const std::size_t sign = align == '=' && text.find_first_of("+-") == 0 ? 1 : 0;
  std::string out(text.substr(0, sign));
  for (std::size_t count = 0; count < before; ++count) out += fill;
  out += text.substr(sign);
  for (std::size_t count = before; count < room; ++count) out += fill;
  return call.heap.string(out);
}

Object formatString(const Call& call) {
  return call.heap.string(formatByBraces(call.heap, call.self.text, call.values, call.keywords));
}

constexpr auto stringTable = std::to_array<Function>({
    {"capitalize", 0, 0, withCapitals<Capitals::First>},
    {"center", 1, 2, justified<'^'>},
    {"count", 1, 1, [](const Call& c) { return countObject(piecesAround(c, -1).size() - 1); }},
    {"endswith", 1, 1, hasAnyAffix<true>},
    {"find", 1, 3, findIn<false, false>},
    {"format", 0, Function::any, formatString, "*"},
    {"index", 1, 3, findIn<false, true>},
    {"isalnum", 0, 0, consistsOf<isLetterOrNumeral>},
    {"isalpha", 0, 0, consistsOf<isAnyLetter>},
    {"isdecimal", 0, 0, consistsOf<isNumeral>},
    {"isdigit", 0, 0, consistsOf<isNumeral>},
    {"islower", 0, 0, hasOneCase<isSmallLetter, isCapitalLetter>},
    {"isnumeric", 0, 0, consistsOf<isNumeral>},
    {"isspace", 0, 0, consistsOf<isPythonSpace>},
    {"isupper", 0, 0, hasOneCase<isCapitalLetter, isSmallLetter>},
    {"join", 1, 1,
     [](const Call& c) { return joinPieces(c.heap, c.self.text, itemsOf(c.heap, c[0])); }},
    {"ljust", 1, 2, justified<'<'>},
    {"lower", 0, 0, withCapitals<Capitals::None>},
    {"lstrip", 0, 1, stripped<true, false>},
    {"partition", 1, 1, partitioned<false>},
    {"removeprefix", 1, 1, withoutAffix<false>},
    {"removesuffix", 1, 1, withoutAffix<true>},
    {"replace", 2, 3, replaceIn},
    {"rfind", 1, 3, findIn<true, false>},
    {"rindex", 1, 3, findIn<true, true>},
    {"rjust", 1, 2, justified<'>'>},
    {"rpartition", 1, 1, partitioned<true>},
    {"rsplit", 0, 2, splitString<true>, " sep maxsplit "},
    {"rstrip", 0, 1, stripped<false, true>},
    {"split", 0, 2, splitString<false>, " sep maxsplit "},
    {"startswith", 1, 1, hasAnyAffix<false>},
    {"strip", 0, 1, stripped<true, true>},
    {"title", 0, 0, withCapitals<Capitals::Words>},
    {"upper", 0, 0, withCapitals<Capitals::All>},
    {"zfill", 1, 1, justified<'='>},
});

}  // namespace

std::span<const Function> stringMethods() { return stringTable; }

}  // namespace coppice::detail::xacro
