#include "io/json/json.h"

#include <bit>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "io/loading/source.h"

namespace coppice::detail {
namespace {

/// Grows in the order of the text. simdjson has no public way to compare two elements.
std::size_t tapeIndexOf(simdjson::dom::element element) {
  return std::bit_cast<simdjson::internal::tape_ref>(element).json_index;
}

}  // namespace

bool Json::is(JsonType type) const {
  if (!*this) return false;
  switch (type) {
    case JsonType::Null:
      return element_.is_null();
    case JsonType::Boolean:
      return element_.is_bool();
    case JsonType::Integer:
      return element_.is_int64();
    case JsonType::Real:
      return element_.is_number() && !element_.is_int64();
    case JsonType::String:
      return element_.is_string();
    case JsonType::Array:
      return element_.is_array();
    case JsonType::Object:
      return element_.is_object();
  }
  return false;
}

Json Json::operator[](std::string_view key) const {
  if (!*this) return *this;
  const auto range = members();
  for (auto member = range.begin(); member != range.end(); ++member) {
    if (member.at.key_equals(key) && !member.at.value().is_null()) return *member;
  }
  Json absent = missing();
  absent.key_ = key;
  return absent;
}

Json Json::missing() const {
  Json absent = *this;
  absent.isMissing_ = true;
  return absent;
}

Json::Range Json::elements() const {
  if (!*this) return {};
  simdjson::dom::array array;
  if (element_.get(array) != simdjson::SUCCESS) failAsNot("an array");
  return {{document_, array.begin()}, {document_, array.end()}};
}

Json::RangeOver<simdjson::dom::object> Json::members() const {
  if (!*this) return {};
  simdjson::dom::object object;
  if (element_.get(object) != simdjson::SUCCESS) failAsNot("an object");
  return {{document_, object.begin()}, {document_, object.end()}};
}

std::size_t Json::elementCount() const {
  const Range range = elements();
  if (!*this) return 0;
  constexpr std::size_t saturated = 0xFFFFFF;  // Where simdjson's own count stops.
  if (const std::size_t count = element_.get_array().size(); count < saturated) return count;
  std::size_t count = 0;
  for (Iterator element = range.begin(); element != range.end(); ++element) ++count;
  return count;
}

bool Json::boolean(bool fallback) const {
  if (*this && element_.get(fallback) != simdjson::SUCCESS) failAsNot("true or false");
  return fallback;
}

double Json::number() const {
  double value = 0;
  if (!*this || element_.get(value) != simdjson::SUCCESS) failAsNot("a number");
  return value;
}

float Json::single(float fallback) const {
  const double value = number(fallback);
  if (std::abs(value) > std::numeric_limits<float>::max()) failAsNot("a smaller number");
  return static_cast<float>(value);
}

std::uint64_t Json::count() const {
  const double value = *this && element_.is_number() ? number() : -1;
  if (value < 0 || value != std::floor(value)) failAsNot("a whole number, 0 or more");
  if (value > 0x1p53) failAsNot("a smaller number");
  return static_cast<std::uint64_t>(value);
}

std::string_view Json::string() const {
  std::string_view value;
  if (!*this || element_.get(value) != simdjson::SUCCESS) failAsNot("a string");
  return value;
}

void Json::numbers(std::span<double> values) const {
  if (!is(JsonType::Array) || elementCount() != values.size()) {
    failAsNot(fmt::format("an array of {} numbers", values.size()));
  }
  auto value = values.begin();
  for (const Json element : elements()) *value++ = element.number();
}

Value Json::toValue() const {
  if (is(JsonType::Boolean)) return boolean(false);
  if (is(JsonType::Integer)) return element_.get_int64().value();
  if (is(JsonType::Real)) return number();
  if (is(JsonType::String)) return std::string(string());
  if (is(JsonType::Array)) {
    Value::List list;
    for (const Json element : elements()) list.push_back(element.toValue());
    return list;
  }
  if (is(JsonType::Object)) {
    Value::Map map;
    for (const Json member : members()) map.emplace(member.key(), member.toValue());
    return map;
  }
  return {};
}

std::string Json::place() const {
  std::string path;
  const auto appendKey = [&](std::string_view key) {
    path.append(path.empty() ? "" : ".").append(key);
  };
  // Down from the root, so that no reader has to carry a path along.
  const std::size_t target = tapeIndexOf(element_);
  for (Json value(*document_); tapeIndexOf(value.element_) != target;) {
    const auto enter = [&](const auto& children) {
      std::size_t passed = 0;
      for (const Json child : children) {
        if (tapeIndexOf(child.element_) > target) break;
        value = child;
        ++passed;
      }
      return passed - 1;
    };
    if (value.is(JsonType::Array)) {
      path += fmt::format("[{}]", enter(value.elements()));
    } else {
      enter(value.members());
      appendKey(value.key_);
    }
  }
  if (!*this) appendKey(key_);
  return path;
}

std::string Json::description() const {
  if (is(JsonType::Boolean)) return boolean(false) ? "true" : "false";
  if (is(JsonType::Integer)) return std::to_string(element_.get_int64().value());
  if (is(JsonType::Real)) return fmt::format("{}", number());
  if (is(JsonType::String)) return quote(string());
  if (is(JsonType::Array)) return fmt::format("an array of {}", elementCount());
  return is(JsonType::Object) ? "an object" : "null";
}

void Json::fail(std::string cause) const { document_->source->fail(place(), std::move(cause)); }

void Json::failAsNot(std::string_view expected) const {
  if (!*this) fail("is missing");
  fail(fmt::format("is {}, but should be {}", description(), expected));
}

void Json::warn(std::string cause) const {
  document_->source->warn(document_->source->keepsWarnings() ? place() : "", std::move(cause));
}

}  // namespace coppice::detail
