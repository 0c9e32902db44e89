#pragma once

#include <QRect>
#include <QString>
#include <functional>

#include "coppice/core/math.h"

class QWidget;

/// Small editors that open over a value. Each deletes itself.
namespace coppice::editor {

struct TextRequest {
  QString text{};
  bool isLong = false;  ///< It gets a wide box, where Shift+Enter starts a line.
  /// Gives false to refuse, which keeps the editor open with what was typed.
  std::function<bool(const QString&)> accept{};
  std::function<void()> onTab{};
};

/// `area` is in the host's pixels. Enter, or a click elsewhere, accepts, and Esc gives up.
void editText(QWidget& host, const QRect& area, TextRequest request);
/// Gives up whichever is open in the widget's window.
void closeTextEditor(const QWidget& host);

/// Calls `changed` for each linear colour that is tried.
void pickColor(QWidget& host, const QRect& area, const Rgba& color,
               std::function<void(const Rgba&)> changed);

/// Shows a popup with its corner near a point of the screen, and all of it within the window.
void showPopupAt(QWidget& popup, const QPoint& corner);

}  // namespace coppice::editor
