#include "io/mjcf/attributes.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/ranges.h>

namespace coppice::detail::mjcf {

Attributes::Attributes(RobotElement element, const Attributes* inherited)
    : element_(element), inherited_(inherited), depth_(inherited ? inherited->depth_ + 1 : 0) {
  constexpr int mostInherited = 256;
  if (depth_ > mostInherited) {
    element.fail(
        fmt::format("<{}> inherits from more than {} defaults", element.tag(), mostInherited));
  }
}

RobotElement Attributes::holderOf(std::initializer_list<const char*> names) const {
  for (const Attributes* layer = this; layer != nullptr; layer = layer->inherited_) {
    for (const char* name : names) {
      if (layer->element_.node.attribute(name)) return layer->element_;
    }
  }
  return {};
}

std::string_view Attributes::choice(const char* name,
                                    std::initializer_list<std::string_view> words) const {
  const std::string_view word = text(name);
  if (word.empty()) return *words.begin();
  if (std::ranges::count(words, word) == 0) {
    const RobotElement holder = holderOf({name});
    holder.fail(fmt::format("the {} of <{}> is {}, and not one of {}", name, holder.tag(),
                            quote(word), fmt::join(words, ", ")));
  }
  return word;
}

bool Attributes::flag(const char* name, bool fallback) const {
  return text(name).empty() ? fallback : choice(name, {"false", "true"}) == "true";
}

void Attributes::fill(const char* name, std::span<double> values, std::size_t least) const {
  std::size_t filled = 0;
  for (const Attributes* layer = this; layer && filled < values.size(); layer = layer->inherited_) {
    const std::string_view written = layer->element_.attribute(name);
    if (written.empty()) continue;
    const std::vector<double> own = layer->element_.numbers(written, least, values.size(), name);
    for (; filled < own.size(); ++filled) values[filled] = own[filled];
  }
}

int Attributes::integer(const char* name, int fallback, int least, int most) const {
  const double value = number(name, fallback);
  if (value < least || value > most || value != std::trunc(value)) {
    (has(name) ? holderOf({name}) : element_)
        .fail(fmt::format("the {} of <{}> must be a whole number from {} to {}", name,
                          element_.tag(), least, most));
  }
  return static_cast<int>(value);
}

Vec2 Attributes::pair(const char* name, const Vec2& fallback) const {
  const auto [x, y] = numbers<2>(name, {fallback.x, fallback.y});
  return {x, y};
}

Vec3 Attributes::vector(const char* name, const Vec3& fallback) const {
  const auto [x, y, z] = numbers<3>(name, {fallback.x, fallback.y, fallback.z});
  return {x, y, z};
}

Vec3 Attributes::direction(const char* name, const Vec3& fallback) const {
  const Vec3 way = vector(name, fallback);
  if (!std::isnormal(glm::dot(way, way))) {
    holderOf({name}).fail(fmt::format("the {} of <{}> has no direction", name, element_.tag()));
  }
  return glm::normalize(way);
}

std::vector<double> Attributes::list(const char* name, std::size_t multiple) const {
  const RobotElement holder = holderOf({name});
  if (!holder) return {};
  std::vector<double> values =
      holder.numbers(holder.attribute(name), 0, std::numeric_limits<std::size_t>::max(), name);
  if (values.size() % multiple != 0) {
    holder.fail(fmt::format("the {} of <{}> has {} numbers, which is no multiple of {}", name,
                            holder.tag(), values.size(), multiple));
  }
  return values;
}

}  // namespace coppice::detail::mjcf
