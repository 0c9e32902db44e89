#include "panels/panel.h"

#include <QBoxLayout>
#include <QToolButton>

#include "look/icons.h"

namespace coppice::editor {

Panel::Panel(Workspace& workspace)
    : workspace_(workspace), document_(workspace.document), column_(new QVBoxLayout(this)) {
  column_->setContentsMargins({});
  column_->setSpacing(0);
}

QBoxLayout* Panel::addBar() {
  auto* bar = new QHBoxLayout;
  bar->setContentsMargins(4, 3, 4, 3);
  bar->setSpacing(3);
  column_->addLayout(bar);
  return bar;
}

QToolButton* iconButton(std::string_view icon, const QString& tip, std::function<void()> clicked) {
  auto* button = new QToolButton;
  button->setIcon(iconNamed(icon));
  button->setToolTip(tip);
  button->setAccessibleName(tip);
  button->setFocusPolicy(Qt::NoFocus);
  QObject::connect(button, &QToolButton::clicked, button, std::move(clicked));
  return button;
}

}  // namespace coppice::editor
