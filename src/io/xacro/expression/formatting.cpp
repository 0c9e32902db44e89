#include "io/xacro/expression/formatting.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text/text.h"

namespace coppice::detail::xacro {
namespace {

void appendFloatRepr(std::string& out, double value) {
  // fmt turns to an exponent at the same sizes as Python does.
  const std::string digits = std::isnan(value) ? "nan" : fmt::format("{}", value);
  out += digits;
  if (digits.find_first_of(".en") == std::string::npos) out += ".0";
}

void appendStringRepr(std::string& out, std::string_view text) {
  const auto has = [&](char letter) { return text.find(letter) != std::string_view::npos; };
  const char mark = has('\'') && !has('"') ? '"' : '\'';
  out += mark;
  for (const char letter : text) {
    if (letter == mark || letter == '\\') {
      out += {'\\', letter};
    } else if (static_cast<unsigned char>(letter) >= ' ') {
      out += letter;
    } else if (const auto named = std::string_view("\t\n\r").find(letter); named < 3) {
      out += {'\\', "tnr"[named]};
    } else {
      out += fmt::format("\\x{:02x}", static_cast<int>(letter));
    }
  }
  out += mark;
}

void appendScalarRepr(Heap& heap, std::string& out, const Object& object) {
  heap.spend(object.text.size() + Heap::step, 4);
  if (object.type == Type::Float) {
    appendFloatRepr(out, object.real);
  } else if (object.type == Type::Int) {
    out += std::to_string(object.whole);
  } else if (object.type == Type::Bool) {
    out += object.whole ? "True" : "False";
  } else if (object.isString()) {
    appendStringRepr(out, object.text);
  } else if (object.type == Type::None) {
    out += "None";
  } else {
    refuse("the value is a {}, which cannot be written as text", typeName(object));
  }
}

void appendRepr(Heap& heap, std::string& out, const Object& object) {
  const Heap::Level level(heap);
  const bool isDict = object.type == Type::Dict;
  if (!isDict && !object.hasItems()) {
    appendScalarRepr(heap, out, object);
    return;
  }
  const char* brackets = isDict ? "{}" : (object.type == Type::List ? "[]" : "()");
  const Items& items = isDict ? object.dict->keys : *object.items;
  out += brackets[0];
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index > 0) out += ", ";
    appendRepr(heap, out, items[index]);
    if (isDict) appendRepr(heap, out += ": ", object.dict->values[index]);
  }
  if (object.type == Type::Tuple && items.size() == 1) out += ',';
  out += brackets[1];
}

std::string digitsOfReal(double size, std::chars_format form, std::size_t precision) {
  constexpr std::size_t longestWholePart = 320;
  std::string digits(longestWholePart + precision, ' ');
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), size, form,
                                  static_cast<int>(precision))
                        .ptr;
  digits.resize(static_cast<std::size_t>(end - digits.data()));
  return digits;
}

/// With a precision but no type, a whole number keeps `.0`, and so takes an exponent sooner.
std::string digitsWithoutType(double size, std::size_t precision) {
  std::string digits = digitsOfReal(size, std::chars_format::general, precision);
  if (digits.find_first_of(".en") != std::string::npos) return digits;
  if (digits.size() < precision) return digits + ".0";
  const std::string exponent = fmt::format("e+{:02}", digits.size() - 1);
  while (digits.size() > 1 && digits.back() == '0') digits.pop_back();
  if (digits.size() > 1) digits.insert(1, ".");
  return digits + exponent;
}

std::string unsignedReal(double size, const FormatSpec& spec) {
  const std::size_t precision = spec.precision.value_or(6);
  switch (spec.type | 0x20) {
    case 'f':
      return digitsOfReal(size, std::chars_format::fixed, precision);
    case 'e':
      return digitsOfReal(size, std::chars_format::scientific, precision);
    case 'g':
    case 'n':
      return digitsOfReal(size, std::chars_format::general, precision);
    case '%':
      return digitsOfReal(size * 100, std::chars_format::fixed, precision) + '%';
    default:
      if (spec.type != 0) refuse("the format '{}' does not suit this number", spec.type);
      if (spec.precision) return digitsWithoutType(size, precision);
      std::string digits;
      appendFloatRepr(digits, size);
      return digits;
  }
}

