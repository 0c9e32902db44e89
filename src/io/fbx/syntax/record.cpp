#include "io/fbx/syntax/record.h"

#include <algorithm>
#include <cmath>

namespace coppice::detail::fbx {

const Record& Record::child(std::string_view childName) const {
  static const Record missing;
  const auto found = std::ranges::find(children, childName, &Record::name);
  return found == children.end() ? missing : *found;
}

const Field& Record::field(std::size_t index) const {
  static const Field missing;
  return index < fields.size() ? fields[index] : missing;
}

Field numberField(double number) {
  return {std::abs(number) < 9e18 ? static_cast<std::int64_t>(number) : 0, number};
}

}  // namespace coppice::detail::fbx
