#include "io/xacro/expression/operators.h"

#include <cmath>
#include <limits>

#include "core/text/text.h"
#include "io/xacro/expression/collections.h"
#include "io/xacro/expression/formatting.h"

namespace coppice::detail::xacro {
namespace {

constexpr std::int64_t lowestWhole = std::numeric_limits<std::int64_t>::min();

std::optional<std::int64_t> wholePower(std::int64_t base, std::int64_t exponent) {
  if (exponent < 0) return std::nullopt;
  std::int64_t power = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(power, base, &power)) return std::nullopt;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return std::nullopt;
  }
  return power;
}

/// Nothing if the result is a float.
std::optional<std::int64_t> wholeArithmetic(std::string_view sign, std::int64_t left,
                                            std::int64_t right) {
  std::int64_t result = 0;
  const auto unless = [&](bool overflows) {
    return overflows ? std::nullopt : std::optional(result);
  };
  if (sign == "+") return unless(__builtin_add_overflow(left, right, &result));
  if (sign == "-") return unless(__builtin_sub_overflow(left, right, &result));
  if (sign == "*") return unless(__builtin_mul_overflow(left, right, &result));
  if (sign == "**") return wholePower(left, right);
  if (sign == "/" || right == 0 || (left == lowestWhole && right == -1)) return std::nullopt;
  // Python rounds a quotient down, and C++ towards zero.
  const bool roundsUp = left % right != 0 && (left < 0) != (right < 0);
  if (sign == "//") return left / right - (roundsUp ? 1 : 0);
  return left % right + (roundsUp ? right : 0);
}

double realArithmetic(std::string_view sign, double left, double right) {
  if (sign == "+") return left + right;
  if (sign == "-") return left - right;
  if (sign == "*") return left * right;
  if (sign == "**") {
    const double power = std::pow(left, right);
    if (!std::isfinite(power) && std::isfinite(left) && std::isfinite(right)) {
      refuse("{} to the power of {} is too large, or is no real number", left, right);
    }
    return power;
  }
  if (right == 0) refuse("division by zero");
  if (sign == "/") return left / right;
  const double rest = std::fmod(left, right);
  const bool wraps = rest != 0 && (rest < 0) != (right < 0);
  if (sign == "%") return wraps ? rest + right : std::copysign(rest, right);
  const double near = (left - rest) / right - (wraps ? 1 : 0);
  const double quotient = std::floor(near) + (near - std::floor(near) > 0.5 ? 1 : 0);
  return quotient == 0 ? std::copysign(0.0, left / right) : quotient;
}

Object applyToBits(Heap& heap, std::string_view sign, const Object& left, const Object& right) {
  const std::int64_t first = asWhole(left);
  const std::int64_t second = asWhole(right);
  if (sign.size() == 2) {
    if (second < 0) refuse("a shift cannot be negative");
    if (sign == ">>") return intObject(first >> std::min<std::int64_t>(second, 63));
    return applyBinary(heap, "*", left, applyBinary(heap, "**", intObject(2), right));
  }
  const std::int64_t bits =
      sign == "&" ? first & second : (sign == "|" ? first | second : first ^ second);
  return left.type == Type::Bool && right.type == Type::Bool ? boolObject(bits != 0)
                                                             : intObject(bits);
}

Object repeated(Heap& heap, const Object& sequence, std::int64_t times) {
  const auto count = times < 0 || !isTrue(sequence) ? 0 : static_cast<std::size_t>(times);
  if (sequence.isString()) {
    heap.spend(count, sequence.text.size() + 4);
    std::string text;
    for (std::size_t copy = 0; copy < count; ++copy) text += sequence.text;
    return heap.string(text);
  }
  heap.spend(count, sequence.items->size() * Heap::step);
  Items items;
  for (std::size_t copy = 0; copy < count; ++copy) {
    items.insert(items.end(), sequence.items->begin(), sequence.items->end());
  }
  return heap.list(std::move(items), sequence.type);
}

Object joined(Heap& heap, const Object& left, const Object& right) {
  if (left.isString()) return heap.string(std::string(left.text).append(right.text));
  Items items = itemsOf(heap, left);
  items.insert(items.end(), right.items->begin(), right.items->end());
  return heap.list(std::move(items), left.type);
}

bool isSequence(const Object& object) { return object.isString() || object.hasItems(); }

std::string describeOperand(const Object& object) {
  return object.isString() ? "the string " + quote(object.text) : quote(typeName(object));
}

bool areIdentical(Heap& heap, const Object& left, const Object& right) {
  if (left.type != right.type) return false;
  if (left.hasItems()) return left.items == right.items;
  return left.type == Type::Dict ? left.dict == right.dict : areEqual(heap, left, right);
}

}  // namespace

Object applyUnary(std::string_view sign, const Object& operand) {
  if (sign == "not") return boolObject(!isTrue(operand));
  if (sign == "~") return intObject(~asWhole(operand));
  if (operand.isWhole() && operand.whole != lowestWhole) {
    return intObject(sign == "-" ? -operand.whole : operand.whole);
  }
  return floatObject(sign == "-" ? -asReal(operand) : asReal(operand));
}

Object applyBinary(Heap& heap, std::string_view sign, const Object& left, const Object& right) {
  if (left.isNumber() && right.isNumber()) {
    if (sign.find_first_of("&|^<>") == 0) return applyToBits(heap, sign, left, right);
    if (left.isWhole() && right.isWhole()) {
      if (const auto whole = wholeArithmetic(sign, left.whole, right.whole)) {
        return intObject(*whole);
      }
    }
    if (sign == "%" || sign == "//") heap.spend(8, Heap::step);  // It takes a step for each bit.
    return floatObject(realArithmetic(sign, asReal(left), asReal(right)));
  }
  if (sign == "+" && isSequence(left) && left.type == right.type) return joined(heap, left, right);
  if (sign == "*" && isSequence(left) && right.isWhole()) return repeated(heap, left, right.whole);
  if (sign == "*" && left.isWhole() && isSequence(right)) return repeated(heap, right, left.whole);
  if (sign == "%" && left.isString()) return heap.string(formatByPercent(heap, left.text, right));
  if (sign == "|" && left.type == Type::Dict && right.type == Type::Dict) {
    const Object both = heap.dict();
    addEntries(heap, *both.dict, left);
    addEntries(heap, *both.dict, right);
    return both;
  }
  refuse("'{}' cannot be applied to {} and {}", sign, describeOperand(left),
         describeOperand(right));
}

bool applyComparison(Heap& heap, std::string_view sign, const Object& left, const Object& right) {
  if (sign == "==" || sign == "!=") return areEqual(heap, left, right) == (sign == "==");
  if (sign == "in" || sign == "not in") return holds(heap, right, left) == (sign == "in");
  if (sign.starts_with("is")) return areIdentical(heap, left, right) == (sign == "is");
  const Object& low = sign.starts_with('<') ? left : right;
  const Object& high = sign.starts_with('<') ? right : left;
  return isLess(heap, low, high) || (sign.ends_with('=') && areEqual(heap, low, high));
}

}  // namespace coppice::detail::xacro
