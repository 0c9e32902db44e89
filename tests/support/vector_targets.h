#pragma once

#include <cstdint>

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace coppice::test {

/// Expects `compute()` to give the same on every Highway target that the processor has.
template <class Compute>
void expectSameOnEveryTarget(Compute compute) {
  const auto expected = compute();
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_TRUE(compute() == expected) << "on " << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace coppice::test
