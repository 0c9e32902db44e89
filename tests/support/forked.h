#pragma once

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

namespace coppice::test {

/// Runs checks in a forked child, which prints its own failures. One that hangs is ended.
inline testing::AssertionResult passesInChild(const std::function<void()>& checks) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    try {
      checks();
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
    std::fflush(nullptr);
    std::_Exit(testing::Test::HasFailure() ? 1 : 0);
  }
  int status = -1;
  if (child > 0) waitpid(child, &status, 0);
  if (status == 0) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the child's wait status is " << status;
}

}  // namespace coppice::test
