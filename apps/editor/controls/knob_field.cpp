#include "controls/knob_field.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

#include "controls/knob_painting.h"
#include "look/theme.h"

namespace coppice::editor {

KnobField::KnobField(Document& document, Lettering& lettering)
    : document_(document), lettering_(lettering) {
  setAttribute(Qt::WA_Hover);
  setFocusPolicy(Qt::StrongFocus);
  setMinimumWidth(50);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void KnobField::setControl(Control control) {
  control_ = std::move(control);
  const Knob& knob = control_.knob;
  qsizetype lines = 0;
  for (const QString& line : knob.text.split('\n')) lines += 1 + line.size() / 42;
  const bool isTall = knob.isLong() && lines > 1;
  setFixedHeight(knob.kind == Knob::Kind::Ramp ? 36
                 : isTall ? 9 + 13 * static_cast<int>(std::min<qsizetype>(lines + 1, 14))
                          : 22);
  update();
}

bool KnobField::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride || !press_) return QWidget::event(event);
  event->accept();
  return true;
}

void KnobField::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  paintKnob(painter, lettering_, rect(), control_.knob, {}, underMouse() || hasFocus());
}

void KnobField::mousePressEvent(QMouseEvent* event) {
  if (press_) press_->cancel();
  press_.reset();
  if (event->buttons() == Qt::LeftButton)
    press_.emplace(document_, *this, control_, rect(), event->position());
}

void KnobField::mouseMoveEvent(QMouseEvent* event) {
  if (press_) press_->move(event->position(), event->modifiers());
}

void KnobField::mouseReleaseEvent(QMouseEvent* event) {
  if (!press_) return;
  KnobPress ended = *press_;
  press_.reset();
  ended.release(event->modifiers());
}

void KnobField::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (press_ && key == Qt::Key_Escape) {
    press_->cancel();
    press_.reset();
  } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) {
    KnobPress(document_, *this, control_, rect(), {}).release(event->modifiers());
  } else {
    QWidget::keyPressEvent(event);
  }
}

QString knobHint(const Knob& knob) {
  switch (knob.kind) {
    case Knob::Kind::Float:
    case Knob::Kind::Integer:
    case Knob::Kind::Vector:
      return "Drag to change: finely with Shift, in steps with Ctrl. Click to type.";
    case Knob::Kind::Ramp:
      return "Click to add or colour a stop, drag to move it, Ctrl+click to remove it.";
    case Knob::Kind::Color:
    case Knob::Kind::File:
      return "Click to choose, Shift+click to type.";
    case Knob::Kind::Text:
      return "Click to type. Shift+Enter starts a line.";
    default:
      return {};
  }
}

}  // namespace coppice::editor
