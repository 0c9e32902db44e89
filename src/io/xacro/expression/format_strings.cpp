#include <algorithm>

#include "core/text/text.h"
#include "io/xacro/expression/collections.h"
#include "io/xacro/expression/formatting.h"

namespace coppice::detail::xacro {
namespace {

/// Takes the first letter if it is one of these, and otherwise gives 0.
char takeOneOf(std::string_view& text, std::string_view letters) {
  if (text.empty() || letters.find(text.front()) == std::string_view::npos) return 0;
  const char letter = text.front();
  text.remove_prefix(1);
  return letter;
}

std::string_view takeUntil(std::string_view& text, std::string_view stops) {
  const std::string_view taken = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(taken.size());
  return taken;
}

std::size_t takeCount(std::string_view& text) {
  constexpr std::size_t most = 100'000;
  std::size_t count = 0;
  while (const char digit = takeOneOf(text, "0123456789")) {
    count = count * 10 + static_cast<std::size_t>(digit - '0');
    if (count > most) refuse("a number in a format is too large: the limit is {}", most);
  }
  return count;
}

FormatSpec takePercentSpec(std::string_view& text) {
  FormatSpec spec{.align = '>'};
  bool padsWithZeros = false;
  while (const char flag = takeOneOf(text, "-+ #0")) {
    if (flag == '-') spec.align = '<';
    if (flag == '+' || (flag == ' ' && spec.sign == 0)) spec.sign = flag;
    if (flag == '#') spec.hasPrefix = true;
    if (flag == '0') padsWithZeros = true;
  }
  spec.width = takeCount(text);
  if (takeOneOf(text, ".")) spec.precision = takeCount(text);
  takeOneOf(text, "hlL");
  spec.type = takeOneOf(text, "srdiuoxXeEfFgG");
  if (spec.type == 0) refuse("a '%' in the format is followed by no known type");
  if (spec.type == 'i' || spec.type == 'u') spec.type = 'd';
  if (padsWithZeros && spec.align == '>' && spec.type != 's' && spec.type != 'r') {
    spec.fill = "0";
    spec.align = '=';
  }
  return spec;
}

std::string formatOnePercent(Heap& heap, Object value, FormatSpec spec) {
  if (spec.type == 'r') {
    value = heap.string(reprOf(heap, value));
    spec.type = 's';
  }
  if (spec.type == 'd' && value.type == Type::Float) value = wholeObject(value.real);
  if (spec.type == 'd' && value.type == Type::Float) {  // It needs more than 64 bits.
    spec.type = 'f';
    spec.precision = 0;
  }
  return formatBySpec(heap, value, spec);
}

FormatSpec parseBraceSpec(const std::string_view whole) {
  constexpr std::string_view aligns = "<>^=";
  std::string_view text = whole;
  FormatSpec spec;
  std::size_t first = 1;
  while (first < text.size() && isContinuationByte(text[first])) ++first;
  const bool hasFill = first < text.size() && aligns.find(text[first]) != std::string_view::npos;
  if (hasFill) {
    spec.fill = text.substr(0, first);
    text.remove_prefix(first);
  }
  spec.align = takeOneOf(text, aligns);
  spec.sign = takeOneOf(text, "+- ");
  spec.hasPrefix = takeOneOf(text, "#") != 0;
  if (takeOneOf(text, "0") && !hasFill) {
    spec.fill = "0";
    if (spec.align == 0) spec.align = '=';
  }
  spec.width = takeCount(text);
  spec.grouping = takeOneOf(text, ",_");
  if (takeOneOf(text, ".")) spec.precision = takeCount(text);
  spec.type = takeOneOf(text, "sdboxXeEfFgGn%");
  if (!text.empty()) refuse("{} is not a valid format", quote(whole));
  return spec;
}

/// Fills in the fields of `str.format`.
struct BraceFormatter {
  Heap& heap;
  const Items& values;
  const Object& keywords;
  std::size_t next = 0;

  Object takeValue(std::string_view& text) {
    const std::string_view name = takeUntil(text, ".[!:}");
    const std::optional<Object> index = name.empty() ? countObject(next++) : parseWhole(name);
    if (!index && keywords.type != Type::Dict) refuse("the format lacks {}", quote(name));
    Object value = index ? values[placeOfIndex(*index, values.size())]
                         : itemAt(heap, keywords, stringView(name));
    while (const char opening = takeOneOf(text, ".[")) {
      const std::string_view key = takeUntil(text, opening == '[' ? "]" : ".[!:}");
      takeOneOf(text, "]");
      value = itemAt(heap, value, parseWhole(key).value_or(stringView(key)));
    }
    if (takeOneOf(text, "!")) {
      value = heap.string(takeOneOf(text, "rsa") == 's' ? strOf(heap, value) : reprOf(heap, value));
    }
    return value;
  }

  /// From after the opening brace. A field's format may hold fields, as in `{:.{}f}`.
  std::string takeField(std::string_view& text, bool isInner) {
    const Object value = takeValue(text);
    std::string spec;
    if (takeOneOf(text, ":")) {
      spec = takeUntil(text, "{}");
      while (!isInner && takeOneOf(text, "{")) {
        spec += takeField(text, true);
        spec += takeUntil(text, "{}");
      }
    }
    if (!takeOneOf(text, "}")) refuse("a '{{' in the format is not closed");
    return formatBySpec(heap, value, parseBraceSpec(spec));
  }
};

}  // namespace

std::string formatByPercent(Heap& heap, std::string_view pattern, const Object& values) {
  heap.spend(pattern.size(), 8);
  const Items items = values.type == Type::Tuple ? itemsOf(heap, values) : Items{values};
  std::size_t next = 0;
  std::string out(takeUntil(pattern, "%"));
  for (; takeOneOf(pattern, "%"); out += takeUntil(pattern, "%")) {
    if (takeOneOf(pattern, "%")) {
      out += '%';
    } else if (takeOneOf(pattern, "(")) {
      const Object value = itemAt(heap, values, stringView(takeUntil(pattern, ")")));
      takeOneOf(pattern, ")");
      out += formatOnePercent(heap, value, takePercentSpec(pattern));
    } else {
      if (next == items.size()) refuse("the format needs more than {} values", next);
      out += formatOnePercent(heap, items[next++], takePercentSpec(pattern));
    }
  }
  if (next < items.size() && values.type != Type::Dict && values.type != Type::List) {
    refuse("the format uses only {} of its {} values", next, items.size());
  }
  return out;
}

std::string formatByBraces(Heap& heap, std::string_view pattern, const Items& values,
                           const Object& keywords) {
  heap.spend(pattern.size(), 8);
  BraceFormatter formatter{heap, values, keywords};
  std::string out(takeUntil(pattern, "{}"));
  while (const char brace = takeOneOf(pattern, "{}")) {
    if (takeOneOf(pattern, {&brace, 1})) {
      out += brace;
    } else if (brace == '{') {
      out += formatter.takeField(pattern, false);
    } else {
      refuse("a '}}' in the format closes nothing");
    }
    out += takeUntil(pattern, "{}");
  }
  return out;
}

}  // namespace coppice::detail::xacro
