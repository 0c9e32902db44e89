#include <QFontDatabase>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QPointer>
#include <algorithm>

#include "controls/popups.h"
#include "look/theme.h"

namespace coppice::editor {
namespace {

constexpr const char* textEditorName = "textEditor";

class TextEditor : public QPlainTextEdit {
 public:
  TextEditor(QWidget& host, const QRect& area, TextRequest request)
      : QPlainTextEdit(request.text, host.window()),
        host_(&host),
        area_(host.mapTo(host.window(), area.topLeft()), area.size()),
        request_(std::move(request)) {
    setObjectName(textEditorName);
    setBorder(theme::accent);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(2);
    if (request_.isLong) {
      QFont code = QFontDatabase::systemFont(QFontDatabase::FixedFont);
      code.setStyleHint(QFont::Monospace);
      setFont(code);
    } else {
      setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }
    fit();
    connect(this, &QPlainTextEdit::textChanged, this, [this] { fit(); });
    if (request_.text.contains('\n')) {
      moveCursor(QTextCursor::End);
    } else {
      selectAll();
    }
  }

  void dismiss() {
    done_ = true;
    setObjectName({});
    if (hasFocus() && host_) host_->setFocus();
    hide();
    deleteLater();
  }

 protected:
  bool event(QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride) return QPlainTextEdit::event(event);
    // The window's shortcuts still work, on what has been typed: Ctrl+S saves it.
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() == Qt::Key_Escape) event->accept();
    if (key->matches(QKeySequence::Save)) commit();
    return event->isAccepted() || QPlainTextEdit::event(event);
  }

  void keyPressEvent(QKeyEvent* event) override {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->key() == Qt::Key_Escape) {
      dismiss();
    } else if (event->key() == Qt::Key_Tab) {
      if (commit() && request_.onTab && host_) request_.onTab();
    } else if (!isEnter) {
      QPlainTextEdit::keyPressEvent(event);
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
      insertPlainText("\n");
    } else {
      commit();
    }
  }

  void focusOutEvent(QFocusEvent* event) override {
    QPlainTextEdit::focusOutEvent(event);
    const Qt::FocusReason reason = event->reason();
    if (reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason) commit();
  }

 private:
  bool commit() {
    if (std::exchange(done_, true)) return false;
    if (toPlainText() == request_.text || request_.accept(toPlainText())) {
      dismiss();
      return true;
    }
    done_ = false;
    setBorder(theme::error);
    return false;
  }

  void setBorder(const QColor& color) {
    setStyleSheet(QString("QPlainTextEdit { background: %1; border: 1px solid %2; }")
                      .arg(theme::outline.name(), color.name()));
  }

  /// Grows with its text, within the window.
  void fit() {
    const QRect room = parentWidget()->rect().adjusted(4, 4, -4, -4);
    const QStringList lines = toPlainText().split('\n');
    int widest = request_.isLong ? 320 : 0;
    for (const QString& line : lines)
      widest = std::max(widest, fontMetrics().horizontalAdvance(line));
    const int wide = std::min({std::max(area_.width(), widest + 20), 720, room.width()});
    int rows = 0;
    for (const QString& line : lines)
      rows += 1 + fontMetrics().horizontalAdvance(line) / (wide - 19);
    const int tall = std::min(
        std::max(area_.height(), rows * (fontMetrics().lineSpacing() + 1) + 7), room.height());
    setGeometry(std::clamp(area_.left(), room.left(), room.left() + room.width() - wide),
                std::clamp(area_.top(), room.top(), room.top() + room.height() - tall), wide, tall);
  }

  QPointer<QWidget> host_;
  QRect area_;
  TextRequest request_;
  bool done_ = false;
};

}  // namespace

void editText(QWidget& host, const QRect& area, TextRequest request) {
  closeTextEditor(host);
  auto* editor = new TextEditor(host, area, std::move(request));
  editor->show();
  editor->setFocus();
}

void closeTextEditor(const QWidget& host) {
  if (auto* open = host.window()->findChild<QWidget*>(textEditorName, Qt::FindDirectChildrenOnly)) {
    static_cast<TextEditor*>(open)->dismiss();
  }
}

}  // namespace coppice::editor