std::string unsignedWhole(std::int64_t value, const FormatSpec& spec) {
  const auto bits = static_cast<std::uint64_t>(value);
  const std::uint64_t size = value < 0 ? 0 - bits : bits;
  std::string digits = fmt::format(fmt::runtime(std::string("{:") + spec.type + '}'), size);
  const std::size_t least = spec.precision.value_or(0);
  if (digits.size() < least) digits.insert(0, least - digits.size(), '0');
  return digits;
}

std::string grouped(std::string_view digits, char separator) {
  const std::size_t whole = std::min(digits.find_first_not_of("0123456789"), digits.size());
  std::string out;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    if (at > 0 && at < whole && (whole - at) % 3 == 0) out += separator;
    out += digits[at];
  }
  return out;
}

std::string padded(const std::string& sign, const std::string& body, const FormatSpec& spec,
                   char usualAlign) {
  const std::size_t room = spec.width - std::min(spec.width, sign.size() + countCharacters(body));
  const char align = spec.align ? spec.align : usualAlign;
  const std::size_t before = align == '<' ? 0 : (align == '^' ? room / 2 : room);
  std::string out = align == '=' ? sign : "";
  for (std::size_t count = 0; count < before; ++count) out += spec.fill;
  out += align == '=' ? body : sign + body;
  for (std::size_t count = before; count < room; ++count) out += spec.fill;
  return out;
}

std::string formatNumberBySpec(const Object& number, FormatSpec spec) {
  const double value = asReal(number);
  if (number.isWhole() && spec.type == 0) spec.type = 'd';
  const bool asDigits =
      number.isWhole() && std::string_view("dboxX").find(spec.type) != std::string_view::npos;
  std::string body = asDigits ? unsignedWhole(number.whole, spec)  //
                              : unsignedReal(std::abs(value), spec);
  if (spec.type == 'E' || spec.type == 'F' || spec.type == 'G') {
    for (char& letter : body) letter = letter >= 'a' ? static_cast<char>(letter - 0x20) : letter;
  }
  std::string sign;
  if (std::signbit(value) && !std::isnan(value)) {
    sign += '-';
  } else if (spec.sign == '+' || spec.sign == ' ') {
    sign += spec.sign;
  }
  if (asDigits && spec.hasPrefix && spec.type != 'd') sign += {'0', spec.type};
  return padded(sign, spec.grouping ? grouped(body, spec.grouping) : body, spec, '>');
}

}  // namespace

std::string strOf(Heap& heap, const Object& object) {
  if (!object.isString()) return reprOf(heap, object);
  heap.spend(object.text.size());
  return std::string(object.text);
}

std::string reprOf(Heap& heap, const Object& object) {
  std::string out;
  appendRepr(heap, out, object);
  return out;
}

std::string formatBySpec(Heap& heap, const Object& object, const FormatSpec& spec) {
  heap.spend(spec.width + spec.precision.value_or(0) + Heap::step, 16);
  const bool isPlainBool = object.type == Type::Bool && spec.type == 0 && spec.width == 0;
  if (spec.type != 's' && (spec.type != 0 || (object.isNumber() && !isPlainBool))) {
    return formatNumberBySpec(object, spec);
  }
  std::string text = strOf(heap, object);
  std::size_t left = spec.precision.value_or(text.size());
  text.erase(std::ranges::find_if(
                 text, [&](char byte) { return !isContinuationByte(byte) && left-- == 0; }),
             text.end());
  FormatSpec ofText = spec;
  if (ofText.align == '=') ofText.align = '<';
  return padded("", text, ofText, '<');
}

}  // namespace coppice::detail::xacro
