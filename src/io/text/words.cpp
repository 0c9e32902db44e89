#include "io/text/words.h"

#include <cmath>

#include <fmt/core.h>

namespace coppice::detail {

std::string_view Words::rest() const {
  const char* end = end_;
  while (end != at_ && isSpace(end[-1])) --end;
  return {at_, end};
}

std::optional<double> Words::tryNumber() {
  Words after = *this;
  const auto number = parseSpelledNumber(after.next());
  if (number) *this = after;
  return number;
}

double Words::unusualNumber(const char* what) {
  const auto number = tryNumber();
  if (!number) failExpecting(what);
  return *number;
}

std::int64_t Words::unusualInteger(const char* what) {
  const auto number = parseSpelledNumber(peek());
  if (!number || *number != std::floor(*number) || std::abs(*number) > 0x1p53) failExpecting(what);
  next();
  return static_cast<std::int64_t>(*number);
}

void Words::fail(std::string cause) const {
  const char* at = at_;
  // With no next word, the line of the last one.
  while (empty() && at != file_->text().data() && isSpace(at[-1])) --at;
  file_->fail(at, std::move(cause));
}

void Words::failExpecting(std::string_view what) const {
  if (!empty()) fail(fmt::format("expected {}, but found {}", what, quote(peek())));
  if (file_->endsAt(at_)) {
    fail(fmt::format("expected {}, but the file ends: it may be truncated", what));
  }
  fail(fmt::format("expected {}, but the line ends", what));
}

}  // namespace coppice::detail
