#pragma once

#include <string>

namespace coppice::test {

/// The numbers' bytes, with no gaps.
template <class... Numbers>
std::string packed(Numbers... numbers) {
  return (std::string(reinterpret_cast<const char*>(&numbers), sizeof numbers) + ...);
}

}  // namespace coppice::test
