#pragma once

#include <cstddef>

namespace coppice::test {

/// How often any thread has called any form of `operator new`.
std::size_t allocationCount();

}  // namespace coppice::test
