#include "coppice/core/signal.h"

#include <string>

#include <gtest/gtest.h>

namespace coppice {

TEST(Signal, CallsItsSlotsInOrderWhileTheirHandlesLive) {
  Signal<std::string> signal;
  std::string log;
  EXPECT_FALSE(signal.hasSlots());
  Connection first = signal.connect([&](const std::string& text) { log += "1" + text; });
  {
    const Connection second = signal.connect([&](const std::string& text) { log += "2" + text; });
    signal.fire("a");
  }
  signal.fire("b");
  EXPECT_TRUE(first.connected() && signal.hasSlots());
  first.disconnect();
  signal.fire("c");
  EXPECT_FALSE(first.connected() || signal.hasSlots());
  EXPECT_EQ(log, "1a2a1b");
}

TEST(Signal, AssigningToAHandleEndsItsOldConnection) {
  Signal<> signal;
  const auto captured = std::make_shared<int>(0);
  Connection handle = signal.connect([captured] { *captured += 1; });
  handle = signal.connect([&] { *captured += 10; });
  EXPECT_EQ(captured.use_count(), 1);
  const Connection moved = std::move(handle);
  signal.fire();
  EXPECT_EQ(*captured, 10);
}

TEST(Signal, ASlotMayConnectAndDisconnect) {
  Signal<> signal;
  std::string log;
  Connection first;
  Connection second;
  Connection third;
  first = signal.connect([&] {
    first.disconnect();
    second.disconnect();
    EXPECT_FALSE(signal.hasSlots());
    third = signal.connect([&] { log += "3"; });
    log += "1";
  });
  second = signal.connect([&] { log += "2"; });
  signal.fire();
  EXPECT_EQ(log, "1");
  signal.fire();
  EXPECT_EQ(log, "13");
}

TEST(Signal, ASlotMayFireItAgain) {
  Signal<int> signal;
  std::string log;
  const Connection countdown = signal.connect([&](int left) {
    log += std::to_string(left);
    if (left > 0) signal.fire(left - 1);
  });
  signal.fire(3);
  EXPECT_EQ(log, "3210");
}

TEST(Signal, ASlotMayDestroyIt) {
  auto signal = std::make_unique<Signal<>>();
  const Connection first = signal->connect([&] { signal.reset(); });
  const Connection second = signal->connect([] { ADD_FAILURE() << "called by a dead signal"; });
  signal->fire();
  EXPECT_FALSE(first.connected() || second.connected());
}

}  // namespace coppice
