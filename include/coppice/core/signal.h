#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace coppice {

namespace detail {
struct SlotState {
  bool connected = true;
};
}  // namespace detail

/// Keeps a slot connected to a signal for as long as it lives. Either may die first.
class [[nodiscard]] Connection {
 public:
  Connection() = default;
  explicit Connection(std::shared_ptr<detail::SlotState> slot) : slot_(std::move(slot)) {}
  Connection(Connection&&) noexcept = default;
  Connection& operator=(Connection&& other) noexcept {
    if (this != &other) {
      disconnect();
      slot_ = std::move(other.slot_);
    }
    return *this;
  }
  ~Connection() { disconnect(); }

  bool connected() const { return slot_ && slot_->connected; }

  void disconnect() {
    if (slot_) std::exchange(slot_, nullptr)->connected = false;
  }

 private:
  std::shared_ptr<detail::SlotState> slot_;
};

/// Calls its slots in the order in which they were connected. It belongs to one thread at a time.
template <class... Args>
class Signal {
 public:
  Signal() = default;
  Signal(const Signal&) = delete;
  Signal& operator=(const Signal&) = delete;
  ~Signal() {
    for (const auto& slot : lockSlots()) slot->connected = false;
  }

  Connection connect(std::function<void(Args...)> function) {
    std::erase_if(slots_, [](const auto& slot) { return slot.expired(); });
    auto slot = std::make_shared<Slot>();
    slot->function = std::move(function);
    slots_.push_back(slot);
    return Connection(std::move(slot));
  }

  bool hasSlots() const {
    return std::any_of(slots_.begin(), slots_.end(), [](const auto& weak) {
      const auto slot = weak.lock();
      return slot && slot->connected;
    });
  }

  /// A slot may connect or disconnect others, or destroy the signal. One connected meanwhile is
  /// first called the next time.
  void fire(const Args&... args) const {
    for (const auto& slot : lockSlots()) {
      if (slot->connected) slot->function(args...);
    }
  }

 private:
  struct Slot : detail::SlotState {
    std::function<void(Args...)> function;
  };

  std::vector<std::shared_ptr<Slot>> lockSlots() const {
    std::vector<std::shared_ptr<Slot>> locked;
    for (const auto& weak : slots_) {
      if (auto slot = weak.lock()) locked.push_back(std::move(slot));
    }
    return locked;
  }

  // The handle owns the slot, so that what a slot captures is released when it is disconnected.
  std::vector<std::weak_ptr<Slot>> slots_;
};

}  // namespace coppice
