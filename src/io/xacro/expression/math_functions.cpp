#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "io/xacro/expression/collections.h"
#include "io/xacro/expression/functions.h"
#include "io/xacro/expression/operators.h"

// These use the C library's functions, as Python does, so that the digits are the same.
namespace coppice::detail::xacro {
namespace {

/// Python raises an error where C makes a NaN or an infinity of ordinary numbers.
Object checkedResult(const Call& call, double result) {
  const auto isFinite = [](const Object& value) { return std::isfinite(asReal(value)); };
  if (!std::isfinite(result) && std::ranges::all_of(call.values, isFinite)) {
    refuse("{} is outside the domain of a math function, or its result is too large",
           asReal(call[0]));
  }
  return floatObject(result);
}

template <double (*function)(double)>
Object ofOneReal(const Call& call) {
  return checkedResult(call, function(asReal(call[0])));
}

template <double (*function)(double, double)>
Object ofTwoReals(const Call& call) {
  return checkedResult(call, function(asReal(call[0]), asReal(call[1])));
}

template <double (*function)(double)>
Object roundedBy(const Call& call) {
  return call[0].isWhole() ? intObject(call[0].whole) : wholeObject(function(asReal(call[0])));
}

double radiansOfDegrees(double angle) { return angle * (std::numbers::pi / 180); }
double degreesOfRadians(double angle) { return angle * (180 / std::numbers::pi); }
double timesPowerOfTwo(double value, double power) { return value * std::exp2(power); }

Object logarithm(const Call& call) {
  const double divisor = call.values.size() > 1 ? std::log(asReal(call[1])) : 1;
  return checkedResult(call, std::log(asReal(call[0])) / divisor);
}

Object lengthOfVector(const Items& coordinates) {
  long double squares = 0;
  for (const Object& coordinate : coordinates) {
    const long double value = asReal(coordinate);
    squares += value * value;
  }
  return floatObject(static_cast<double>(std::sqrt(squares)));
}

Object distanceBetween(const Call& call) {
  Items from = itemsOf(call.heap, call[0]);
  const Items to = itemsOf(call.heap, call[1]);
  if (from.size() != to.size()) refuse("dist() needs two points of one dimension");
  for (std::size_t at = 0; at < to.size(); ++at) {
    from[at] = floatObject(asReal(from[at]) - asReal(to[at]));
  }
  return lengthOfVector(from);
}

Object exactSum(const Call& call) {
  double sum = 0;
  double lost = 0;  // Neumaier's compensation.
  for (const Object& item : itemsOf(call.heap, call[0])) {
    const double value = asReal(item);
    const double next = sum + value;
    lost += std::abs(sum) >= std::abs(value) ? (sum - next) + value : (value - next) + sum;
    sum = next;
  }
  return floatObject(std::isfinite(sum) ? sum + lost : sum);
}

Object productOfItems(const Call& call) {
  Object product = intObject(1);
  for (const Object& item : itemsOf(call.heap, call[0])) {
    product = applyBinary(call.heap, "*", product, item);
  }
  return product;
}

Object factorialOf(const Call& call) {
  const std::int64_t last = asWhole(call[0]);
  if (last < 0 || last > 170) refuse("the factorial of {} is undefined or too large", last);
  call.heap.spend(static_cast<std::uint64_t>(last), Heap::step);
  Object product = intObject(1);
  for (std::int64_t factor = 2; factor <= last; ++factor) {
    product = applyBinary(call.heap, "*", product, intObject(factor));
  }
  return product;
}

Object greatestDivisor(const Call& call) {
  std::int64_t divisor = 0;
  for (const Object& value : call.values)
    divisor = std::gcd(divisor, asWhole(applyUnary("-", value)));
  return intObject(divisor);
}

Object areClose(const Call& call) {
  const auto tolerance = [&](std::string_view name, double usual) {
    const Object given = call.option(name);
    return given.type == Type::None ? usual : asReal(given);
  };
  const double left = asReal(call[0]);
  const double right = asReal(call[1]);
  const double relative = tolerance("rel_tol", 1e-9) * std::max(std::abs(left), std::abs(right));
  const double gap = std::abs(left - right);
  return boolObject(left == right ||
                    (std::isfinite(gap) && gap <= std::max(relative, tolerance("abs_tol", 0))));
}

Object fractionAndWhole(const Call& call) {
  double whole = 0;
  const double fraction = std::modf(asReal(call[0]), &whole);
  return call.heap.tuple({floatObject(fraction), floatObject(whole)});
}

constexpr auto mathTable = std::to_array<Function>({
    {"acos", 1, 1, ofOneReal<std::acos>},
    {"acosh", 1, 1, ofOneReal<std::acosh>},
    {"asin", 1, 1, ofOneReal<std::asin>},
    {"asinh", 1, 1, ofOneReal<std::asinh>},
    {"atan", 1, 1, ofOneReal<std::atan>},
    {"atan2", 2, 2, ofTwoReals<std::atan2>},
    {"atanh", 1, 1, ofOneReal<std::atanh>},
    {"cbrt", 1, 1, ofOneReal<std::cbrt>},
    {"ceil", 1, 1, roundedBy<std::ceil>},
    {"copysign", 2, 2, ofTwoReals<std::copysign>},
    {"cos", 1, 1, ofOneReal<std::cos>},
    {"cosh", 1, 1, ofOneReal<std::cosh>},
    {"degrees", 1, 1, ofOneReal<degreesOfRadians>},
    {"dist", 2, 2, distanceBetween},
    {"erf", 1, 1, ofOneReal<std::erf>},
    {"erfc", 1, 1, ofOneReal<std::erfc>},
    {"exp", 1, 1, ofOneReal<std::exp>},
    {"exp2", 1, 1, ofOneReal<std::exp2>},
    {"expm1", 1, 1, ofOneReal<std::expm1>},
    {"fabs", 1, 1, ofOneReal<std::fabs>},
    {"factorial", 1, 1, factorialOf},
    {"floor", 1, 1, roundedBy<std::floor>},
    {"fmod", 2, 2, ofTwoReals<std::fmod>},
    {"fsum", 1, 1, exactSum},
    {"gamma", 1, 1, ofOneReal<std::tgamma>},
    {"gcd", 0, Function::any, greatestDivisor},
    {"hypot", 0, Function::any, [](const Call& c) { return lengthOfVector(c.values); }},
    {"isclose", 2, 2, areClose, " rel_tol abs_tol "},
    {"isfinite", 1, 1, [](const Call& c) { return boolObject(std::isfinite(asReal(c[0]))); }},
    {"isinf", 1, 1, [](const Call& c) { return boolObject(std::isinf(asReal(c[0]))); }},
    {"isnan", 1, 1, [](const Call& c) { return boolObject(std::isnan(asReal(c[0]))); }},
    {"ldexp", 2, 2, ofTwoReals<timesPowerOfTwo>},
    {"log", 1, 2, logarithm},
    {"log10", 1, 1, ofOneReal<std::log10>},
    {"log1p", 1, 1, ofOneReal<std::log1p>},
    {"log2", 1, 1, ofOneReal<std::log2>},
    {"modf", 1, 1, fractionAndWhole},
    {"pow", 2, 2, ofTwoReals<std::pow>},
    {"prod", 1, 1, productOfItems},
    {"radians", 1, 1, ofOneReal<radiansOfDegrees>},
    {"remainder", 2, 2, ofTwoReals<std::remainder>},
    {"sin", 1, 1, ofOneReal<std::sin>},
    {"sinh", 1, 1, ofOneReal<std::sinh>},
    {"sqrt", 1, 1, ofOneReal<std::sqrt>},
    {"tan", 1, 1, ofOneReal<std::tan>},
    {"tanh", 1, 1, ofOneReal<std::tanh>},
    {"trunc", 1, 1, roundedBy<std::trunc>},
});

}  // namespace

std::span<const Function> mathFunctions() { return mathTable; }

}  // namespace coppice::detail::xacro
