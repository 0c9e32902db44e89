#pragma once

#include <QEvent>
#include <map>

#include "viewport/event_router.h"

class QKeyEvent;
class QMouseEvent;

namespace coppice::detail {

/// Turns Qt's input events into a router's.
class QtEvents {
 public:
  explicit QtEvents(EventRouter& router) : router_(&router) {}

  /// Returns whether the event is used up. Keys are not, so that a dialog still sees Escape.
  bool feed(const QEvent& event);

 private:
  void feedKey(const QKeyEvent& event);
  void feedMouse(const QMouseEvent& event);

  EventRouter* router_;
  /// By scan code. Shift can change a key's name between its press and its release.
  std::map<unsigned, Key> heldKeys_;
};

}  // namespace coppice::detail
