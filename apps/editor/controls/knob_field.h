#pragma once

#include <QWidget>

#include "controls/knob_press.h"
#include "look/lettering.h"

namespace coppice::editor {

/// A knob as a widget of a form. It looks and acts as it does on a node.
class KnobField : public QWidget {
 public:
  KnobField(Document& document, Lettering& lettering);

  const Control& control() const { return control_; }
  void setControl(Control control);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  Document& document_;
  Lettering& lettering_;
  Control control_;
  std::optional<KnobPress> press_;
};

/// What a tooltip says about working a knob.
QString knobHint(const Knob& knob);

}  // namespace coppice::editor
