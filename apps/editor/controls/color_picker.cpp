#include <QFrame>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

#include "controls/popups.h"
#include "look/theme.h"

namespace coppice::editor {
namespace {

class ColorPicker : public QFrame {
 public:
  ColorPicker(QWidget& host, const Rgba& color, std::function<void(const Rgba&)> changed)
      : QFrame(host.window(), Qt::Popup),
        color_(displayColor(color).toHsv()),
        strength_(std::max({color.r, color.g, color.b, 1.0F})),
        changed_(std::move(changed)) {
    setObjectName("popup");
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMouseReplay);
    setFixedSize(220, 236);
    hex_.setGeometry(10, 201, 200, 26);
    hex_.setToolTip("#rrggbb or #aarrggbb as on the screen, or a name such as olive");
    hex_.setText(color_.name());
    hex_.selectAll();
    hex_.setFocus();
    connect(&hex_, &QLineEdit::returnPressed, this, [this] {
      const QColor typed(hex_.text().trimmed());
      if (!typed.isValid()) return;
      if (hex_.isModified()) choose(typed.toHsv());
      close();
    });
  }

 protected:
  void paintEvent(QPaintEvent* event) override {
    QFrame::paintEvent(event);
    QPainter painter(this);
    QLinearGradient hues(huesArea.topLeft(), huesArea.topRight());
    for (int step = 0; step <= 6; ++step)
      hues.setColorAt(step / 6.0, QColor::fromHsv(step * 60 % 360, 255, 255));
    painter.fillRect(huesArea, hues);
    QLinearGradient across(shadesArea.topLeft(), shadesArea.topRight());
    across.setStops({{0, Qt::white}, {1, QColor::fromHsvF(hue(), 1, 1)}});
    painter.fillRect(shadesArea, across);
    QLinearGradient down(shadesArea.topLeft(), shadesArea.bottomLeft());
    down.setStops({{0, Qt::transparent}, {1, Qt::black}});
    painter.fillRect(shadesArea, down);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::white, 2));
    painter.setBrush(color_);
    painter.drawEllipse(shadesArea.topLeft() + QPointF(color_.hsvSaturationF() * shadesArea.width(),
                                                       (1 - color_.valueF()) * shadesArea.height()),
                        6, 6);
    painter.setBrush(QColor::fromHsvF(hue(), 1, 1));
    painter.drawEllipse(QPointF(huesArea.left() + hue() * huesArea.width(), huesArea.center().y()),
                        6, 6);
  }

  void mousePressEvent(QMouseEvent* event) override {
    const QPointF at = event->position();
    dragged_ = shadesArea.contains(at) ? &shadesArea : huesArea.contains(at) ? &huesArea : nullptr;
    if (dragged_) {
      mouseMoveEvent(event);
    } else {
      QFrame::mousePressEvent(event);
    }
  }

  void mouseMoveEvent(QMouseEvent* event) override {
    if (!dragged_ || event->buttons() == Qt::NoButton) return;
    const QPointF at = event->position() - dragged_->topLeft();
    const auto x = static_cast<float>(std::clamp(at.x() / dragged_->width(), 0.0, 0.9999));
    const auto y = static_cast<float>(std::clamp(at.y() / dragged_->height(), 0.0, 1.0));
    choose(dragged_ == &huesArea
               ? QColor::fromHsvF(x, color_.hsvSaturationF(), color_.valueF(), color_.alphaF())
               : QColor::fromHsvF(hue(), x, 1 - y, color_.alphaF()));
  }

 private:
  static constexpr QRectF shadesArea{10, 10, 200, 160};
  static constexpr QRectF huesArea{10, 178, 200, 15};

  float hue() const { return std::max(color_.hsvHueF(), 0.0F); }

  void choose(const QColor& color) {
    color_ = color;
    hex_.setText(color.name());
    update();
    changed_(linearColor(color) * Rgba(Vec3f(strength_), 1));
  }

  QColor color_;
  float strength_;  // Above 1 for a colour that glows.
  std::function<void(const Rgba&)> changed_;
  QLineEdit hex_{this};
  const QRectF* dragged_ = nullptr;
};

}  // namespace

void pickColor(QWidget& host, const QRect& area, const Rgba& color,
               std::function<void(const Rgba&)> changed) {
  showPopupAt(*new ColorPicker(host, color, std::move(changed)),
              host.mapToGlobal(area.bottomLeft() + QPoint(0, 4)));
}

void showPopupAt(QWidget& popup, const QPoint& corner) {
  const QRect room = popup.parentWidget()->window()->geometry();
  popup.move(std::max(room.left(), std::min(corner.x(), room.right() - popup.width())),
             std::max(room.top(), std::min(corner.y(), room.bottom() - popup.height())));
  popup.show();
}

}  // namespace coppice::editor
