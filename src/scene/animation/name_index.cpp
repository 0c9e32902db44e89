#include "scene/animation/name_index.h"

#include <algorithm>
#include <vector>

#include "coppice/core/error.h"

#include "core/text/suggest.h"
#include "core/text/text.h"

namespace coppice::detail {

void NameIndex::add(const std::string& name, std::size_t index) {
  const auto [entry, isNew] = indices_.emplace(name, index);
  if (!isNew) entry->second = notFound;
}

std::size_t NameIndex::find(std::string_view name) const {
  const auto found = indices_.find(name);
  return found == indices_.end() ? notFound : found->second;
}

std::size_t NameIndex::at(std::string_view name) const {
  if (const std::size_t index = find(name); index != notFound) return index;
  if (indices_.contains(name)) {
    throw UsageError("several " + kind_ + "s are called " + quote(name) +
                     ": make a Robot of each robot's own root");
  }
  throw UsageError("there is no " + kind_ + " " + quote(name) + advice(name));
}

std::string NameIndex::advice(std::string_view name) const {
  if (indices_.empty()) return ": the model has no " + kind_ + "s";
  std::vector<std::string> names;
  names.reserve(indices_.size());
  for (const auto& entry : indices_) names.push_back(entry.first);
  if (std::string near = didYouMean(name, names); !near.empty()) return near;

  constexpr std::size_t mostListed = 8;
  std::string list = "; there are ";
  for (std::size_t index = 0; index < std::min(names.size(), mostListed); ++index) {
    list += (index == 0 ? "" : ", ") + quote(names[index]);
  }
  if (names.size() > mostListed) {
    list += " and " + std::to_string(names.size() - mostListed) + " more";
  }
  return list;
}

}  // namespace coppice::detail
